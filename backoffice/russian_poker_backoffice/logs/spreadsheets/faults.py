"""What keeps some rows from making a round, before any rule of the game is applied."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from russian_poker.game.faults import Fault, Violation
from russian_poker.game.money import Amount, to_money
from russian_poker.i18n.message import Listed, Message, Quoted, say, say_count
from russian_poker.rows.amounts import readings_of
from russian_poker.rows.cells import BETS, BLANKS, cards_in, read_box_number
from russian_poker.rows.fields import BOX_FIELDS, FIELDS, FieldKind
from russian_poker.rows.reader import is_unaudited_payment
from russian_poker_backoffice.logs.notes import RowNumber
from russian_poker_backoffice.logs.refusals import Cure, Refusal, refusal_of
from russian_poker_backoffice.logs.spreadsheets.damage import why_damaged
from russian_poker_backoffice.logs.spreadsheets.header import SUPPLIED
from russian_poker_backoffice.logs.spreadsheets.sheet import (
    BoxRow,
    Damage,
    Flaw,
    Heading,
    WrongTotal,
)

_MOST_NAMED = 8
_OF_THE_FILE = ("unreadable_cell", "rounded_number")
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

    def fault(
        self,
        code: str,
        row: BoxRow,
        name: str,
        cause: Message,
        cure: Cure | None = None,
        advice: Message | None = None,
    ) -> Fault:
        """Returns a fault at the field or label `name`, whose cause already says where it is."""
        header, field = self.header(row, name), name if name in FIELDS else None
        refusal = Refusal(cause, cure, advice, self.number(row.place), header, field)
        return Fault(code, (header or name,), refusal.message)

    def at_cell(self, fault: Fault, row: BoxRow, name: str) -> Fault:
        """Returns a fault of a round as one of the cell that it came from."""
        header, refusal = self.header(row, name), refusal_of(fault.detail)
        cure, advice = refusal.cure or _cure_of(fault, row, name), refusal.advice
        if header:
            cause = say("Row {row}, column {header}: {detail}", header=Quoted(header))
        else:
            cause = say("Row {row}, which has no column for {field}: {detail}", field=name)
            cure, advice = cure or Cure.MATCH_FIELD, advice or say("See --column.")
        cause = cause.with_values(row=self.number(row.place), detail=refusal.cause)
        placed = self.fault(fault.code, row, name, cause, cure, advice)
        return replace(fault, path=placed.path, detail=placed.detail)

    def in_supplied(self, fault: Fault, row: BoxRow, field: str) -> Fault:
        """Returns a fault of a round as one of a value that the profile supplied to it."""
        cause = say("The {field} that was supplied: {detail}", field=field, detail=fault.detail)
        detail = Refusal(cause, Cure.SUPPLY, field=field).message
        return replace(fault, path=(self.header(row, field) or field,), detail=detail)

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
        return self.fault("wrong_total", row, field, detail, Cure.SKIP, advice)

    def _doubt(self, first: BoxRow, doubtful: Sequence[tuple[int, int]]) -> Fault:
        detail = say_count(
            "Row {rows} could belong to more than one round with this id.",
            "Rows {rows} could belong to more than one round with this id.",
            len(doubtful),
            rows=Listed([*map(self.number, doubtful)]),
        )
        advice = say("Give the dealer's cards, or the labels of the round_key, on every row.")
        return self.fault("ambiguous_row", first, "dealer_cards", detail, Cure.LABEL, advice)

    def _of_each(self, rows: Sequence[BoxRow]) -> Iterator[Fault]:
        for row in rows:
            for name, flaw in row.flaws:
                if not is_unaudited_payment(name, row.box):
                    text = {**row.labels, **row.round, **row.box}.get(name, "")
                    fault = Fault("unreadable_cell", (), _flawed(flaw, Quoted(text)))
                    yield self.at_cell(fault, row, name)
            for name, cells in ("round_id", row.round), ("player", row.box):
                if "+" in (text := cells.get(name, "")) and _ROUNDED.fullmatch(text):
                    fault = Fault("rounded_number", (), _WAS_ROUNDED.with_values(text=Quoted(text)))
                    yield self.at_cell(fault, row, name)
            if "round_id" not in row.round:
                detail = say(
                    "Row {row} has no round_id, and is not a title or a total.",
                    row=self.number(row.place),
                )
                advice = say("Give it one, or leave it out under [skip] in a profile.")
                yield self.fault("missing_field", row, "round_id", detail, Cure.SKIP, advice)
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
            if isinstance(box, int) and boxes.count(box) > 1:
                own = [row for row, its in zip(rows, boxes, strict=True) if its == box]
                detail = say_count(
                    "Box {box} has {count} different row: {rows}.",
                    "Box {box} has {count} different rows: {rows}.",
                    len(own),
                    box=box,
                    rows=Listed([self.number(row.place) for row in own[:_MOST_NAMED]]),
                )
                advice = say(
                    "Keep the one that counts, or leave out the others under [skip] in a profile."
                )
                yield self.fault("rows_disagree", own[0], "box", detail, Cure.SKIP, advice)

    def values_of(self, given: dict[str, BoxRow]) -> Listed:
        some = [*given.items()][:_MOST_NAMED]
        return Listed(
            [
                say("row {row} has {text}", row=self.number(row.place), text=Quoted(text))
                for text, row in some
            ]
        )


def _cure_of(fault: Fault, row: BoxRow, name: str) -> Cure | None:
    """Returns what in a profile could make a cell readable, if anything could."""
    if name not in FIELDS or isinstance(fault.code, Violation) or fault.code in _OF_THE_FILE:
        return None
    kind, text = FIELDS[name].kind, row.box.get(name) or row.round.get(name)
    if not text:
        return Cure.SUPPLY if name in SUPPLIED else None
    if kind is FieldKind.CARDS:
        return None if cards_in(text) else Cure.SIGNS
    if readings_of(text):
        return Cure.DECIMAL if fault.code == "invalid_money" and re.search("[.,]", text) else None
    return Cure.WORDS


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
        case Flaw.COVERED:
            return say(
                "The cell is merged with one on its left, so its own value is not known. "
                "Unmerge them, and fill in each."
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
