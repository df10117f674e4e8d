"""The outputs of a random month agree on each box's debt and causes, and on each player's sums."""

import csv
import re
from collections import Counter
from decimal import Decimal
from random import Random
from types import SimpleNamespace

import pytest

from russian_poker.i18n.formatter import Formatter
from russian_poker_backoffice.audit.report.names import CAUSES
from tests.support import referee
from tests.support.breaches import careless_round, ruled_round
from tests.support.dealing import random_round
from tests.support.logs import run, tables_of
from tests.support.months import simulated_month
from tests.support.seeds import SEED
from tests.support.service import EXAMPLES
from tests.support.slips import slips
from tests.support.statements import as_in_json, flowing, words_of

SPELLINGS = {
    "Андрей К": ["Андрей К", "Андреи\u0306 К", "Андрей\u00a0 К"],
    **{f"P-{number}": [f"P-{number}"] for number in range(1, 9)},
}
PERSON = {spelling: name for name, spellings in SPELLINGS.items() for spelling in spellings}
STATEMENT = '<article class="statement">'
AMOUNT = r"[\d,]+\.\d{2,}"


def paid_round(rng, round_id):
    """Returns a round, and the referee's difference on each mispaid box if it is legal."""
    deal = rng.choices([random_round, careless_round, ruled_round], [4, 2, 1])[0]
    round = deal(rng, rng.choice(["classic", "classic", "alternate"])) | {"round_id": round_id}
    seated = dict.fromkeys(box.get("player", box["box"]) for box in round["boxes"])
    spelt = [rng.choice(SPELLINGS[name]) for name in rng.sample([*SPELLINGS], len(seated))]
    names, is_legal = dict(zip(seated, spelt, strict=True)), not referee.faults(round)
    differences = {}
    for box in round["boxes"]:
        measure = rng.choices(
            referee.MEASURES, [3 if it == "net" else 1 for it in referee.MEASURES]
        )[0]
        paid = rng.choice([-900, 0, 5, 40, 900])
        if is_legal:
            due = referee.totals(round, referee.wagers(round, box))[measure]
            wrong = [totals[measure] for _, totals in slips(round, box)]
            paid = rng.choices([due, rng.choice(wrong), paid], [6, 4, 1])[0]
        paid = paid if measure == "net" else abs(paid)
        if is_legal and paid != due:
            differences[round_id, box["box"]] = Decimal(referee.written(paid - due))
        box["recorded"] = {measure: referee.written(paid)}
    for box in round["boxes"]:
        box["player"] = names[box.get("player", box["box"])]
    return round, differences


def corrected(round):
    first, *others = round["boxes"]
    return round | {"boxes": [first | {"recorded": {"net": "0.07"}}, *others]}


def audit_into(folder, rounds, **settings):
    outputs = [f"--{kind}={folder}/{kind}.{kind}" for kind in ("csv", "html", "xlsx", "statements")]
    result = run("audit", rounds, "--all", *outputs, **settings)
    assert result.returncode == 1, result.stderr
    return result.stdout


def rows_in(folder):
    with (folder / "csv.csv").open(encoding="utf-8-sig") as file:
        return {(row["round_id"], int(row["box"])): row for row in csv.DictReader(file)}


@pytest.fixture(scope="module")
def month(tmp_path_factory):
    rng, folder = Random(SEED), tmp_path_factory.mktemp("month")
    rounds, differences = [], {}
    for number in range(120):
        round, its_differences = paid_round(rng, f"R{number}")
        rounds.append(round)
        differences |= its_differences
    conflicts = [*map(corrected, rng.sample(rounds, 12))]
    log = [*rounds, *conflicts, *rng.sample(rounds, 6)]
    text = audit_into(folder, log)
    letters = [
        it.read_text(encoding="utf-8") for it in (folder / "statements.statements").iterdir()
    ]
    return SimpleNamespace(
        log=log,
        differences=differences,
        in_conflict={round["round_id"] for round in conflicts},
        players={
            (it["round_id"], box["box"]): PERSON[box["player"]]
            for it in rounds
            for box in it["boxes"]
        },
        text=text,
        page=(folder / "html.html").read_text(encoding="utf-8"),
        rows=rows_in(folder),
        tables=tables_of(folder / "xlsx.xlsx"),
        letters=letters,
        statements=[it for letter in letters for it in letter.split(STATEMENT)[1:]],
    )


def amount(figure):
    return Decimal(str(figure or 0).replace(",", "").replace("–", "0"))


def debt_in(row):
    """Returns what a row of the CSV says that the player owes, which is below zero if owed."""
    irregular = amount(row["irregular_overpaid"]) - amount(row["irregular_underpaid"])
    return amount(row["difference"]) + irregular


