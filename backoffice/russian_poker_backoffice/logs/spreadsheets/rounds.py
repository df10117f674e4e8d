"""One round's rows into its document, and its faults back to their rows and columns."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from russian_poker.batches.reader import RoundText
from russian_poker.check.amounts import readings_of
from russian_poker.check.cells import BETS, BLANKS, read_box_number
from russian_poker.check.document import RowReader, in_rows, is_spare_payment
from russian_poker.check.fields import BOX_FIELDS, Kind
from russian_poker.check.marks import contradiction
from russian_poker.documents.answers import Document, RefusedRound, Reply, Settled
from russian_poker.documents.codec import encode
from russian_poker.documents.problems import INVALID, Problem, problem_of
from russian_poker.game.faults import Fault
from russian_poker.game.money import Amount, to_money
from russian_poker.game.ruleset import Rulebook
from russian_poker.i18n.message import Listed, Message, Quoted, say, say_count, sentences
from russian_poker.labels import as_label, is_date_or_time, read_name, read_round_id, usual_label
from russian_poker.moments import Moment, key_of, start_of
from russian_poker_backoffice.logs.notes import ReadingNotes, RowKind, RowNumber
from russian_poker_backoffice.logs.profile import Profile
from russian_poker_backoffice.logs.spreadsheets.currencies import marks_of_round
from russian_poker_backoffice.logs.spreadsheets.damage import fault_code, why_damaged
from russian_poker_backoffice.logs.spreadsheets.sheet import (
    BoxRow,
    Damage,
    Flaw,
    Heading,
    Layout,
    RoundRows,
    WrongTotal,
)

# MERGED soundness: What keeps some rows from making a round, before any rule of the game is aske

_MOST_NAMED = 8
_NOTHING = {*(word for word in BETS if not BETS[word]), *map(str.lower, BLANKS)}
_ROUNDED = re.compile(r"[0-9](?:[.,][0-9]+)?[Ee]\+[0-9]+")
_WAS_ROUNDED = say(
    "{text} is a long number that a spreadsheet has rounded, so different ones now look the same. "
    "Export the file again, and do not save it from a spreadsheet unless this column is text."
)


class Rows:
    """Speaks of a file's rows and columns as its reader sees them."""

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

    def faults_of(self, rows: Sequence[BoxRow], doubtful: Sequence[tuple[int, int]]) -> list[Fault]:
        """`rows` has no repeats. Damage comes alone, since it would explain anything else."""
        if damaged := [self._damaged(row, row.damage) for row in rows if row.damage]:
            return damaged
        if wrong := [self._wrong_total(row, row.wrong_total) for row in rows if row.wrong_total]:
            return wrong
        if doubtful:
            return [self._doubt(rows[0], doubtful)]
        return [*self._of_each(rows), *self._of_one_box(rows)]

    def _damaged(self, row: BoxRow, damage: Damage) -> Fault:
        detail = why_damaged(damage, self.number(row.place))
        return self.fault(fault_code(damage), row, "round_id", detail)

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
                if not is_spare_payment(name, row.box):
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
            elif "box" not in row.box and (field := _first_of_a_box(row)):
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


def _first_of_a_box(row: BoxRow) -> str | None:
    """A row of the round's own fields may have the others filled with zeros and names."""
    for field, text in row.box.items():
        is_nothing = text.lower() in _NOTHING or {*readings_of(text).values()} == {"0"}
        if not is_nothing and BOX_FIELDS[field].kind is not Kind.TEXT:
            return field
    return None


# MERGED rounds: One round's rows into its document, and its faults back to their rows and column

_decode = msgspec.json.Decoder(RoundRows).decode


class Placed(Struct, frozen=True):
    """A reply, and where its round stands in the file."""

    reply: Reply
    first: RowNumber
    boxes: dict[int, RowNumber] | None = None  # Where a report may need them.
    varying: Sequence[str] = ()  # The labels on which its rows disagree.
    moment: Moment | None = None


class _Reading:
    """What is learnt of a round's rows on the way in, and needed again on the way out."""

    def __init__(self, rows: list[BoxRow]) -> None:
        self.rows = rows
        self.boxes = [row for row in rows if "box" in row.box]
        self.document: Document = {}
        self.varying: list[str] = []
        self.is_unsound = False  # Then its faults already name their rows.


