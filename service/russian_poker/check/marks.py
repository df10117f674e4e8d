"""Keeps amounts that are marked with different currencies out of one total."""

from collections.abc import Iterable, Iterator, Sequence

from russian_poker.check.amounts import agree, codes_of, mark_of
from russian_poker.check.fields import AMOUNTS, Cells
from russian_poker.i18n.formatter import Value
from russian_poker.i18n.message import Message, Quoted, all_of, say


def marks_in(rows: Iterable[Cells]) -> list[str]:
    amounts = {text for cells in rows for field, text in cells.items() if field in AMOUNTS}
    return sorted({*filter(None, map(mark_of, amounts))})


def contradiction(marks: Sequence[str], currency: str | None) -> Message | None:
    """Within one round. A `currency` that is the house's own word contradicts nothing."""
    if not agree(marks):
        return say(
            "The amounts are marked with different currencies: {marks}.", marks=quoted_marks(marks)
        )
    if currency and not agree([*marks, *_known(currency)]):
        return say(
            "The currency is {currency}, but the amounts are marked {marks}.",
            currency=Quoted(currency),
            marks=quoted_marks(marks),
        )
    return None


def _known(currency: str) -> Iterator[str]:
    return filter(codes_of, [currency.upper()])


def quoted_marks(marks: Sequence[str]) -> Value:
    return all_of([*map(Quoted, marks)])