def name_of(codes):
    """Returns the name of a row's set of causes."""
    names = [Formatter.of("en")(CAUSES[code]) for code in codes.split() or ["unexplained"]]
    return ", or ".join(names).capitalize()


def mispaid(month):
    return {box: row for box, row in month.rows.items() if row["difference"]}


def sums_of(debts, players):
    """Returns each player's two sums, of which neither is set off against the other."""
    sums = Counter()
    for box, debt in debts.items():
        sums[players[box], "overpaid" if debt > 0 else "underpaid"] += abs(debt)
    return +sums


def sums_in(table):
    """Adds up the cells of a list of debts, each given with its player and its column's name."""
    sums = Counter()
    for player, column, figure in table:
        is_owed = re.search("(?i)underpaid|to the player", column)
        sums[player, "underpaid" if is_owed else "overpaid"] += amount(figure)
    return +sums


def test_the_csv_has_the_referees_debts(month):
    legal = {round_id for round_id, _ in month.differences}
    debts = {box: debt_in(row) for box, row in month.rows.items() if box[0] in legal}
    assert debts == month.differences
    for box, row in month.rows.items():
        assert row["player"] == month.players[box]
        assert (row["in_conflict"] == "true") == (box[0] in month.in_conflict)
    for row in mispaid(month).values():
        assert row["cause"] == [*row["causes"].split(), "unexplained"][0]


def test_the_workbook_agrees_on_each_box(month):
    rows = {(row["Round"], row["Box"]): row for row in month.tables["Boxes"]}
    assert rows.keys() == month.rows.keys()
    for box, row in rows.items():
        over = amount(row["Overpaid"]) + amount(row["Irregular, overpaid"])
        under = amount(row["Underpaid"]) + amount(row["Irregular, underpaid"])
        assert (over - under, row["Player"]) == (debt_in(month.rows[box]), month.players[box])
    for box, row in mispaid(month).items():
        assert rows[box]["Cause"] == name_of(row["causes"])
        assert as_in_json(rows[box]["Explanation"] or "") == row["detail"]


def test_the_report_agrees_on_each_box(month):
    reported = {}
    for entry in map(flowing, month.text.split("\n\n")):
        if found := re.search(
            rf"round (R\d+),.* Box (\d+)\. (Under|Over)paid by ({AMOUNT})", entry
        ):
            round_id, box, way, figure = found.groups()
            codes = " ".join(dict.fromkeys(re.findall(r"\[(\w+)\]", entry)))
            reported[round_id, int(box)] = amount(figure) * (1 if way == "Over" else -1), codes
    assert reported == {box: (debt_in(row), row["causes"]) for box, row in mispaid(month).items()}

    largest = words_of(month.page.partition("The largest mispayments")[2].partition("</table>")[0])
    listed = re.findall(r"(R\d+), box (\d+) (.*?)(?= R\d+, box|$)", largest)
    assert len(listed) == 10
    for round_id, box, entry in listed:
        row = month.rows[round_id, int(box)]
        why = row["detail"] or "No single known mistake gives this figure."
        assert f"{debt_in(row):+} {why}" in as_in_json(entry)


def test_the_reports_table_of_causes_adds_up_the_boxes(month):
    expected = Counter(name_of(row["causes"]) for row in mispaid(month).values())
    in_text = month.text.partition("\nCause ")[2].partition("\n\n")[0]
    rows = re.findall(r"([^\d]+?) EUR +(\d+) .*", in_text.rpartition("---")[2])
    assert {flowing(name): int(count) for name, count in rows} == expected
    on_page = re.findall(r'(?s)<th scope="row">([^<]*)</th>.*?data-name="Boxes">(\d+)', month.page)
    assert {words_of(name): int(count) for name, count in on_page} == expected


def test_the_report_and_the_workbook_agree_on_each_players_sums(month):
    debts = {box: debt_in(row) for box, row in month.rows.items()}
    expected = sums_of(debts, month.players)
    in_conflict = {box: debt for box, debt in debts.items() if box[0] in month.in_conflict}

    cells = [
        (row["Player"], column, figure)
        for row in month.tables["Players"]
        for column, figure in row.items()
        if column not in ("Player", "Currency")
    ]
    assert sums_in(cell for cell in cells if "conflict" not in cell[1]) == expected
    marked = sums_in(cell for cell in cells if "conflict" in cell[1])
    assert marked == sums_of(in_conflict, month.players)

    on_page = [
        (words_of(name), column, figure)
        for name, row in re.findall(
            r'(?s)<tbody class="debt ">.*?<b>(.*?)</b>(.*?)</tr>', month.page
        )
        for column, figure in re.findall(rf'data-name="([^"]+)">({AMOUNT})', row)
    ]
    assert sums_in(on_page) == expected

    in_text = month.text.partition("\nOwed to players")[2].partition("\n\n")[0]
    for player in {player for player, _ in expected}:
        shown = re.search(rf"^{player} .*", in_text, re.MULTILINE)[0]
        on_its_row = [figure for name, _, figure in on_page if name == player]
        assert [it for it in re.findall(AMOUNT, shown) if amount(it)] == on_its_row


