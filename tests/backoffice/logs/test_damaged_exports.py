"""However a month is damaged, its audit gives the true totals or does not pass for whole."""

import csv
import io
import json
from decimal import Decimal
from itertools import chain, groupby
from operator import itemgetter
from random import Random

import pytest

from russian_poker.rulebook import load_rulebook
from russian_poker_backoffice.audit.job import AuditJob
from russian_poker_backoffice.audit.pipeline import read_tasks
from russian_poker_backoffice.audit.summary import LogSummary
from russian_poker_backoffice.cli.progress import ProgressBar
from russian_poker_backoffice.logs.profile import Profile
from tests.support.months import simulated_month
from tests.support.rows import columns_of, rows_of
from tests.support.seeds import SEED
from tests.support.sheets import Audit, write_book, write_lines

TRIES = 60
JOB = AuditJob(load_rulebook(), "audit", Profile(decimal="point", by=["dealer"]), True, False)


def outcome(path):
    """The summary, or None where the command exits with 2. In process, to try many."""
    summary, is_whole = LogSummary("audit", JOB.by), True
    for answered in map(JOB.answer, read_tasks(JOB, [str(path)], ProgressBar([]))):
        is_whole &= not (answered.end and answered.end.failure)
        for report in answered.reports:
            summary.add(report.details)
    return json.loads(summary.line())["summary"] if is_whole and not summary.errors else None


@pytest.fixture(scope="module")
def month(tmp_path_factory):
    """Its rows, under their header, and the summary of its JSON."""
    rounds = [*simulated_month(SEED, 16, box_slips=0.05, deals=8)]
    log = write_lines(tmp_path_factory.mktemp("month") / "log.jsonl", *map(json.dumps, rounds))
    rows = [*rows_of(rounds)]
    columns = [*(name for name in columns_of(rows) if name != "net"), "net"]
    table = [columns, *([row.get(name, "") for name in columns] for row in rows)]
    return table, Audit(log, "--by", "dealer").summary


def as_text(rng, table):
    text = io.StringIO()
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    csv.writer(text, delimiter=rng.choice(",;\t"), quoting=quoting).writerows(table)
    return text.getvalue().encode()


def cut(rng, table, path):
    text = as_text(rng, table)
    while True:
        at = rng.randrange(len(text))
        rest_of_row = text[at:].splitlines()[0]
        # At a row's end, or in its last figure, what is left could be a whole file.
        if text[at - 1] not in b"\r\n" and any(mark in rest_of_row for mark in b",;\t"):
            return path.write_bytes(text[:at])


def split_over_sheets(rng, table, path):
    at = rng.randrange(1, len(table))
    write_book(path, First=table[:at], Second=table[: rng.randrange(2)] + table[at:])


def sorted_with_its_header(rng, table, path):
    column = rng.randrange(len(table[0]))
    ordered = sorted(table, key=lambda row: row[column], reverse=rng.random() < 0.5)
    path.write_bytes(as_text(rng, ordered))


def shifted(rng, table, path):
    row, at = rng.choice(table), rng.randrange(len(table[0]))
    row[at : at + 1] = rng.choice([[], ["", row[at]], [row[at], "000.00"], ["1", row[at]]])
    path.write_bytes(as_text(rng, table))


def stray_quotes(rng, table, path):
    text = as_text(rng, table)
    for at in rng.sample(range(len(text)), rng.randint(1, 2)):
        text = text[:at] + b'"' + text[at:]
    path.write_bytes(text)


def extra_column(rng, table, path):
    header, *rows = table
    at = rng.randrange(len(header) + 1)
    if rng.random() < 0.5:  # A wager of ours, under a name that is not.
        header[rng.choice([header.index(name) for name in header if name in WAGERS])] = "Прочее"
    else:
        header[at:at] = rng.choice([[], [""], ["note"]])
        values = rng.choice([["", "late"], ["0"], ["", "25"], [""]])
        for row in rows:
            row.insert(at, rng.choice(values))
    path.write_bytes(as_text(rng, table))


def lost_row(rng, table, path):
    header, *rows = totalled(rng, table)
    rows.remove(rng.choice([row for row in rows if row in table]))
    path.write_bytes(as_text(rng, [header, *rows]))


def altered_row(rng, table, path):
    with_totals = totalled(rng, table)
    at = table[0].index(rng.choice(["ante", "net"]))
    row = rng.choice([row for row in table[1:] if row[at]])
    row[at] = Decimal(row[at]) + rng.choice([Decimal("0.01"), 5, 10, -10, 1000])
    path.write_bytes(as_text(rng, with_totals))


def zeroed_block(rng, table, path):
    text = as_text(rng, table)
    start = rng.choice(
        [rng.randrange(len(text)), text.rfind(b"\n", 0, rng.randrange(len(text))) + 1]
    )
    end = min(start + rng.choice([1, 16, 512, 4096]), len(text))
    end = rng.choice([end, text.find(b"\n", end) + 1 or end])
    path.write_bytes(text[:start] + bytes(end - start) + text[end:])


def totalled(rng, table):
    """The same rows, with a total for the file and perhaps one for each round, above or below."""
    header, *rows = table
    label, order = rng.choice(["", "Total"]), rng.choice([1, -1])

    def with_total(rows, inner):
        sums = {
            name: sum(Decimal(row[header.index(name)] or 0) for row in rows)
            for name in ("ante", "net")
        }
        total = [{"round_id": label, **sums}.get(name, "") for name in header]
        return [*chain(*[inner, [total]][::order])]

    rounds = [[*own] for _, own in groupby(rows, itemgetter(header.index("round_id")))]
    inner = rng.choice([rows, [*chain(*(with_total(own, own) for own in rounds))]])
    return [header, *with_total(rows, inner)]


WAGERS = ("ante", "bet", "insurance", "sixth_card", "discard", "buy_game", "dealer_draws")


def test_the_month_is_read_rightly_until_it_is_damaged(month, tmp_path):
    table, truth = month
    rng = Random(SEED)
    for whole in table, *(totalled(rng, table) for _ in range(20)):
        (tmp_path / "month.csv").write_bytes(as_text(rng, whole))
        assert outcome(tmp_path / "month.csv") == truth


@pytest.mark.parametrize(
    "damage",
    [
        *(cut, split_over_sheets, sorted_with_its_header, shifted, stray_quotes, extra_column),
        *(lost_row, altered_row, zeroed_block),
    ],
)
def test_a_damaged_month_gives_its_true_totals_or_is_refused(month, tmp_path, damage):
    (table, truth), rng, path = month, Random(SEED), tmp_path / "month.csv"
    for _ in range(TRIES):
        damage(rng, [[*row] for row in table], path)
        assert (summary := outcome(path)) in (truth, None)
    audit = Audit(path, "--by", "dealer", "--decimal", "point")
    assert audit.summary == truth if summary else audit.status == 2
