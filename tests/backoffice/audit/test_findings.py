"""From a finding to the camera and the cashier: what a report says, and what it was made from."""

import gzip
import json
import re
from hashlib import sha256
from statistics import stdev

import pytest

from tests.support.logs import QUEENS, queens, run
from tests.support.paper import print_on, sheets_of
from tests.support.service import EXAMPLES, command

pytest_plugins = ["tests.support.browsers"]

PAIR = {"cards": "Ks Kh 8c 5d 4h"}  # It is due 20.
LOSES = {"cards": "Ah Ad Ac 5s 3h"}
BROKEN_WORDS = r"""() => {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), broken = [];
  for (let text; (text = texts.nextNode()); ) {
    if (text.parentElement.closest("code")) continue;
    for (const word of text.data.matchAll(/[\p{L}\d,.\xa0]+/gu)) {
      const range = new Range();
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const tops = [...range.getClientRects()].filter((it) => it.width).map((it) => it.top);
      if (Math.max(...tops) - Math.min(...tops) > 8) broken.push(word[0]);
    }
  }
  return broken;
}"""


def said(rounds, *options):
    return " ".join(run("audit", rounds, *options).stdout.split())


def pairs(net, count, name="R", box=(), **labels):
    return [queens(net, f"{name}{n}", PAIR | dict(box), labels=labels) for n in range(count)]


def test_a_finding_lists_its_rounds_money_and_causes():
    when = {"Дата": "03.11.2026", "time": "21:40", "table": "2"}
    rounds = pairs(10, 25, "A", dealer="A", **when) + pairs(20, 200, dealer="B")
    text = said(rounds, "--by", "dealer")
    assert (
        "1. dealer A Underpaid in 25 of 25 rounds, where others would have fewer than one" in text
    )
    assert re.search(r"come to 250.00 EUR. Causes: [\w ]+ \(25 boxes\)", text)
    assert (
        "<stdin>:20: A19, box 1, 2026-11-03 21:40:00, table 2, dealer A, -10.00 And 5 more, which"
        in text
    )
    assert "A24, box 1, 2026-11-03" in said(rounds, "--by", "dealer", "--all")


def test_findings_on_the_same_rounds_are_one_and_their_money_is_counted_once():
    rounds = pairs(10, 15, "A", dealer="A", table="1") + pairs(20, 200, dealer="B", table="2")
    rounds += pairs(25, 15, "C", dealer="C", table="2")
    text = run("audit", rounds, "--by", "dealer", "--by", "table").stdout
    assert re.findall(r"(?m)^\d\.  (.+)", text) == ["dealer C", "dealer A; table 1"]
    assert re.findall(r"come to (\S+)", text) == ["75.00", "150.00"]


@pytest.mark.parametrize(
    ("dates", "words"),
    [
        (["2026-11-30 23:59", "02.11.2026", "2026-11-09"], "from 2026-11-02 to 2026-11-30."),
        (["11/30/2026", "12/1/2026"], "first date is 11/30/2026, and its last is 12/1/2026."),
        (["2026-11-30", None], "Played on 2026-11-30. 1 round has no date."),
    ],
)
def test_the_period_is_that_of_the_dates(dates, words):
    assert words in said([queens(60, None, labels={"date": day} if day else {}) for day in dates])


def test_the_houses_result_is_given_as_due_and_as_paid_beside_the_swing():
    rounds = [queens(60, None)] * 9 + [queens(75, None)] + [queens(-30, None, dealer=LOSES)] * 30
    swing = 2 * stdev([-60] * 10 + [30] * 30) * 40**0.5
    text, result = said(rounds, "--by", "dealer"), f"EUR +300.00 +285.00 ±{round(swing, -1):.2f}"
    assert (text.count(result), f"D-1 {result}" in text) == (2, True)


def test_everyone_who_is_owed_is_listed_and_nothing_is_set_off():
    rounds = [queens(50, "1"), queens(45, "2"), queens(100, "3"), queens(59, "4", currency="USD")]
    rounds += [queens(net, f"N{net}", {"player": None}) for net in (57, 58)]
    rounds += [queens(70, "5", {"player": "P-8"})]
    tables = [each for each in run("audit", rounds).stdout.split("\n\n") if "Owed to" in each]
    assert [" ".join(line.split()) for table in tables for line in table.splitlines()[2:]] == [
        "P-7 EUR 25.00 40.00",
        "Box 1 in round N57 (<stdin>:5) EUR 3.00 0.00",
        "Box 1 in round N58 (<stdin>:6) EUR 2.00 0.00",
        "P-8 EUR 0.00 10.00",
        "Total EUR 30.00 50.00",
        "P-7 USD 1.00 0.00",
        "Total USD 1.00 0.00",
    ]


