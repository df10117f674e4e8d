"""What keeps some rows from making a round, before any rule of the game is applied."""

import re
from collections.abc import Iterator, Sequence

from russian_poker.game.faults import Fault
from russian_poker.game.money import Amount, to_money
from russian_poker.i18n.message import Listed, Message, Quoted, say, say_count, sentences
from russian_poker.rows.amounts import readings_of
from russian_poker.rows.cells import BETS, BLANKS, read_box_number
from russian_poker.rows.fields import BOX_FIELDS, FieldKind
from russian_poker.rows.reader import is_unaudited_payment
from russian_poker_backoffice.logs.notes import RowNumber
from russian_poker_backoffice.logs.spreadsheets.damage import why_damaged
from russian_poker_backoffice.logs.spreadsheets.sheet import (
    BoxRow,
    Damage,
    Flaw,
    Heading,
    WrongTotal,
)

_MOST_NAMED = 8
_NOTHING = {*(word for word in BETS if not BETS[word]), *map(str.lower, BLANKS)}
_ROUNDED = re.compile(r"[0-9](?:[.,][0-9]+)?[Ee]\+[0-9]+")
_WAS_ROUNDED = say(
    "{text} is a long number that a spreadsheet has rounded, so different ones now look the same. "
    "Export the file again, and do not save it from a spreadsheet unless this column is text."
)


