"""What the pages say of a run or a trial: its counts, and its refusals as data."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

from msgspec import Struct

from russian_poker.documents.problems import Problem
from russian_poker.game.audit.verdicts import Verdict
from russian_poker.game.money import Money
from russian_poker.i18n.formatter import LANGUAGES, Value
from russian_poker.i18n.message import say
from russian_poker.rendering.formatters import TextFormatter
from russian_poker_backoffice.audit.report.log import LogReport, RefusedRounds
from russian_poker_backoffice.audit.report.sentences import currencies
from russian_poker_backoffice.desk.names import FIELD_NAMES
from russian_poker_backoffice.logs.refusals import Cure, Refusal, refusal_of
from russian_poker_backoffice.names import sort_key

_MOST_TABLES = 200
# In a sentence's own words, what can only be a field's code, with no placeholder's name.
_CODE = re.compile(r"(?<!{)\b([a-z]+_\w+|net|(?<!maximum )payout)\b")


class Notice(Struct, frozen=True):
    """A refusal in every language, so that it can be kept in a file."""

    text: Mapping[str, str]
    cure: Cure | None = None
    row: int | None = None
    column: str | None = None
    field: str | None = None
    rounds: int = 0  # How many were refused for it.

    @classmethod
    def of(cls, refusal: Refusal, rounds: int = 0) -> Self:
        text = {lang: _FormFormatter.of(lang)(refusal.cause) for lang in LANGUAGES}
        row = refusal.row.row if refusal.row else None
        return cls(text, refusal.cure, row, refusal.column, refusal.field, rounds)

    @classmethod
    def each_of(cls, problem: Problem) -> list[Self]:
        reasons = [fault.detail for fault in problem.errors] or [problem.detail]
        refusals = [*map(refusal_of, reasons)]
        if any(each.cure in (Cure.MATCH_FIELD, Cure.FORGET_COLUMN) for each in refusals):
            # The rest only list the headers, which the form shows.
            refusals = [each for each in refusals if each.cure or each.column]
        return [*map(cls.of, refusals)]


class Owed(NamedTuple):
    """The sums that head the report, in one currency."""

    currency: str | None
    underpaid: Money
    irregular_underpaid: Money
    overpaid: Money


class Outcome(Struct, frozen=True):
    period: Mapping[str, str]  # By language.
    owed: Sequence[Owed]
    verdicts: Mapping[Verdict, int]
    refused: int
    is_whole: bool
    holds_back_letters: bool
    notices: Sequence[Notice]
    tables: Sequence[str]  # All that the export has, of which a survey sees only the first.

    @classmethod
    def of(cls, report: LogReport) -> Self:
        notices = [Notice.of(refusal_of(why)) for file in report.inputs for why in file.failure]
        notices += notices_of(report.refusals)
        summary, held_back = report.summary, report.holds_back_statements
        tables = {name for _, name in summary.audits.by_key().get("table", ()) if name}
        return cls(
            {lang: TextFormatter.of(lang)(report.period.days) for lang in LANGUAGES},
            [
                Owed(currency, tally.underpaid, tally.irregular_underpaid, tally.overpaid)
                for currency, tally in currencies(summary)
            ],
            summary.batch.verdicts,
            summary.errors,
            report.whole,
            held_back,
            notices,
            sorted(tables, key=sort_key)[:_MOST_TABLES],
        )


def notices_of(refused: RefusedRounds) -> list[Notice]:
    """Returns the first refusal of each kind."""
    return [Notice.of(refusal_of(kind.first[0].reason.detail), kind.rounds) for kind in refused]


class _FormFormatter(TextFormatter):
    """Calls each field as the form does, and not by its code. A quoted cell is left as it is."""

    def fill(self, template: str, values: Mapping[str, Value]) -> str:
        template = template.replace('"{field}"', "{field}").replace("«{field}»", "{field}")
        return super().fill(_CODE.sub(lambda code: self.text(code[0]), template), values)

    def text(self, text: str) -> str:
        if name := FIELD_NAMES.get(text):
            return TextFormatter.of(self.lang)(say("“{name}”", name=name))
        # A quotation spells out the no-break space that Excel puts between thousands.
        return super().text(text).replace(r"\xa0", " ")
