"""A refusal gives its place and its cure as data, and a cause that names no option."""

import re

import pytest

from russian_poker.documents.answers import RefusedRound
from russian_poker.documents.problems import Problem
from russian_poker.engine import Engine
from russian_poker.rulebook import load_rulebook
from russian_poker_backoffice.audit.pipeline import LogJob, Task
from russian_poker_backoffice.logs.notes import ReadingNotes
from russian_poker_backoffice.logs.profile import Profile
from russian_poker_backoffice.logs.reader import LogReader
from russian_poker_backoffice.logs.refusals import Cure, refusal_of
from tests.support.sheets import FOLD, HEADER, WIN, write_lines

TABLE = {"ruleset": "classic", "max_payout": "none"}


def refusals_in(path, profile):
    job, problems = LogJob(load_rulebook(), "audit", profile), []
    try:
        with path.open("rb") as file:
            for some in LogReader(profile, "audit").read(file, path.name, ReadingNotes()):
                task = Task(path.name, 0, some.rounds, some.layout)
                source = job.source_for(task)
                replies = job.replies(Engine(job.rulebook), task, source)
                placed = [source.placed(*each).reply for each in replies]
                problems += [each.problem for each in placed if isinstance(each, RefusedRound)]
    except Problem as problem:
        problems.append(problem)
    messages = ([fault.detail for fault in each.errors] or [each.detail] for each in problems)
    return [refusal_of(message) for each in messages for message in each]


@pytest.mark.parametrize(
    ("lines", "options", "expected"),
    [
        ([HEADER, f"Я{WIN}"], {"encoding": "ascii"}, (Cure.ENCODING, None, None, None)),
        ([HEADER.replace("ante", "A"), WIN], {}, (Cure.MATCH_FIELD, None, None, "ante")),
        ([HEADER, WIN], {"set": {"ruleset": "classic"}}, (Cure.SUPPLY, None, None, "max_payout")),
        ([HEADER, WIN], {"set": TABLE | {"ruleset": "x"}}, (Cure.SUPPLY, None, None, "ruleset")),
        ([HEADER, WIN], {"ignore": ["Fee"]}, (Cure.FORGET_COLUMN, None, "Fee", None)),
        ([HEADER, WIN], {"when": {"pit": {"A": {}}}}, (Cure.LABEL, None, None, None)),
        ([f"{HEADER},Fee", f"{WIN},5"], {}, (Cure.DECLARE_COLUMN, 2, "Fee", None)),
        ([f"{HEADER},,date", f"{WIN},5,1"], {}, (Cure.DECLARE_COLUMN, 2, "H:H", None)),
        ([HEADER, WIN.replace("yes", "Игра")], {}, (Cure.WORDS, 2, "bet", "bet")),
        ([HEADER, WIN.replace("yes", "NULL")], {}, (Cure.WORDS, 2, "bet", "bet")),
        ([HEADER, WIN.replace("Qs", "Дп")], {}, (Cure.SIGNS, 2, "cards", "cards")),
        ([HEADER, WIN.replace(",60", ",1.250")], {}, (Cure.DECIMAL, 2, "net", "net")),
        ([HEADER, WIN, FOLD, "Total,,,,,,7"], {}, (Cure.SKIP, 4, "net", "net")),
        ([HEADER, WIN.replace("R1", "4.4E+11")], {}, (None, 2, "round_id", "round_id")),
    ],
)
def test_a_refusal_has_its_cure_and_its_place(tmp_path, lines, options, expected):
    log = write_lines(tmp_path / "log.csv", *lines)
    first, *_ = refusals = refusals_in(log, Profile(**{"set": TABLE} | options))
    assert (first.cure, first.row and first.row.row, first.column, first.field) == expected
    assert not any(re.search(r"--|\[|profile", str(each.cause)) for each in refusals)