def test_what_an_irregular_box_lost_beyond_its_stakes_is_owed(tmp_path):
    round = queens(-4500, box={"ante": 150}, table={"max_payout": 5000, "max_ante": 100})
    text = said([round], "--html", tmp_path / "out.html")
    assert "paid 4,050.00 EUR less than the harshest ruling allows" in text
    assert "P-7 EUR 0.00 0.00 4,050.00" in text
    assert "at least 4,050.00 more" in (tmp_path / "out.html").read_text(encoding="utf-8")


def test_a_box_that_was_not_checked_can_be_found():
    round = queens(60, labels={"table": "3"})
    round["boxes"].append(QUEENS | PAIR | {"box": 4, "player": "P-8"})
    assert "<stdin>:2: round X1, box 4, table 3, player P-8" in said([queens(60, "X0"), round])


@pytest.mark.parametrize(("wrong", "right", "warns"), [(11, 39, 1), (10, 40, 0), (49, 0, 0)])
def test_an_audit_that_finds_too_much_opens_with_a_warning_about_its_rules(wrong, right, warns):
    rounds = pairs(40, wrong, "W") + pairs(20, right)
    assert ("russian-poker fit" in said(rounds).partition("Rounds:")[0]) == warns
    assert ("Over a fifth" in run("audit", rounds, "--format", "jsonl").stderr) == warns


def test_each_file_is_named_with_the_digest_of_its_bytes(tmp_path):
    line = json.dumps(queens(60, table={"max_payout": "none"}))
    (packed := tmp_path / "log.gz").write_bytes(gzip.compress(json.dumps(queens(60, "2")).encode()))
    files = [EXAMPLES / "month.csv", EXAMPLES / "month.xlsx", packed]
    text = command("audit", *files, "-", stdin=line).stdout
    for content in [line.encode(), *(file.read_bytes() for file in files)]:
        assert sha256(content).hexdigest() in text
    assert "1 round had a maximum payout of 1,000.00 EUR." in text
    assert "1 round had no maximum payout." in text


def test_the_options_in_a_report_make_it_again(tmp_path):
    export, profile = EXAMPLES / "russian-export.csv", EXAMPLES / "russian-export.toml"
    options = "--profile", profile, "--set", "max_payout=900", "--by", "player", "--lang", "en"
    first = command("audit", export, *options).stdout
    report, _, sources = first.partition("What this was made from")
    assert "russian-export.toml" in "".join(sources.split())
    lines = sources.partition("Options,")[2].partition(":\n")[2].partition("\n\n")[0]
    (tmp_path / "again.toml").write_text(lines, "utf-8")
    assert command("audit", export, "--profile", tmp_path / "again.toml").stdout.startswith(report)


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_billions_and_a_seventh_currency_are_whole_on_a_phone_and_on_paper(page, tmp_path, lang):
    big = {"ante": 12_345_678_900, "player": "Абдурахмонов-Хайруллаев"}
    terms = {
        "currency": "UZS",
        "table": {"max_payout": "none"},
        "labels": {"dealer": "Константинова"},
    }
    rounds = [queens(-37_037_036_700, f"U{n}", PAIR | big, **terms) for n in range(12)]
    rounds += [queens(20, f"C{n}", PAIR, currency=f"C{n % 6}") for n in range(120)]
    options = "--by", "dealer", "--by", "player", "--lang", lang
    text = run("audit", rounds, *options, "--html", tmp_path / "out.html").stdout
    page.goto((tmp_path / "out.html").as_uri())
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.evaluate(BROKEN_WORDS) == []
    # Twelve times a win of two antes, and the three that were taken.
    owed = "740,740,734,000.00" if lang == "en" else "740 740 734 000,00"
    shown, printed = page.locator("body").inner_text(), "".join(sheets_of(print_on(page)))
    counts = [text.replace("\xa0", " ").count(owed) for text in (shown, printed)]
    assert counts[0] == counts[1] >= 5
    assert text.replace("\xa0", " ").count(owed) >= 5
