"""`fit`: the ruleset that a log's payments follow.

The log is read once, and kept in a temporary file while a sample of it is searched. Then all of
it is audited under what was found, so the totals and the refusals are an audit's own.
"""

import pickle
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain
from tempfile import TemporaryFile
from typing import IO, NamedTuple

import click
from msgspec.structs import replace

from russian_poker.batches.answering import answer_rounds, collect_garbage_rarely
from russian_poker.batches.summary import brief_of
from russian_poker.cli.console import FAILED, Failure, exit_on_signals, write_error, write_output
from russian_poker.cli.options import format_option, jobs_option
from russian_poker.documents.answers import Audited, Reply
from russian_poker.documents.codec import encode_line
from russian_poker.documents.problems import Problem
from russian_poker.engine import Engine, LoadedRound
from russian_poker.game.ruleset import Rulebook, Ruleset
from russian_poker.i18n.message import Listed, Quoted, say
from russian_poker_backoffice.audit.job import FileEnd, Job, Task
from russian_poker_backoffice.audit.report.log import LogReport
from russian_poker_backoffice.audit.report.rounds import Place, RoundReport, report_round
from russian_poker_backoffice.audit.report.text import conflicts_text, refusals_text
from russian_poker_backoffice.cli.inputs import read_tasks
from russian_poker_backoffice.cli.notes import file_note, options_note
from russian_poker_backoffice.cli.options import FILES, reads_exports, rulebook_for
from russian_poker_backoffice.cli.pool import map_in_order
from russian_poker_backoffice.cli.progress import ProgressBar
from russian_poker_backoffice.fit.cases import Case, Evidence, House, played_at
from russian_poker_backoffice.fit.findings import Findings, findings_of
from russian_poker_backoffice.fit.output import Fit, Totals, fit_document, ruleset_file
from russian_poker_backoffice.fit.sample import RulesInLog, SampleKey, is_chosen, ticket_for
from russian_poker_backoffice.fit.search import search
from russian_poker_backoffice.logs.json_rounds import JsonRounds
from russian_poker_backoffice.logs.notes import ReadingNotes
from russian_poker_backoffice.logs.profile import Profile
from russian_poker_backoffice.logs.spreadsheets.rounds import SheetRounds

# MERGED fit_work: What a worker process does for `fit`: it reads rounds, and later audits them a


class Checked(NamedTuple):
    report: RoundReport
    boxes: int  # With a payment, in a round of the ruleset that was fitted.
    explained: int


class CheckedTask(NamedTuple):
    file: str
    rounds: Sequence[Checked]
    account: ReadingNotes
    end: FileEnd | None


@dataclass
class FitJob:
    rulebook: Rulebook
    profile: Profile
    choice: str | None

    def tickets(self, task: Task) -> list[SampleKey]:
        source, engine, tickets = self._source(task), Engine(self.rulebook), []
        for text in task.rounds:
            with suppress(Problem):  # The audit that follows meets it again, and reports it.
                round = engine.load(source.read(text)).round
                name = round.round_id or f"{task.file}:{text.line}"
                tickets.append(ticket_for(Case(round, name, from_rows=bool(task.layout))))
        return tickets

    def check(self, house: House | None, task: Task) -> CheckedTask:
        source, checked = self._source(task), []
        engine = _AsFitted(self, house, from_rows=bool(task.layout))
        replies = chain.from_iterable(answer_rounds(engine, "audit", task.rounds, source.read))
        for text, reply in zip(task.rounds, replies, strict=True):
            placed = source.placed(text, reply)
            brief = brief_of(
                placed.reply, (), self.profile.round_key, placed.varying, placed.moment
            )
            report = report_round(brief, Place.of(task.file, placed.first), task.file, None)
            checked.append(Checked(report, *self._counts(reply)))
        return CheckedTask(task.file, checked, source.account, task.end)

    def _source(self, task: Task) -> SheetRounds | JsonRounds:
        # With no rulebook a sheet's blank bet is always a fold, as a `Case` wants it.
        if task.layout:
            return SheetRounds(task.layout, self.profile, {})
        return JsonRounds(self.profile, self.rulebook)

    def _counts(self, reply: Reply) -> tuple[int, int]:
        if not (isinstance(reply, Audited) and is_chosen(reply.round.ruleset, self.choice)):
            return 0, 0
        paid = [each.difference for each in reply.audit.boxes if each.box.recorded]
        return len(paid), 0 if reply.violations else paid.count(0)


class _AsFitted(Engine):
    """Puts the fitted house in the place of the one that a round names."""

    def __init__(self, job: FitJob, house: House | None, *, from_rows: bool) -> None:
        super().__init__(job.rulebook)
        self._choice, self._house, self._from_rows = job.choice, house, from_rows

    def load(self, document: object) -> LoadedRound:
        loaded = super().load(document)
        round = loaded.round
        fitted = self._house if is_chosen(round.ruleset, self._choice) else None
        house = fitted or House(round.ruleset.rules, round.table.max_payout)
        return replace(loaded, round=played_at(house, Case(round, "", self._from_rows)))


