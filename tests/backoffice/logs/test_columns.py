"""No column that could hold money is passed over, and cells are read as people write them."""

import pytest

from russian_poker.game.round import ActionType, Table
from russian_poker.game.wagers import OPENING_WAGERS
from russian_poker.rows.fields import BOX_FIELDS, FIELDS, FieldKind
from tests.support.logs import queens, run
from tests.support.service import command
from tests.support.sheets import FOLD, HEADER, NEXT, TABLE, WIN, Audit, write_lines

BOTH = [["correct", "correct"]]


def test_every_wager_action_and_limit_has_its_column():
    amounts = {
        name for name, field in FIELDS.items() if field.kind in (FieldKind.AMOUNT, FieldKind.CAP)
    }
    assert amounts >= {wager.field for wager in OPENING_WAGERS} | {*Table.__struct_fields__}
    placed = {field.place[1] for field in BOX_FIELDS.values() if field.place[0] == "actions"}
    assert placed == {*ActionType} - {ActionType.FOLD}


@pytest.mark.parametrize(
    ("header", "cell", "field"),
    [
        ("Страховка", "30", "insurance"),
        ("insurence", "30 руб.", "insurance"),
        ("Bonus bet", "(5)", "bonus"),
        ("Sixth", "5h", "sixth_card"),
        ("Покупка игры", "Да", "buy_game"),
        ("Zusatz", "TRUE", "FIELD"),
    ],
)
def test_an_undeclared_column_of_money_cards_or_a_yes_stops_the_file(
    audit_lines, header, cell, field
):
    lines = [f"{HEADER},{header}", f"{WIN},0", f"{FOLD},{cell}"]
    result = audit_lines(*lines)
    assert (result.status, result.results) == (2, [])
    assert f'The column "{header}" has "{cell}" in row 3' in result.stderr
    assert f"--column {field}=" in result.stderr
    assert audit_lines(*lines, options=["--extra", header]).verdicts == BOTH


def test_a_wager_under_its_russian_header_is_audited_once_it_is_named(audit_lines):
    # The dealer qualifies and the player wins, so the insurance of 30 is lost.
    result = audit_lines(
        f"{HEADER},Страховка", f"{WIN},30", options=["--column", "insurance=Страховка"]
    )
    assert result.total("overpaid") == "30.00"


def test_text_zeros_and_the_usual_labels_need_no_declaring(audit_lines):
    header = f"{HEADER},note,insurence,Стол,Dealer ID,Смена,status"
    result = audit_lines(header, f"{WIN},late,0,2,104,1,Done", f"{FOLD},no,0.00,2,104,1,done")
    assert (result.status, result.verdicts) == (0, BOTH)
    grouped = audit_lines(header, f"{WIN},,,2,104,1,", options=["--by", "table"])
    assert grouped.summary["groups"][0]["by"] == {"table": "2"}


@pytest.mark.parametrize(("header", "usual"), [("status", "Completed"), ("Статус раздачи", "")])
def test_a_status_with_several_values_stops_the_file(audit_lines, header, usual):
    lines = [f"{HEADER},{header}", f"{WIN},{usual}", f"{NEXT.replace('60', '0')},Cancelled"]
    result = audit_lines(*lines)
    assert (result.status, f'"{header}" is named as a status' in result.stderr) == (2, True)
    void = f"""columns.round_ruling = "{header}"
        values.round_ruling = {{ "{usual}" = "", cancelled = "void" }}"""
    assert audit_lines(*lines, profile=void).verdicts == [["correct"], ["correct"]]
    assert audit_lines(*lines, profile=f'skip."{header}" = ["Cancelled"]').verdicts == [["correct"]]


def test_a_column_with_no_header_is_watched_too_unless_it_numbers_the_rows(audit_lines):
    assert audit_lines(f",{HEADER}", f"0,{WIN}", f"1,{FOLD}").verdicts == BOTH
    lines = [f",{HEADER}", f"30,{WIN}", f"30,{FOLD}"]
    assert "leave it out with --extra A:A" in audit_lines(*lines).stderr
    assert audit_lines(*lines, options=["--extra", "A:A"]).verdicts == BOTH


