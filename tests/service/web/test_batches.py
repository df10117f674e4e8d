"""Many rounds in one request. One bad round costs only itself, and none is lost unseen."""

import json
from decimal import Decimal
from random import Random

import pytest

from tests.support.seeds import SEED
from tests.support.service import EXAMPLES, example, serving

pytestmark = pytest.mark.quick

KIB = 1024
SETTLE, AUDIT = "/v1/settlements/batch", "/v1/audits/batch"


def line(name, **changes):
    return json.dumps(example("dispute.json") | {"round_id": name} | changes)


def padded(name, size, filler=" "):
    text = line(name)
    return text[:-1] + filler * (size - len(text)) + "}"


A, B, C = line("A"), line("B"), line("C")
PRETTY = [json.dumps(json.loads(text), indent=2) for text in (A, B, C)]


def outcomes(reply):
    """The id of each settled round; the id, line and status of each refused one."""
    assert reply.status == 200, reply.text
    *entries, last = reply.lines
    assert [entry["index"] for entry in entries] == [*range(len(entries))]
    assert last["summary"]["rounds"] == len(entries)
    assert last["summary"]["errors"] == sum("error" in entry for entry in entries)
    return [
        entry["result"]["round_id"]
        if "result" in entry
        else (entry["round_id"], entry["line"], entry["error"]["status"])
        for entry in entries
    ]


@pytest.mark.parametrize(
    "body",
    [
        f"{A}\n{B}\n{C}\n",
        f"\r\n{A}\r\n\r\n  {B}\r\n{C}",
        f"{A}{B}{C}",
        f"\ufeff{A}\n\ufeff{B}\n{C}",
        "\n".join(PRETTY),
        f"[{A},{B},{C}]",
        "\ufeff [\n" + " ,\n".join(PRETTY) + "\n]\n",
        f"{A}\n{B}\n{C}\n".encode("utf-16"),
        f"{A}{' ' * 200 * KIB}{B}\n{C}",
    ],
    ids=["lines", "crlf", "joined", "boms", "jq", "array", "pretty array", "utf-16", "wide gap"],
)
def test_every_form_gives_the_single_answers(service, body):
    reply = service.post(SETTLE, body)
    assert reply.headers["Content-Type"] == "application/x-ndjson"
    results = [
        {"index": at, "result": service.settle(text).json} for at, text in enumerate([A, B, C])
    ]
    assert reply.lines[:-1] == results
    assert outcomes(reply) == ["A", "B", "C"]


@pytest.mark.parametrize("body", ["", " \n"])
def test_an_empty_export_is_refused_and_an_empty_array_is_not(service, body):
    assert service.post(SETTLE, body).status == 400
    assert outcomes(service.post(SETTLE, f"[{body}]")) == []


UNSOUND = {
    "repeated key": (B.replace('"currency"', '"ruleset": 1, "currency"').encode(), "B", 400),
    "NaN": (B.replace('"25"', "NaN").encode(), "B", 400),
    "long number": (B.replace('"25"', "9" * 5000).encode(), "B", 400),
    "not UTF-8": (B.replace("P-1", "Zoë").encode("latin-1"), "B", 400),
    "bad shape": (line("B", currency=[]).encode(), "B", 422),
    "broken rule": (B.replace("Kd", "Ah").encode(), "B", 422),
    "not an object": (b"7", None, 422),
    "a byte too large": (padded("B", 64 * KIB + 1).encode(), "B", 413),
    "far too large": (padded("B", 300 * KIB).encode(), "B", 413),
    "huge string": (line("B", currency='}{\\"' * 100 * KIB).encode(), "B", 413),
}


@pytest.mark.parametrize("fault", UNSOUND)
@pytest.mark.parametrize("frame", [b"%s\n%s\n%s", b"[%s,\n%s,\n%s]"], ids=["lines", "array"])
def test_an_unsound_round_fails_alone(service, frame, fault):
    text, round_id, status = UNSOUND[fault]
    reply = service.post(SETTLE, frame % (A.encode(), text, C.encode()))
    assert outcomes(reply) == ["A", (round_id, 2, status), "C"]


def test_a_round_of_exactly_the_limit_is_settled(service):
    assert outcomes(service.post(SETTLE, A + padded("B", 64 * KIB) + C)) == ["A", "B", "C"]


def test_a_line_cut_anywhere_costs_only_itself(service):
    cuts = range(1, len(B))
    answers = outcomes(service.post(SETTLE, "".join(f"{B[:cut]}\n{A}\n" for cut in cuts)))
    assert answers[1::2] == ["A"] * len(cuts)
    assert [outcome[1:] for outcome in answers[::2]] == [(2 * cut - 1, 400) for cut in cuts]


def test_a_broken_object_says_where_and_how_much_was_skipped(service):
    broken = PRETTY[1].replace('"classic",', '"classic"')
    reply = service.post(SETTLE, f"Export of table 3\n{broken}\n{PRETTY[2]}")
    assert outcomes(reply) == [(None, 1, 400), ("B", 2, 400), "C"]
    detail = reply.lines[1]["error"]["detail"]
    assert "line 5, column 3" in detail
    assert f"Skipped {len(broken)} characters on {len(broken.splitlines())} lines" in detail