def debts_on(statement):
    """Yields each box that the statement gives a debt, with the debt and what is said under it."""
    round_id = re.search(r"Audit of round (R\d+)", words_of(statement))[1]
    for section in statement.split('<section class="box">')[1:]:
        box = int(re.search(r"Box (\d+)", words_of(section))[1])
        finding = words_of(re.search(r'(?s)<div class="finding.*?</div>', section)[0])
        owes = re.match(rf"(?:Overpaid by|The ruling takes back) ({AMOUNT})", finding)
        owed = re.match(rf"(?:Underpaid by|The ruling gives .*? further) ({AMOUNT})", finding)
        ruling = rf"ruling on box {box}, the (player|house) owes \w+ \w+ at least ({AMOUNT})"
        if owes or owed:
            yield (round_id, box), amount(owes[1]) if owes else -amount(owed[1]), finding
        elif least := re.search(ruling, words_of(statement)):
            yield (round_id, box), amount(least[2]) * (1 if least[1] == "player" else -1), finding


def test_the_statements_agree_on_each_box_outside_a_conflict(month):
    reported = [each for statement in month.statements for each in debts_on(statement)]
    rows = {box: row for box, row in month.rows.items() if box[0] not in month.in_conflict}
    expected = [(box, debt) for box, row in rows.items() if (debt := debt_in(row))]
    assert sorted((box, debt) for box, debt, _ in reported) == sorted(expected)
    for box, _, finding in reported:
        if rows[box]["difference"]:
            assert rows[box]["detail"] in as_in_json(finding)
            assert finding.count("The figure fits") == rows[box]["detail"].count("The figure fits")


def test_the_statements_headlines_add_up_to_each_players_sums_outside_a_conflict(month):
    claimed = []
    for statement in month.statements:
        words = words_of(statement)
        [player] = {PERSON[name] for name in PERSON if flowing(name) in words}
        verdict = words_of(re.search(r'(?s)<p class="verdict".*?</p>', statement)[0])
        for house_owes, figure in re.findall(rf"(house owes|owes the house)\D*({AMOUNT})", verdict):
            claimed.append((player, "underpaid" if house_owes == "house owes" else "", figure))
    debts = {box: debt_in(it) for box, it in month.rows.items() if box[0] not in month.in_conflict}
    assert sums_in(claimed) == sums_of(debts, month.players)


def test_each_players_one_letter_opens_with_those_sums_and_lists_their_rounds(month):
    opening, listed, addressed = [], [], []
    for letter in month.letters:
        [player] = {PERSON[name] for name in PERSON if flowing(name) in words_of(letter)}
        addressed.append(player)
        cover = letter.partition(STATEMENT)[0]
        owed = re.search(rf"owes you ({AMOUNT}) EUR You owe the house ({AMOUNT})", words_of(cover))
        opening += [(player, "underpaid", owed[1]), (player, "overpaid", owed[2])]
        for row in cover.split("<tr>")[2:]:
            for column, cell in zip(["underpaid", "overpaid"], row.split("<td>")[2:], strict=True):
                listed += [(player, column, figure) for figure in re.findall(AMOUNT, cell)]
    debts = {box: debt_in(it) for box, it in month.rows.items() if box[0] not in month.in_conflict}
    assert sums_in(opening) == sums_in(listed) == sums_of(debts, month.players)
    assert sorted(addressed) == sorted({month.players[box] for box in debts})


def causes_in(folder, rounds, **settings):
    folder.mkdir()
    audit_into(folder, rounds, **settings)
    names = {
        (row["Round"], row["Box"]): row["Cause"] for row in tables_of(folder / "xlsx.xlsx")["Boxes"]
    }
    return {
        box: (row["cause"], row["causes"], row["detail"], names[box])
        for box, row in rows_in(folder).items()
    }


def test_neither_other_rounds_nor_other_rulesets_change_a_boxs_causes(month, tmp_path):
    """The other rounds are full of two mistakes, whose figures other causes often fit too."""
    habits = [
        round | {"round_id": f"{kind}-{round['round_id']}"}
        for kind in ("wrong_outcome", "fee_not_taken")
        for round in simulated_month(SEED, 100, kinds=[kind], box_slips=0.5, deals=10)
    ]
    few = causes_in(tmp_path / "few", month.log[:40])
    many = causes_in(tmp_path / "many", [*habits, *month.log], RULESETS=EXAMPLES / "rulesets")
    assert few
    assert {box: many[box] for box in few} == few
