"""Keeps amounts that are marked with different currencies out of one total."""

from collections.abc import Iterable, Iterator, Sequence

from russian_poker.formats.rows.box_row import BoxRow
from russian_poker.formats.rows.currencies import agree, codes_of, mark_of
from russian_poker.formats.rows.fields import AMOUNTS, Cells
from russian_poker.formats.rows.unreadable import unreadable
from russian_poker.words.message import Message, say
from russian_poker.words.values import Quoted, all_of
from russian_poker.words.voice import Value


def marks_in(rows: Iterable[Cells]) -> list[str]:
    amounts = {text for cells in rows for field, text in cells.items() if field in AMOUNTS}
    return sorted({*filter(None, map(mark_of, amounts))})


def marks_of_round(rows: Sequence[BoxRow], shared: Cells) -> list[str]:
    """Returns the marks of a round, whose own fields are `shared`.

    Number formats count only if it has no `currency`, since one format often covers a whole column.
    """
    written = marks_in([shared, *(row.round for row in rows), *(row.box for row in rows)])
    formatted = () if "currency" in shared else (mark for row in rows for mark in row.marks)
    return sorted({*written, *formatted})


def contradiction(marks: Sequence[str], currency: str | None) -> Message | None:
    """Within one round. A `currency` that is the house's own word contradicts nothing."""
    if not agree(marks):
        return say("The amounts are marked with different currencies: {marks}.", marks=_all(marks))
    if currency and not agree([*marks, *_known(currency)]):
        return say(
            "The currency is {currency}, but the amounts are marked {marks}.",
            currency=Quoted(currency),
            marks=_all(marks),
        )
    return None


class MarksInTotals:
    """The marks that have gone into each total of a run, which is one for each `currency`."""

    def __init__(self) -> None:
        self._marks: dict[str | None, list[str]] = {}

    def admit(self, rounds: Iterable[tuple[Sequence[str], str | None]]) -> None:
        """Takes the marks and currency of every round of a file, or raises and takes none."""
        totals = dict(self._marks)
        for marks, currency in rounds:
            if marks and not contradiction(marks, currency):  # Or it will be refused by itself.
                totals[currency] = together = sorted({*totals.get(currency, ()), *marks})
                if not agree(together):
                    mixed = say(
                        "Amounts marked {marks} would be added together. Each round needs its own "
                        "currency: add a column for it, or audit each currency by itself.",
                        marks=_all(together),
                    )
                    raise unreadable([mixed])
        self._marks = totals


def _known(currency: str) -> Iterator[str]:
    return filter(codes_of, [currency.upper()])


def _all(marks: Sequence[str]) -> Value:
    return all_of([*map(Quoted, marks)])
