"""Judges whether a row of text is damaged, and says how.

The reader of text only records what it saw: a row's width, line end, NULs and stray quotes. A row
that is judged damaged here costs its round.
"""

from collections import defaultdict

from russian_poker.i18n.message import Message, say
from russian_poker_backoffice.logs.notes import RowNumber
from russian_poker_backoffice.logs.spreadsheets.sheet import Damage, Row

_SENTENCES = {
    Damage.NULS: say(
        "Row {row} has a run of NUL bytes, as a crash leaves where rows were lost. "
        "Export the file again."
    ),
    Damage.CUT: say(
        "Row {row} has fewer cells than the header, so it seems to have been cut short. "
        "Export the file again, or complete the row."
    ),
    Damage.STRAY_QUOTE: say("Row {row} has a quotation mark out of place. Remove it."),
    Damage.SHIFTED: say(
        "Row {row} has more cells than the header, so they may have shifted. "
        "A cell that holds the delimiter, as 1,200.00 does, must be in quotes."
    ),
}


def why_damaged(damage: Damage, row: RowNumber) -> Message:
    return _SENTENCES[damage].with_values(row=row)


class DamageCheck:
    """Compares the rows under a header with its width, and with each other's."""

    def __init__(self, header: Row) -> None:
        self._least = len(header.cells) if header.width else 0  # A workbook's rows have no width.
        self._most = header.width
        self._rows: defaultdict[int, int] = defaultdict(int)

    def of_row(self, row: Row) -> Damage | None:
        """Returns the damage that the row alone shows. NULs explain a cut, and a cut a quote."""
        if row.has_nuls:
            return Damage.NULS
        if row.width < self._least and not row.has_line_end:
            return Damage.CUT
        if row.has_stray_quote:
            return Damage.STRAY_QUOTE
        return Damage.SHIFTED if 0 < self._most < len(row.cells) else None

    def add(self, row: Row) -> None:
        self._rows[row.width] += 1

    def by_width(self) -> dict[int, Damage]:
        """Returns the damage of the widths that stand out, once every row has been added.

        Some programs leave out a row's last empty cells, and some end each with a delimiter.
        """
        rows = self._rows
        short = [width for width in rows if width < self._least]
        damage = dict.fromkeys(short, Damage.CUT) if sum(map(rows.__getitem__, short)) == 1 else {}
        if len(rows) > 1 or sum(rows.values()) == 1:
            damage |= {width: Damage.SHIFTED for width in rows if width > self._most}
        return damage
