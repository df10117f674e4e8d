"""An export is described once: from its first refusal, through a draft, to next month's audit."""

import re
import tomllib
from decimal import Decimal

import pytest

from tests.support.english import english_in
from tests.support.logs import queens, run, summary_in
from tests.support.service import EXAMPLES, ROOT, command
from tests.support.sheets import FOLD, HEADER, WIN, Audit, write_book, write_lines

EXPORT, PROFILE = EXAMPLES / "russian-export.csv", EXAMPLES / "russian-export.toml"


def draft_of(path, *options):
    result = command("profile", path, *options)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def test_the_russian_example_is_the_first_days_of_the_example_month():
    """Its amounts are ten times as large, and it has no round with a ruling."""
    ours = {
        (each["labels"]["date"][-2:], *box["hand"]["cards"]): audited["difference"]
        for each in Audit(EXAMPLES / "month.csv").results
        if each["settlement"]
        for box, audited in zip(each["settlement"]["boxes"], each["boxes"], strict=True)
        if box["hand"]
    }
    audit = Audit(EXPORT, "--profile", PROFILE)
    compared = [
        Decimal(audited["difference"]) / 10
        == Decimal(ours[each["labels"]["date"][:2], *box["hand"]["cards"]])
        for each in audit.results
        if not each["ruling"]
        for box, audited in zip(each["settlement"]["boxes"], each["boxes"], strict=True)
        if box["hand"]
    ]
    assert (audit.status, len(compared) > 200, all(compared)) == (1, True, True)
    assert (audit.summary["rounds"], audit.summary["conflicts"]) == (119, 0)
    assert "1 left out by the profile, 1 title, 1 total that adds up" in audit.stderr


def test_a_draft_is_refused_until_it_is_edited_and_then_reads_the_export(tmp_path):
    assert "russian-poker profile" in Audit(EXPORT, "--encoding", "cp1251").stderr
    draft = draft_of(EXPORT, "--encoding", "cp1251", "--by", "dealer", "--by", "player")
    path = write_lines(tmp_path / "draft.toml", draft, encoding="utf-16")  # As PowerShell saves it.
    unread = Audit(EXPORT, "--profile", path)
    assert (unread.status, unread.results) == (2, [])

    edited = re.sub(r"(?m)^( *)# ", r"\1", draft)
    for blank, filled in {
        '"NAME"': '"classic"\ncurrency = "RUB"',
        '"AMOUNT"': "20000",
        '"Тест" = "?"': "",
        '["?"]': '["Тест"]',
    }.items():
        edited = edited.replace(blank, filled)
    audit = Audit(EXPORT, "--profile", write_lines(path, edited))
    assert audit.summary == Audit(EXPORT, "--profile", PROFILE).summary


def test_a_draft_keeps_what_a_profile_says():
    assert tomllib.loads(draft_of(EXPORT, "--profile", PROFILE)) == tomllib.loads(
        PROFILE.read_text("utf-8")
    )


def test_a_draft_is_toml_whatever_the_file_holds(tmp_path):
    header = 'ante = 5,"a""b\\\n#",\x1b[2J\x7f'
    log = write_lines(tmp_path / "log.csv", f"{HEADER},{header}", f'{WIN},"1\nlang = 2",3,4')
    draft = draft_of(log, "--extra", "ante = 5")
    assert "\x1b" not in draft
    profile = tomllib.loads(re.sub(r"(?m)^  # ", "", draft))
    assert (profile["ignore"], "lang" in profile) == (['a"b\\ #', "\x1b[2J\x7f"], False)


@pytest.mark.parametrize(
    ("lines", "shape"),
    [
        (["Round,Dealer cards,Cards 1,Ante 1,Cards 2,Ante 2", "1,,,,,"], "a row for each round"),
        (["Раздача;Бокс;Событие;Сумма;Карты", "1;1;ставка;20;"], "a row for each event"),
    ],
)
@pytest.mark.parametrize("name", ["profile", "audit"])
def test_a_file_of_another_shape_is_refused_with_what_is_needed(tmp_path, name, lines, shape):
    result = command(name, write_lines(tmp_path / "log.csv", *lines))
    assert (result.returncode, shape in result.stderr) == (2, True)
    assert "A row for each box is needed" in result.stderr