# MERGED fit: `fit`: the ruleset that a log's payments follow.
# MERGED The log is read once, and kept in a temporary file while a sample of it is searched. The
# MERGED it is audited under what was found, so the totals and the refusals are an audit's own.


@click.command(epilog=FILES)
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--from",
    "choice",
    metavar="NAME",
    help="Fit only the rounds of this ruleset, and those that name none.",
)
@format_option("json")
@jobs_option
@reads_exports
def fit(files: Sequence[str], choice: str | None, form: str, jobs: int, profile: Profile) -> None:
    """Find the rules and the cap by which the boxes in each FILE were paid.

    Prints a ruleset file, and applies nothing. Check it against the posted rules.
    Exits with 2 if anything could not be read or settled.
    """
    exit_on_signals()
    collect_garbage_rarely()
    choice = choice and choice.strip().lower()
    rulebook = rulebook_for(profile)
    start = choice if choice and choice in rulebook else "classic"
    reading = replace(profile, set={"ruleset": start, "max_payout": "none", **profile.set})
    audit = Job(rulebook, "audit", reading, as_text=False, listed=False)
    job, census = FitJob(rulebook, reading, choice), RulesInLog(choice)

    progress = ProgressBar(files, profile.lang)
    with TemporaryFile() as spool, ExitStack() as leaving:
        leaving.callback(progress.clear)
        tasks = _spooled(read_tasks(audit, files, progress), spool)
        with closing(map_in_order(job.tickets, tasks, jobs)) as tickets:
            for some in tickets:
                for ticket in some:
                    census.add(ticket)
        ruleset = _only_ruleset(census, choice)
        findings = _findings(census, ruleset, jobs, progress) if ruleset else None
        check = partial(job.check, findings.house if findings else None)
        with closing(map_in_order(check, _replayed(spool, progress), jobs)) as checked:
            totals = _totals(checked, profile, progress)

    if not (ruleset and findings and totals.boxes):
        raise Failure(say("No box could be checked, so there is nothing to fit."))
    found = Fit(ruleset, findings, totals)
    write_output(
        ruleset_file(found, profile.lang) if form == "text" else encode_line(fit_document(found))
    )
    sys.exit(0 if totals.is_whole else FAILED)


def _spooled(tasks: Iterable[Task], spool: IO[bytes]) -> Iterator[Task]:
    for task in tasks:
        pickle.dump(task, spool)
        yield task


def _replayed(spool: IO[bytes], progress: ProgressBar) -> Iterator[Task]:
    size = spool.tell()
    spool.seek(0)
    while spool.tell() < size:
        done = 100 * spool.tell() // size
        progress.tell(say("Auditing under the rules found: {percent}%", percent=done))
        yield pickle.load(spool)


def _only_ruleset(census: RulesInLog, choice: str | None) -> Ruleset | None:
    """None if no round could be read."""
    names = Listed(census.choices)
    if len(census.chosen) > 1:
        raise Failure(
            say(
                "The log has several rulesets, which are fitted one at a time. "
                "Give --from with one of these: {names}.",
                names=names,
            )
        )
    if census.seen and not census.chosen:
        raise Failure(
            say(
                "No round has the ruleset {name}. The log has these: {names}.",
                name=Quoted(choice),
                names=names,
            )
        )
    return next(iter(census.chosen.values()), None)


def _findings(census: RulesInLog, ruleset: Ruleset, jobs: int, progress: ProgressBar) -> Findings:
    def show(evidence: Evidence) -> None:
        progress.tell(
            say(
                "Searching. Rounds not yet explained: {unexplained} of {rounds}",
                unexplained=len(evidence.unexplained()),
                rounds=len(evidence.cases),
            )
        )

    start = census.start(ruleset)
    evidence = search(census.sample.cases(), start, show)
    progress.tell(say("Weighing each change..."))
    return findings_of(evidence, start, partial(map_in_order, processes=jobs))


def _totals(checked: Iterable[CheckedTask], profile: Profile, progress: ProgressBar) -> Totals:
    """Says on the way all that an audit would of how the log was read."""
    report, account, boxes, explained = LogReport("audit"), ReadingNotes(), 0, 0
    for task in checked:
        account.add(task.account)
        for round in task.rounds:
            if report.add(round.report) is None:
                boxes, explained = boxes + round.boxes, explained + round.explained
        if task.end:
            account.add(task.end.account)
            progress.clear()
            write_error(file_note(report.add_input(task.file, account, task.end.failure), profile))
            account = ReadingNotes()
    progress.clear()
    write_error(conflicts_text(report, lang=profile.lang) + refusals_text(report, profile.lang))
    write_error(options_note(report.refusals, profile.lang))
    return Totals(boxes, explained, report.summary.errors, report.whole)
