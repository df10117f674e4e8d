"""`fit`: the ruleset that a log's payments follow.

The log is read once, and kept in a temporary file while a sample of it is searched. Then all of
it is audited under what was found, so the totals and the refusals are an audit's own.
"""

import pickle
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from functools import partial
from tempfile import TemporaryFile
from typing import IO

import click
from msgspec.structs import replace

from russian_poker.doors.cli.fit_work import CheckedTask, FitJob
from russian_poker.doors.cli.inputs import read_tasks
from russian_poker.doors.cli.notes import file_note, options_note
from russian_poker.doors.cli.options import format_option, jobs_option
from russian_poker.doors.cli.outputs import complain, write
from russian_poker.doors.cli.pool import map_in_order
from russian_poker.doors.cli.progress import ProgressBar
from russian_poker.doors.cli.reading import FILES, reads_exports, rulebook_for
from russian_poker.doors.cli.statuses import FAILED, Failure, exit_on_signals
from russian_poker.doors.cli.work import Job, Task
from russian_poker.doors.garbage import collect_garbage_rarely
from russian_poker.engine.fitting.census import Census
from russian_poker.engine.fitting.evidence import Evidence
from russian_poker.engine.fitting.findings import Findings, findings_of
from russian_poker.engine.fitting.search import search
from russian_poker.formats.documents.codec import encode_line
from russian_poker.formats.rows.account import Account
from russian_poker.formats.rows.profile import Profile
from russian_poker.game.ruleset import Ruleset
from russian_poker.papers.fits.fit import Fit, Totals, fit_document
from russian_poker.papers.fits.ruleset_file import ruleset_file
from russian_poker.papers.reports.log import LogReport
from russian_poker.papers.reports.text import conflicts_text, refusals_text
from russian_poker.words.message import say
from russian_poker.words.values import Listed, Quoted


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
    job, census = FitJob(rulebook, reading, choice), Census(choice)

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
    write(ruleset_file(found, profile.lang) if form == "text" else encode_line(fit_document(found)))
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


def _only_ruleset(census: Census, choice: str | None) -> Ruleset | None:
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


def _findings(census: Census, ruleset: Ruleset, jobs: int, progress: ProgressBar) -> Findings:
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
    report, account, boxes, explained = LogReport("audit"), Account(), 0, 0
    for task in checked:
        account.add(task.account)
        for round in task.rounds:
            if report.add(round.report) is None:
                boxes, explained = boxes + round.boxes, explained + round.explained
        if task.end:
            account.add(task.end.account)
            progress.clear()
            complain(file_note(report.add_input(task.file, account, task.end.failure), profile))
            account = Account()
    progress.clear()
    complain(conflicts_text(report, lang=profile.lang) + refusals_text(report, profile.lang))
    complain(options_note(report.refusals, profile.lang))
    return Totals(boxes, explained, report.summary.errors, report.whole)
