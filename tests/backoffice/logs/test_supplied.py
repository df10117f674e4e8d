"""What a profile or an option gives to an export: each table's values, rulesets and keys."""

import io

import pytest

from russian_poker_backoffice.logs.profile import profile_toml, read_profile
from tests.support.logs import queens, run, summary_in
from tests.support.service import EXAMPLES, ROOT, command
from tests.support.sheets import FOLD, HEADER, TABLE, WIN, Audit, write_lines

STORED = ROOT / "tests/stored/profiles"
CAPS = "[when.table.VIP]\nmax_payout = 40"


def at_tables(*tables):
    """A round at each table, in which three queens were paid their full 60."""
    rounds = (f"{WIN.replace('R1', f'R{at}')},{table}" for at, table in enumerate(tables))
    return [f"{HEADER},Стол", *rounds]


def test_a_table_has_its_own_cap_ahead_of_the_general_one(audit_lines):
    result = audit_lines(*at_tables("VIP", " vip", "2"), profile=CAPS)
    assert [each["boxes"][0]["difference"] for each in result.results] == ["20.00", "20.00", "0.00"]


def test_a_profile_can_say_what_holds_where_the_label_is_blank(audit_lines):
    result = audit_lines(
        *at_tables("", "NULL"), profile=f'{CAPS}\n[when.table.""]\nmax_payout = 55'
    )
    assert [each["boxes"][0]["difference"] for each in result.results] == ["5.00", "5.00"]
    assert audit_lines(*at_tables(""), profile=f'{CAPS}\n[when.table.""]').status == 0


def test_a_json_round_with_no_table_is_not_given_the_general_cap(tmp_path):
    round = {key: value for key, value in queens(60).items() if key != "table"}
    profile = write_lines(tmp_path / "caps.toml", "set.max_payout = 99", CAPS)
    result = run("audit", [round], "--profile", profile)
    assert (result.returncode, "is blank" in result.stderr) == (2, True)


def test_a_rounds_own_value_is_ahead_of_its_tables(audit_lines):
    result = audit_lines(f"{HEADER},table,max_payout", f"{WIN},VIP,100", profile=CAPS)
    assert (result.status, "1 round has its own max_payout" in result.stderr) == (0, True)


def test_a_table_that_no_round_has_is_named(audit_lines):
    assert 'No round has "VIP" as its label' in audit_lines(*at_tables("2"), profile=CAPS).stderr


@pytest.mark.parametrize(
    ("lines", "more", "why"),
    [
        (at_tables("VI\N{CYRILLIC CAPITAL LETTER ER}"), "", 'looks like "VIP"'),
        (at_tables("7.0"), "when.table.7.max_payout = 9", 'looks like "7"'),
        (at_tables(""), "", 'Row 2, column "Стол": The label "table" is blank'),
        ([f"{HEADER},table", f"{WIN},VIP", f"{FOLD},2"], "", "The rows disagree"),
        ([f"{HEADER},table,shift", f"{WIN},VIP,N"], "when.shift.N.max_payout = 9", "two values"),
    ],
)
def test_a_round_whose_values_are_in_doubt_is_refused(audit_lines, lines, more, why):
    result = audit_lines(*lines, profile=f"{more}\n{CAPS}")
    assert (result.status, result.results, why in result.reasons[0]) == (2, [], True)


def test_each_tables_currency_keeps_its_totals_apart(audit_lines):
    header, one, other = at_tables("A", "B")
    profile = 'when.table.A.currency = "USD"\nwhen.table.B.currency = "EUR"'
    result = audit_lines(
        header, one.replace(",60", ",$60"), other.replace(",60", ",€60"), profile=profile
    )
    assert (result.status, len(result.summary["currencies"])) == (0, 2)


def test_json_rounds_take_their_tables_values_and_russian_keys(tmp_path):
    round = queens(60, labels={"table": "VIP", "dealer": "D-1"})
    del round["table"]
    profile = write_lines(tmp_path / "caps.toml", CAPS)
    result = run("audit", [round], "--format", "jsonl", "--profile", profile, "--by", "дилер")
    summary = summary_in(result)
    assert summary["currencies"][0]["overpaid"] == "20.00"
    assert summary["groups"][0]["by"] == {"дилер": "D-1"}


def test_a_stored_profile_reads_one_column_as_both_kinds_of_drawn_card(tmp_path):
    log = write_lines(
        tmp_path / "log.csv",
        "round_id,table,player,dealer_cards,box,ante,cards,discard,drawn,bet,net",
        "1,Зал 1,P,Ah Kd 9c 5s 3h,1,10,Qs Qh 8c 7c 2d,,Qc,yes,40",
        "2,Зал 2,P,Ah Kd 9c 5s 3h,1,10,Qs Qh 8c 7c 2d,2d,Qc,yes,45.50",
    )
    audit = Audit(log, "--profile", STORED / "each-table.toml")
    # Three queens win 60, which each table's cap cuts, less a fee of 10.
    assert (audit.status, audit.summary["groups"][0]["by"]) == (0, {"player": "P"})
    items = [
        {line["item"] for line in it["settlement"]["boxes"][0]["lines"]} for it in audit.results
    ]
    assert ["sixth_card" in " ".join(each) for each in items] == [True, False]


def test_an_amount_buys_the_game_only_if_it_is_the_ante(audit_lines):
    def bought(number, price, draws="9d", net="50"):
        return f"R{number},Ah Jd 9c 5s 3h,1,10,Qs Qh Qc 7c 2d,yes,{net},{price},{draws}"

    rounds = [
        bought(1, "yes"),
        bought(2, '"10,00 р."'),
        bought(3, "0 р.", "", "10"),
        bought(4, "20"),
    ]
    result = audit_lines(f"{HEADER},buy_game,dealer_draws", *rounds)
    assert result.verdicts == [["correct"]] * 3
    assert 'an amount equal to the ante, not "20"' in result.reasons[0]


def test_a_folder_of_rulesets_wins_over_the_environments(tmp_path):
    log, folder = write_lines(tmp_path / "log.csv", HEADER, WIN), tmp_path / "rulesets"
    folder.mkdir()
    assert Audit(log, *TABLE, "--rulesets", folder).status == 0  # It may be empty.
    write_lines(folder / "lunar-poker.toml", 'extends = "classic"', "pay_table.three_of_a_kind = 4")
    audit = Audit(log, "--set", "ruleset=lunar-poker", *TABLE[2:], "--rulesets", folder)
    assert audit.total("underpaid") == "20.00"
    assert "lunar-poker" in command("rulesets", "--rulesets", folder).stdout
    hand = ["dealer_cards=AhKd9c5s3h", "cards=QsQhQc7c2d", "ante=10", "max_payout=none", "net=80"]
    assert command("check", "ruleset=lunar-poker", *hand, "--rulesets", folder).returncode == 0


@pytest.mark.parametrize(
    "file",
    [*sorted(STORED.iterdir()), EXAMPLES / "russian-export.toml"],
    ids=lambda file: file.name,
)
def test_a_profile_is_written_as_it_is_read(file):
    profile = read_profile(io.BytesIO(file.read_bytes()))
    assert read_profile(io.BytesIO(profile_toml(profile).encode())) == profile