@pytest.mark.parametrize("missing", ["NULL", "\\N", "N/A"])
def test_a_bet_that_is_missing_is_no_fold(audit_lines, missing):
    lines = [HEADER, FOLD.replace("no", missing)]
    assert "is missing data, not a fold" in audit_lines(*lines).reasons[0]
    assert audit_lines(*lines, profile=f"values.bet.'{missing}' = 'fold'").status == 0


def test_russian_words_signs_and_printed_lists_give_the_same_round(audit_lines):
    plain = audit_lines(f"{HEADER},blind", f"{WIN},no", f"{FOLD},no").results
    written = audit_lines(
        f"{HEADER},blind,discard".replace(",", ";"),
        "R1;['Ah', 'Kd', '9c', '5s', '3h'];1;10,00р.;{Qs,Qh,Qc,7c,2d};ИСТИНА;60 руб.;нет;[]",
        'R1;;2;₽10;"[""Js"",""8h"",""7d"",""4c"",""3s""]";Пас;-10 RUB;ЛОЖЬ;[]',
    )
    assert (written.status, written.results) == (0, plain)


def in_currency(row, mark):
    return row.replace(",10,", f",10 {mark},")


@pytest.mark.parametrize(
    ("row", "currency", "reason"),
    [
        (in_currency(WIN, "EUR").replace("60", "$60"), "", 'different currencies: "$" and "EUR"'),
        (in_currency(WIN, "р."), "KZT", 'The currency is "KZT", but the amounts are marked "р."'),
        (in_currency(WIN, "MLN"), "", 'Expected an amount, not "10 MLN"'),
        (in_currency(WIN, "тыс."), "", 'Expected an amount, not "10 тыс."'),
    ],
)
def test_a_round_whose_marks_cannot_be_right_is_refused(audit_lines, row, currency, reason):
    result = audit_lines(
        f"{HEADER},currency", f"{row},{currency}", f"{in_currency(NEXT, 'р.')},BYN"
    )
    assert (result.verdicts, reason in result.reasons[0]) == ([["correct"]], True)


def test_dollars_are_never_added_to_roubles(audit_lines, tmp_path):
    dollars, roubles = in_currency(WIN, "$"), in_currency(NEXT, "RUB")
    mixed = audit_lines(HEADER, dollars, roubles)
    assert (mixed.status, mixed.results, "needs its own currency" in mixed.stderr) == (2, [], True)
    apart = audit_lines(f"{HEADER},currency", f"{dollars},USD", f"{roubles},RUB")
    assert [each["currency"] for each in apart.summary["currencies"]] == ["RUB", "USD"]
    files = [write_lines(tmp_path / f"{row[:2]}.csv", HEADER, row) for row in (dollars, roubles)]
    together = Audit(*files, *TABLE)
    assert (together.status, len(together.results)) == (2, 1)


def test_one_hand_cannot_mix_currencies_either():
    hand = ["ruleset=classic", "max_payout=none", "cards=Js8h7d4c3s", "bet=пас", "ante=$10"]
    assert command("check", *hand, "net=-10 USD").returncode == 0
    assert "different currencies" in command("check", *hand, "net=-10 EUR").stderr


def test_set_says_when_the_files_own_value_is_used(audit_lines):
    note = "1 round has its own max_payout, which is used in place of the one supplied."
    assert note in audit_lines(f"{HEADER},max_payout", f"{WIN},500", f"{NEXT},").stderr
    rounds = [queens(60), queens(60, "X2", table={"max_ante": 50})]
    result = run("audit", rounds, "--set", "max_payout=none", "--set", "min_ante=5")
    assert (result.returncode, result.stderr) == (0, f"<stdin>: {note}\n")
