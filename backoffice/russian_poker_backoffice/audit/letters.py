"""A player's letter as one self-contained page: the sums owed each way, then each statement."""

from collections.abc import Iterator

from russian_poker.rendering.formatters import in_currency
from russian_poker.rendering.html import csp_for, jinja_environment, read_style_sheet
from russian_poker.statements.html import STYLE
from russian_poker_backoffice.audit.report.log import LogReport
from russian_poker_backoffice.audit.report.sentences import TO_SIGN, time_and_table
from russian_poker_backoffice.audit.statements import PlayerStatements

_STYLE = STYLE + read_style_sheet(__package__, "letter.css")


def letter_files(
    report: LogReport, statements: PlayerStatements
) -> Iterator[tuple[str, Iterator[str]]]:
    """Yields each letter's name and its text, in parts, since a long log can make it very long."""
    environment = jinja_environment(__package__, report.profile.lang)
    environment.filters.update(in_currency=in_currency, time_and_table=time_and_table)
    shared = {
        "style": _STYLE,
        "policy": csp_for(_STYLE),
        "house": report.profile.house,
        "to_sign": TO_SIGN,
        "period": report.period.days,
    }
    template = environment.get_template("letter.html", globals=shared)
    digits = max(len(str(len(statements))), 3)
    for number, letter in enumerate(statements.letters(report.in_conflict), 1):
        yield letter.file_name(f"{number:0{digits}}"), template.generate(letter=letter)