@pytest.mark.parametrize(
    ("body", "place"),
    [
        (f"[{A},\n{B[:50]},\n{C}]", "Line 2"),
        (f"[{A},\n{B}\n{C}]", "Line 3"),
        (f"[{A},\n{B}", "Line 2"),
        (f"[{A},\n{B},]", "Line 2"),
        (f"[{A}]\n{B}", "Line 2"),
        (f"{A}\n{B[:50]}{C * 200}", "Line 2"),
        (f"{A}\n{padded('B', 70 * KIB)[:-1]}\n{C}\n{C}}}", "Line 2"),
    ],
    ids=[
        "cut entry",
        "no comma",
        "no end",
        "last comma",
        "text after",
        "long span",
        "long cut line",
    ],
)
def test_where_rounds_could_be_lost_the_whole_request_is_refused(service, body, place):
    reply = service.post(SETTLE, body)
    assert reply.status == 400
    assert reply.json["detail"].startswith(place)


def test_damage_to_some_lines_never_reaches_the_others(service):
    rng = Random(SEED)
    for _ in range(20):
        lines, sound = [], []
        for number in range(150):
            text = line(f"R{number}").encode()
            if number and rng.random() < 0.4:
                at = rng.randrange(len(text))
                junk = bytes(rng.choices(b'{}[]",:\\\xff\x00 e', k=rng.randint(1, 3)))
                text = text[:at] + junk + text[at + rng.randint(0, 40) :]
                text = text if text.startswith(b"{") else b"{" + text
            else:
                sound.append(f"R{number}")
            lines.append(text)
        settled = outcomes(service.post(SETTLE, b"\n".join(lines)))
        assert [name for name in settled if name in sound] == sound


def test_the_audit_summary_keeps_currencies_apart_and_totals_a_repeat_once(service):
    by_payout = A.replace('"A"', '"D"').replace('{"net": "325"}', '{"payout": "575.01"}')
    rounds = [
        A,
        A,
        A.replace('"325"', '"525"'),
        line("E").replace('"325"', '"525"'),
        line("B", currency="USD"),
        by_payout,
        C.replace("Kd", "Ah"),
        "{}",
    ]
    summary = service.post(AUDIT, "\n".join(rounds)).lines[-1]["summary"]
    counts = {"rounds": 8, "errors": 1, "repeats": 1, "conflicts": 1, "stakes_unchecked": 1}
    assert (counts | {"correct": 1, "mispaid": 3, "irregular": 1}).items() <= summary.items()
    assert summary["causes"] == {"second_combination_missed": 2, "unexplained": 1}
    assert [
        (each["currency"], each["underpaid"], each["overpaid"]) for each in summary["currencies"]
    ] == [("EUR", "200.00", "0.01"), ("USD", "200.00", "0.00")]


def test_the_settlement_summary_keeps_currencies_apart_and_totals_a_repeat_once(service):
    summary = service.post(SETTLE, A + A + B + line("C", currency="USD")).lines[-1]["summary"]
    net = Decimal(service.settle(A).json["totals"]["net"])
    totals = [(each["currency"], Decimal(each["net"])) for each in summary["currencies"]]
    assert (summary["repeats"], totals) == (1, [("EUR", 2 * net), ("USD", net)])


def test_rounds_without_an_id_are_never_taken_for_repeats(service):
    summary = service.post(AUDIT, line(None) * 2).lines[-1]["summary"]
    assert (summary["repeats"], summary["mispaid"]) == (0, 2)


def test_a_batch_holds_ten_thousand_rounds_and_no_more(service):
    assert len(outcomes(service.post(SETTLE, "{}" * 10_000))) == 10_000
    assert service.post(SETTLE, "{}" * 10_001).status == 413


def test_the_limit_of_rounds_is_a_setting_and_zero_turns_batches_off():
    log = (EXAMPLES / "log.jsonl").read_bytes()
    with serving(MAX_BATCH_ROUNDS=23) as few, serving(MAX_BATCH_ROUNDS=0) as none:
        assert few.post(AUDIT, log).status == 413
        assert none.post(AUDIT, log).status == 404
        assert none.audit(A).status == 200


def test_with_no_dealers_hand_a_deal_is_the_same_in_any_order_of_its_boxes(service):
    folded = {"ante": "25", "actions": [{"type": "fold"}], "recorded": {"net": "-25"}}
    boxes = [
        folded | {"box": 1, "cards": "2c 5d 9h Js Kd"},
        folded | {"box": 2, "cards": "3c 6d 8h Qs Ad"},
    ]
    rounds = [
        line("A", dealer={"cards": "7c ?? ?? ?? ??"}, boxes=it) for it in (boxes, boxes[::-1])
    ]
    summary = service.post(AUDIT, "\n".join(rounds)).lines[-1]["summary"]
    assert (summary["errors"], summary["repeats"], summary["reused_ids"]) == (0, 1, 0)


def test_an_irregular_round_that_was_paid_in_two_ways_is_a_conflict(service):
    over_the_limit = line("A", table={"max_payout": "2500", "max_ante": "20"})
    paid_less = over_the_limit.replace('"net": "325"', '"net": "260"')
    summary = service.post(AUDIT, over_the_limit * 2 + paid_less).lines[-1]["summary"]
    assert (summary["irregular"], summary["repeats"], summary["conflicts"]) == (1, 1, 1)
