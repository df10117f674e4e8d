"""`profile`: a draft of what an export needs to be read."""

import click

from russian_poker.doors.cli.inputs import name_of, opened
from russian_poker.doors.cli.outputs import write
from russian_poker.doors.cli.reading import by_option, reads_exports, wrong
from russian_poker.formats.documents.problems import MALFORMED, Problem
from russian_poker.formats.logs.files import content_of
from russian_poker.formats.logs.kinds import is_json, sheets_of
from russian_poker.formats.rows.profile import Profile
from russian_poker.formats.rows.survey import survey_of
from russian_poker.papers.profiles import draft_of
from russian_poker.words.message import say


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
        with opened(file) as stream, content_of(stream) as content:
            if is_json(file, content):
                raise Problem(MALFORMED, say("This is JSON, which has no columns to describe."))
            with sheets_of(content, profile) as sheets:
                survey = survey_of(sheets.each, profile)
    except Problem as problem:
        raise wrong(name_of(file), problem.detail) from None
    write(draft_of(survey, profile))
