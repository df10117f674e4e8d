"""`fit`, and its options."""

import sys
from collections.abc import Sequence

import click

from russian_poker.batches.answering import collect_garbage_rarely
from russian_poker.cli.console import FAILED, write_output
from russian_poker.cli.options import format_option
from russian_poker.documents.codec import encode_line
from russian_poker_backoffice.cli.options import FILES, jobs_option, reads_exports, rulebook_for
from russian_poker_backoffice.cli.pool import exit_on_signals
from russian_poker_backoffice.cli.progress import Terminal
from russian_poker_backoffice.fit.output import fit_document, ruleset_file
from russian_poker_backoffice.fit.run import run_fit
from russian_poker_backoffice.logs.profile import Profile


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
    with Terminal(files, profile.lang) as terminal:
        found = run_fit(rulebook_for(profile), profile, choice, files, jobs, terminal)
        terminal.finish(found)
    write_output(
        ruleset_file(found, profile.lang) if form == "text" else encode_line(fit_document(found))
    )
    sys.exit(0 if found.totals.is_whole else FAILED)
