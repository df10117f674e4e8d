"""What the pages say of a run or a trial: its counts, and its refusals as data."""

from collections.abc import Mapping, Sequence
from typing import Self

from msgspec import Struct

from russian_poker.documents.problems import Problem
from russian_poker.game.audit.verdicts import Verdict
from russian_poker.i18n.formatter import LANGUAGES, Value
from russian_poker.i18n.message import Message, say
from russian_poker.rendering.formatters import TextFormatter
from russian_poker_backoffice.audit.report.log import LogReport, RefusedRounds
from russian_poker_backoffice.desk.names import FIELD_NAMES
from russian_poker_backoffice.logs.refusals import Cure, Refusal, refusal_of
from russian_poker_backoffice.names import sort_key

_MOST_TABLES = 200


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
        cause = _with_field_names(refusal.cause)
        # A quotation spells out the no-break space that Excel puts between thousands.
        text = {lang: TextFormatter.of(lang)(cause).replace(r"\xa0", " ") for lang in LANGUAGES}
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


class Outcome(Struct, frozen=True):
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


def _with_field_names(message: Message) -> Message:
    """Returns the message with each field called as the form calls it, and not by its code."""
    named: dict[str, Value] = {}
    for key, value in message.values.items():
        if isinstance(value, Message):
            named[key] = _with_field_names(value)
        elif key in ("field", "one", "other") and isinstance(value, str):
            named[key] = say("“{name}”", name=FIELD_NAMES.get(value, value))
    return message.with_values(**named)