class SheetRounds:
    def __init__(self, layout: Layout, profile: Profile, rulebook: Rulebook) -> None:
        self.account = ReadingNotes()
        self._rows, self._has_marks = Rows(layout.headings), layout.has_marks
        self._profile, self._headings = profile, layout.headings
        self._reader = RowReader(rulebook, profile.decimal)
        self._readings: dict[RoundText, _Reading] = {}

    def read(self, text: RoundText) -> Document:
        round = _decode(text.text)
        reading = self._readings[text] = _Reading(self._without_repeats(round.rows))
        faults = self._rows.faults_of(reading.rows, round.doubtful)
        shared = self._shared(reading.rows, faults) if not faults else {}
        if shared and self._has_marks:
            faults += self._mixed_currencies(round.rows, shared)
        labels = self._labels(reading, faults) if not faults else {}
        if faults:
            reading.is_unsound = True
            raise problem_of(INVALID, faults)
        reading.document = self._reader.round_document(shared, [row.box for row in reading.boxes])
        reading.document["labels"] = labels
        return reading.document

    def _without_repeats(self, rows: list[BoxRow]) -> list[BoxRow]:
        if len({row.box.get("box") for row in rows}) == len(rows):
            return rows
        firsts: dict[bytes, BoxRow] = {}
        for row in rows:
            first = firsts.setdefault(encode([self._as_read(row), row.flaws, row.damage]), row)
            if first is not row:
                self.account.fates[RowKind.REPEAT] += 1
                number = self._rows.number
                self.account.repeats.append((number(row.place), number(first.place)))
        return [*firsts.values()]

    def _as_read(self, row: BoxRow) -> list[object]:
        """Returns what two spellings of one row have in common."""
        round = {name: text for name, text in row.round.items() if name != "round_id"}
        labels = {name: text for name, text in row.labels.items() if not is_date_or_time(name)}
        cells = [
            sorted((name, read_name(text)) for name, text in each.items())
            for each in (round, row.box, labels)
        ]
        return [cells, self._moment(row.labels, row)]

    def _shared(self, rows: Sequence[BoxRow], faults: list[Fault]) -> dict[str, str]:
        """The round's own fields, which any of its rows may give."""
        own, differing = _merged([row.round for row in rows])
        for field in differing:
            given = {row.round[field]: row for row in rows if field in row.round}
            meaning = read_round_id if field == "round_id" else partial(self._reader.meaning, field)
            if len({*map(meaning, given)}) > 1:
                detail = say(
                    "The rows disagree in the column {header}, "
                    "but it is the same for a whole round: {values}.",
                    header=Quoted(self._rows.header(given[own[field]], field)),
                    values=self._rows.values_of(given),
                )
                faults.append(self._rows.fault("rows_disagree", rows[0], field, detail))
        if overruled := own.keys() & self._profile.set:
            self.account.overruled.update(overruled)
        return {**self._profile.set, **own}

    def _mixed_currencies(self, rows: Sequence[BoxRow], shared: dict[str, str]) -> list[Fault]:
        mixed = contradiction(marks_of_round(rows, shared), shared.get("currency"))
        if not mixed:
            return []
        detail = say("Row {row}: {detail}", row=self._rows.number(rows[0].place), detail=mixed)
        return [self._rows.fault("mixed_currencies", rows[0], "currency", detail)]

    def _labels(self, reading: _Reading, faults: list[Fault]) -> dict[str, str]:
        rows = reading.rows
        labels, differing = _merged([row.labels for row in rows])
        if any(map(is_date_or_time, differing)):
            moments = [self._moment(row.labels, row) for row in rows]
            earliest = rows[moments.index(start_of(moments))].labels
            labels |= {name: earliest[name] for name in earliest if is_date_or_time(name)}
        for name in differing:
            given = {row.labels[name]: row for row in rows if name in row.labels}
            if self._agree(name, [*given.values()]):
                continue
            reading.varying.append(name)
            if name in self._profile.by:
                detail = say(
                    "The rows disagree in the column {header}, so --by cannot use it: {values}.",
                    header=Quoted(self._rows.header(given[labels[name]], name)),
                    values=self._rows.values_of(given),
                )
                faults.append(self._rows.fault("rows_disagree", rows[0], name, detail))
        return labels

    def _agree(self, label: str, rows: Sequence[BoxRow]) -> bool:
        if len({key_of(row.labels, (label,)) for row in rows}) == 1:
            return True
        if usual_label(label) != "date":
            return False
        first, *others = (self._moment(row.labels, row) for row in rows)
        return all(map(first.is_within_an_hour_of, others))

    def placed(self, text: RoundText, reply: Reply) -> Placed:
        """Counts the round's rows, and puts its faults at their cells."""
        reading = self._readings.pop(text)
        rows, number = reading.rows, self._rows.number
        first = number(rows[0].place)
        if isinstance(reply, RefusedRound):
            self.account.fates[RowKind.REFUSED] += len(rows)
            round_id = as_label(rows[0].round.get("round_id", "")) or None
            return Placed(RefusedRound(first.row, round_id, self._at_rows(reply, reading)), first)
        self.account.fates[RowKind.ROUND] += len(rows)
        if isinstance(reply, Settled):
            return Placed(reply, first)
        if reply.violations:
            reply = replace(reply, violations=self._at_cells(reply.violations, reading))
        boxes = zip(reply.round.boxes, reading.boxes, strict=True)
        places = {box.number: number(row.place) for box, row in boxes}
        moment = self._moment(reply.round.labels, rows[0])
        return Placed(reply, first, places, reading.varying, moment)

    def _moment(self, labels: Mapping[str, str], row: BoxRow) -> Moment:
        return self._profile.moment_of(labels, self._headings[row.heading].labels)

    def _at_rows(self, refused: RefusedRound, reading: _Reading) -> Problem:
        problem = refused.problem
        if reading.is_unsound or not problem.errors:
            return problem
        return problem_of(problem.kind, self._at_cells(problem.errors, reading))

    def _at_cells(self, faults: Iterable[Fault], reading: _Reading) -> list[Fault]:
        return [self._at_cell(fault, reading) for fault in faults]

    def _at_cell(self, fault: Fault, reading: _Reading) -> Fault:
        box, field, detail = in_rows(fault, reading.document)
        filled = [row for row in reading.rows if field in row.round]
        row = (filled or reading.rows)[0] if box is None else reading.boxes[box]
        if field in self._profile.set and not filled:
            detail = say("--set {field}: {detail}", field=field, detail=detail)
        else:
            detail = self._rows.at_cell(row, field, detail)
        return replace(fault, path=(self._rows.header(row, field) or field,), detail=detail)


def _merged(rows: Sequence[dict[str, str]]) -> tuple[dict[str, str], list[str]]:
    """The first value that is given for each name, and the names that are also given another."""
    merged, differing = dict(rows[0]), []
    for cells in rows[1:]:
        if cells != merged:
            differing += [
                name for name, text in cells.items() if merged.setdefault(name, text) != text
            ]
    return merged, differing and sorted({*differing})