@pytest.mark.parametrize(
    ("profile", "why"),
    [
        ('encodng = "cp1251"', 'Unknown field "encodng". Did you mean "encoding"?'),
        ('columns.insurence = "X"', 'columns.insurence: Unknown field "insurence"'),
        ('columns.net = "Paid"', 'There is no column "Paid"'),
        ('labels.pit = "Pit"', 'There is no column "Pit"'),
        ('ignore = ["Balance"]', 'There is no column "Balance"'),
        ('skip.Mode = ["Test"]', 'There is no column "Mode"'),
        ('columns.ante = ["ante", "bet"]', "Only cards and text can be joined"),
        ('when.pit.A.max_payout = "5"', 'There is no label "pit"'),
        ('when.pit.A.ante = "5"', "when.pit.A.ante: ante is a field of a box"),
        ('when.pit.A.max_payout = "much"', "[when.pit.A] max_payout: Expected an amount"),
        ('up_card = "third"', "up_card: Expected first or last"),
        ('set.ante = "5"', "ante is a field of a box"),
        ('cards.ranks.X = "Z"', "cards.ranks.X: Expected 2, 3"),
        ('lang = "xx"', 'lang: Expected en or ru, not "xx"'),
        ("by = ", "This is not TOML"),
        ("set.max_payout = inf", "not Infinity"),
        ("by = nan", "not NaN"),
        ("by = 1e99999999999999999999", "This is not TOML"),
    ],
)
def test_what_is_wrong_in_a_profile_is_refused_by_name(audit_lines, profile, why):
    result = audit_lines(HEADER, WIN, profile=profile)
    assert (result.status, result.results, why in result.stderr) == (2, [], True)


def test_the_command_line_wins_over_the_profile(audit_lines):
    lines = [f"{HEADER},Paid,Side", f"{WIN},50,30", f"{FOLD},-10,"]
    profile = 'set.max_payout = 1\ncolumns.net = "net"\nignore = ["Paid", "Side"]'
    assert audit_lines(*lines, profile=profile).status == 0
    options = ["--column", "net=Paid", "--extra", "net", "--column", "insurance=Side"]
    assert audit_lines(*lines, profile=profile, options=options).total("overpaid") == "20.00"


def test_a_profile_names_the_own_fields_of_json_too(tmp_path):
    profile = write_lines(
        tmp_path / "json.toml", 'by="pit"', 'ignore=["shoe"]', 'labels.pit="zone"'
    )
    result = run("audit", [queens(60, shoe=7, zone="A")], "--format", "jsonl", "--profile", profile)
    assert summary_in(result)["groups"][0]["by"] == {"pit": "A"}


def test_a_stored_profile_with_every_key_still_opens(tmp_path):
    header = "День,Стол,Игра,Крупье,У дилера,Место,Анте,1,2,3,4,5,Решение,Итог,Режим,Остаток"
    rows = [
        "1,2,7,Д-1,Тч Кб 9т 5п 3ч,1,200,Дп,Дч,Дт,7т,2б,играет,1000,,900",
        "1,2,7,Д-1,,2,10,Вп,8ч,7б,4т,3п,Сброс,-10,,900",
        "1,2,8,Д-1,,1,10,Вп,8ч,7б,4т,3п,Сброс,0,Обучение,900",
    ]
    book = write_book(tmp_path / "log.xlsx", Ноябрь=[header, *rows], Черновик=rows)
    audit = Audit(book, "--profile", ROOT / "tests/stored/profiles/every-key.toml")
    # Three queens win 3 to 1 on 400, which the cap cuts to 1000.50.
    assert (audit.verdicts, audit.total("underpaid")) == ([["underpaid", "correct"]], "0.50")
    assert (audit.results[0]["round_id"], "1 пропущена" in audit.stderr) == ("2 7", True)


def test_what_is_said_of_a_file_is_said_in_russian(audit_lines):
    lines = [HEADER, WIN, WIN, FOLD.replace("R1", "R2") + ",5", FOLD.replace("R1", "R3")[:-9]]
    result = audit_lines(*lines, options=["--lang", "ru"])
    said = [line.partition(": ")[2] for line in result.stderr.splitlines()] + result.reasons
    assert (len(said), english_in(" ".join(said))) == (4, [])
