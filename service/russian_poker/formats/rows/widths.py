"""Whether a row of text lines up with its header, which only the other rows can show."""

from collections import defaultdict

from russian_poker.formats.rows.sheet import Damage, Row


class Widths:
    def __init__(self, header: Row) -> None:
        self._least = len(header.cells) if header.width else 0  # A workbook's rows have no width.
        self._most = header.width
        self._rows: defaultdict[int, int] = defaultdict(int)

    def plain_damage(self, row: Row) -> Damage | None:
        """What can be told from the row alone."""
        if row.width < self._least and not row.has_line_end and row.damage is not Damage.ZEROED:
            return Damage.CUT
        return row.damage or (Damage.SHIFTED if 0 < self._most < len(row.cells) else None)

    def add(self, row: Row) -> None:
        self._rows[row.width] += 1

    def damage_by_width(self) -> dict[int, Damage]:
        """Some programs leave out a row's last empty cells, and some end each with a delimiter."""
        rows = self._rows
        short = [width for width in rows if width < self._least]
        damage = dict.fromkeys(short, Damage.CUT) if sum(map(rows.__getitem__, short)) == 1 else {}
        if len(rows) > 1 or sum(rows.values()) == 1:
            damage |= {width: Damage.SHIFTED for width in rows if width > self._most}
        return damage