class RowFaults:
    """Makes faults that name a row by its number, and a column by the file's own header."""

    def __init__(self, headings: Sequence[Heading]) -> None:
        self._headings = headings

    def number(self, place: tuple[int, int]) -> RowNumber:
        heading, row = place
        return RowNumber(self._headings[heading].sheet, row)

    def header(self, row: BoxRow, name: str) -> str | None:
        heading = self._headings[row.heading]
        return heading.fields.get(name) or heading.labels.get(name)

    def fault(self, code: str, row: BoxRow, name: str, detail: Message) -> Fault:
        return Fault(code, (self.header(row, name) or name,), detail)

    def at_cell(self, row: BoxRow, name: str, detail: Message) -> Message:
        number, header = self.number(row.place), self.header(row, name)
        if header is None:
            return say(
                "Row {row}, which has no column for {field} (see --column): {detail}",
                row=number,
                field=name,
                detail=detail,
            )
        return say(
            "Row {row}, column {header}: {detail}", row=number, header=Quoted(header), detail=detail
        )

    def of_round(self, rows: Sequence[BoxRow], doubtful: Sequence[tuple[int, int]]) -> list[Fault]:
        """Returns the faults of rows with no repeats. Damage comes alone: it explains the rest."""
        if damaged := [self._damaged(row, row.damage) for row in rows if row.damage]:
            return damaged
        if wrong := [self._wrong_total(row, row.wrong_total) for row in rows if row.wrong_total]:
            return wrong
        if doubtful:
            return [self._doubt(rows[0], doubtful)]
        return [*self._of_each(rows), *self._of_one_box(rows)]

    def _damaged(self, row: BoxRow, damage: Damage) -> Fault:
        detail = why_damaged(damage, self.number(row.place))
        return self.fault(damage.value, row, "round_id", detail)

    def _wrong_total(self, row: BoxRow, wrong: WrongTotal) -> Fault:
        figures = [
            say(
                "{text} in the column {header} against {sum}",
                text=Quoted(row.box[field]),
                header=Quoted(self.header(row, field)),
                sum=Amount(to_money(*sum.split("."))),
            )
            for field, sum in wrong.sums.items()
        ]
        if not figures:
            detail = say(
                "Row {row} has money and no box. It copies the figures of one row, but does not "
                'say "Total", so it could be a second payment.'
            )
        elif wrong.are_above:
            detail = say_count(
                "Row {row} has money and no box, and is not the total of the {count} row above "
                "it: {figures}.",
                "Row {row} has money and no box, and is not the total of the {count} rows above "
                "it: {figures}.",
                wrong.rows,
            )
        else:
            detail = say_count(
                "Row {row} has money and no box, and is not the total of the {count} row below "
                "it: {figures}.",
                "Row {row} has money and no box, and is not the total of the {count} rows below "
                "it: {figures}.",
                wrong.rows,
            )
        detail = detail.with_values(row=self.number(row.place), figures=Listed(figures))
        advice = say("Mend the file, or leave the row out under [skip] in a profile.")
        field = next(iter(wrong.sums), "box")
        return self.fault("wrong_total", row, field, sentences(detail, advice))

    def _doubt(self, first: BoxRow, doubtful: Sequence[tuple[int, int]]) -> Fault:
        detail = say_count(
            "Row {rows} could belong to more than one round with this id. "
            "Give the dealer's cards, or the labels of the round_key, on every row.",
            "Rows {rows} could belong to more than one round with this id. "
            "Give the dealer's cards, or the labels of the round_key, on every row.",
            len(doubtful),
            rows=Listed([*map(self.number, doubtful)]),
        )
        return self.fault("ambiguous_row", first, "dealer_cards", detail)

    def _of_each(self, rows: Sequence[BoxRow]) -> Iterator[Fault]:
        for row in rows:
            for name, flaw in row.flaws:
                if not is_unaudited_payment(name, row.box):
                    text = {**row.labels, **row.round, **row.box}.get(name, "")
                    detail = self.at_cell(row, name, _flawed(flaw, Quoted(text)))
                    yield self.fault("unreadable_cell", row, name, detail)
            for name, cells in ("round_id", row.round), ("player", row.box):
                if "+" in (text := cells.get(name, "")) and _ROUNDED.fullmatch(text):
                    detail = self.at_cell(row, name, _WAS_ROUNDED.with_values(text=Quoted(text)))
                    yield self.fault("rounded_number", row, name, detail)
            if "round_id" not in row.round:
                detail = say(
                    "Row {row} has no round_id, and is not a title or a total. "
                    "Give it one, or leave it out under [skip] in a profile.",
                    row=self.number(row.place),
                )
                yield self.fault("missing_field", row, "round_id", detail)
            elif "box" not in row.box and (field := _first_box_field(row)):
                detail = say(
                    "Row {row} has no box, but has {text} in the column {header}. Give it its box.",
                    row=self.number(row.place),
                    text=Quoted(row.box[field]),
                    header=Quoted(self.header(row, field)),
                )
                yield self.fault("missing_field", row, "box", detail)

    def _of_one_box(self, rows: Sequence[BoxRow]) -> Iterator[Fault]:
        boxes = [read_box_number(row.box.get("box", "")) for row in rows]
        for box in dict.fromkeys(boxes):
            if boxes.count(box) > 1 and isinstance(box, int):
                own = [row for row, its in zip(rows, boxes, strict=True) if its == box]
                detail = say_count(
                    "Box {box} has {count} different row: {rows}. "
                    "Keep the one that counts, or leave out the others under [skip] in a profile.",
                    "Box {box} has {count} different rows: {rows}. "
                    "Keep the one that counts, or leave out the others under [skip] in a profile.",
                    len(own),
                    box=box,
                    rows=Listed([self.number(row.place) for row in own[:_MOST_NAMED]]),
                )
                yield self.fault("rows_disagree", own[0], "box", detail)

    def values_of(self, given: dict[str, BoxRow]) -> Listed:
        some = [*given.items()][:_MOST_NAMED]
        return Listed(
            [
                say("row {row} has {text}", row=self.number(row.place), text=Quoted(text))
                for text, row in some
            ]
        )


def _flawed(flaw: Flaw, text: Quoted) -> Message:
    match flaw:
        case Flaw.ERROR:
            return say("The cell holds the error {text}. Mend it, and save the file.", text=text)
        case Flaw.UNCALCULATED:
            return say(
                "The formula was never calculated. Open the workbook in Excel or LibreOffice, "
                "calculate it (Ctrl+Shift+F9 in LibreOffice), and save it. "
                "If its result is 0, type 0 in its place."
            )
        case Flaw.MERGED:
            return say(
                "The amount {text} is merged over several boxes, so it could be each one's or "
                "their sum. Give each box its own.",
                text=text,
            )
        case Flaw.STRAY_QUOTE:
            return say("{text} has a quotation mark out of place. Remove it.", text=text)


def _first_box_field(row: BoxRow) -> str | None:
    """Returns the first field that only a box can have. Zeros and names may be mere filling."""
    for field, text in row.box.items():
        is_nothing = text.lower() in _NOTHING or {*readings_of(text).values()} == {"0"}
        if not is_nothing and BOX_FIELDS[field].kind is not FieldKind.TEXT:
            return field
    return None
