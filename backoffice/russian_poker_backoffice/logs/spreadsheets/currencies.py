"""Keeps amounts that are marked with different currencies out of one total."""

from collections.abc import Iterable, Sequence

from russian_poker.i18n.message import say
from russian_poker.rows.amounts import currency_conflict, marks_agree, marks_in, quoted_marks
from russian_poker.rows.fields import Cells
from russian_poker_backoffice.logs.notes import unreadable
from russian_poker_backoffice.logs.spreadsheets.sheet import BoxRow


def marks_of_round(rows: Sequence[BoxRow], shared: Cells) -> list[str]:
    """Returns the marks of a round, whose own fields are `shared`.

    Number formats count only if it has no `currency`, since one format often covers a whole column.
    """
    written = marks_in([shared, *(row.round for row in rows), *(row.box for row in rows)])
    formatted = () if "currency" in shared else (mark for row in rows for mark in row.marks)
    return sorted({*written, *formatted})


class MarksInTotals:
    """The marks that have gone into each total of a run, which is one for each `currency`."""

    def __init__(self) -> None:
        self._marks: dict[str | None, list[str]] = {}

    def admit(self, rounds: Iterable[tuple[Sequence[str], str | None]]) -> None:
        """Takes the marks and currency of every round of a file, or raises and takes none."""
        totals = dict(self._marks)
        for marks, currency in rounds:
            if marks and not currency_conflict(marks, currency):  # Or it will be refused by itself.
                totals[currency] = together = sorted({*totals.get(currency, ()), *marks})
                if not marks_agree(together):
                    mixed = say(
                        "Amounts marked {marks} would be added together. Each round needs its own "
                        "currency: add a column for it, or audit each currency by itself.",
                        marks=quoted_marks(together),
                    )
                    raise unreadable([mixed])
        self._marks = totals
