"""`profile`: a draft of what an export needs to be read."""

import click

from russian_poker.cli.console import write_output
from russian_poker.documents.problems import Problem
from russian_poker_backoffice.cli.inputs import name_of
from russian_poker_backoffice.cli.options import by_option, reads_exports, wrong
from russian_poker_backoffice.logs.profile import Profile
from russian_poker_backoffice.profile_draft.draft import draft_of
from russian_poker_backoffice.profile_draft.survey import survey_file


@click.command()
@click.argument("file")
@by_option
@reads_exports
def profile(file: str, profile: Profile) -> None:
    """Draft a profile for the spreadsheet FILE, and print it.

    The draft has the options given here, each column with the field that it probably
    is, and what is still needed. Save it, edit it, and give it to audit as --profile.
    """
    try:
        survey = survey_file(file, profile)
    except Problem as problem:
        raise wrong(name_of(file), problem.detail) from None
    write_output(draft_of(survey, profile))
