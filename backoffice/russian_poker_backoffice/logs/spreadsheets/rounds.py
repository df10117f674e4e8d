"""Turns a round's rows into its document, and points its faults at their rows and columns."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from russian_poker.batches.reader import RoundText
from russian_poker.documents.answers import Document, RefusedRound, Reply, Settled
from russian_poker.documents.codec import encode
from russian_poker.documents.problems import INVALID, Problem, problem_of
from russian_poker.game.faults import Fault
from russian_poker.game.ruleset import Rulebook
from russian_poker.i18n.message import Quoted, say
from russian_poker.labels import is_date_or_time, label_for, read_name, read_round_id, usual_label
from russian_poker.moments import Moment, key_of
from russian_poker.rows.amounts import currency_conflict
from russian_poker.rows.fields import Cells
from russian_poker.rows.reader import RowReader, row_fault_of
from russian_poker_backoffice.logs.notes import ReadingNotes, RowKind, RowNumber
from russian_poker_backoffice.logs.profile import Profile
from russian_poker_backoffice.logs.refusals import Cure
from russian_poker_backoffice.logs.spreadsheets.currencies import marks_of_round
from russian_poker_backoffice.logs.spreadsheets.faults import RowFaults
from russian_poker_backoffice.logs.spreadsheets.sheet import BoxRow, Layout, RoundRows
from russian_poker_backoffice.logs.supplied import SuppliedFields
from russian_poker_backoffice.names import as_label
from russian_poker_backoffice.times import are_within_an_hour, start_of


class PlacedReply(Struct, frozen=True):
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
        self.supplied: Cells = {}
        self.has_row_faults = False  # Then its faults already name their rows.


class SheetRounds:
    """Gives a worker each round's document, by `read`, and takes its reply, by `placed`."""

    def __init__(self, layout: Layout, profile: Profile, rulebook: Rulebook) -> None:
        self.reading_notes = ReadingNotes()
        self._faults, self._has_marks = RowFaults(layout.headings), layout.has_marks
        self._profile, self._headings = profile, layout.headings
        self._reader = RowReader(rulebook, profile.decimal)
        self._supplied = SuppliedFields(profile, self.reading_notes)
        self._readings: dict[RoundText, _Reading] = {}

    def read(self, text: RoundText) -> Document:
        round = RoundRows.of(text)
        reading = self._readings[text] = _Reading(self._without_repeats(round.rows))
        faults = self._faults.of_round(reading.rows, round.doubtful)
        own = self._shared(reading.rows, faults) if not faults else {}
        labels = self._labels(reading, faults) if not faults else {}
        shared = self._with_supplied(own, labels, reading, faults) if not faults else {}
        if shared and self._has_marks:
            faults += self._mixed_currencies(round.rows, shared)
        if faults:
            reading.has_row_faults = True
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
                self.reading_notes.row_counts[RowKind.REPEAT] += 1
                number = self._faults.number
                self.reading_notes.repeats.append((number(row.place), number(first.place)))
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
        """Returns the round's own fields, which any of its rows may give."""
        own, differing = _merged([row.round for row in rows])
        for field in differing:
            given = {row.round[field]: row for row in rows if field in row.round}
            meaning = read_round_id if field == "round_id" else partial(self._reader.meaning, field)
            if len({*map(meaning, given)}) > 1:
                detail = say(
                    "The rows disagree in the column {header}, "
                    "but it is the same for a whole round: {values}.",
                    header=Quoted(self._faults.header(given[own[field]], field)),
                    values=self._faults.values_of(given),
                )
                faults.append(self._faults.fault("rows_disagree", rows[0], field, detail))
        return own

    def _with_supplied(
        self, own: dict[str, str], labels: Cells, reading: _Reading, faults: list[Fault]
    ) -> dict[str, str]:
        try:
            reading.supplied = self._supplied.to_round(labels)
        except Problem as problem:
            fault, row = problem.errors[0], reading.rows[0]
            label = label_for(str(fault.path[-1]), [*self._headings[row.heading].labels]) or ""
            faults.append(self._faults.at_cell(fault, row, label))
        if not reading.supplied:
            return own
        self.reading_notes.overruled.update(own.keys() & reading.supplied)
        return {**reading.supplied, **own}

    def _mixed_currencies(self, rows: Sequence[BoxRow], shared: dict[str, str]) -> list[Fault]:
        mixed = currency_conflict(marks_of_round(rows, shared), shared.get("currency"))
        if not mixed:
            return []
        detail = say("Row {row}: {detail}", row=self._faults.number(rows[0].place), detail=mixed)
        return [self._faults.fault("mixed_currencies", rows[0], "currency", detail)]

    def _labels(self, reading: _Reading, faults: list[Fault]) -> dict[str, str]:
        rows = reading.rows
        labels, differing = _merged([row.labels for row in rows])
        if differing and any(map(is_date_or_time, differing)):
            moments = [self._moment(row.labels, row) for row in rows]
            earliest = rows[moments.index(start_of(moments))].labels
            labels |= {name: earliest[name] for name in earliest if is_date_or_time(name)}
        for name in differing:
            given = {row.labels[name]: row for row in rows if name in row.labels}
            if self._agree(name, [*given.values()]):
                continue
            reading.varying.append(name)
            gives_values = any(label_for(key, [name]) for key in self._profile.when)
            if gives_values or name in self._profile.by:
                detail = say(
                    "The rows disagree in the column {header}, so it cannot be used to compare "
                    "rounds or to give them values: {values}.",
                    header=Quoted(self._faults.header(given[labels[name]], name)),
                    values=self._faults.values_of(given),
                )
                fault = self._faults.fault("rows_disagree", rows[0], name, detail, Cure.LABEL)
                faults.append(fault)
        return labels

    def _agree(self, label: str, rows: Sequence[BoxRow]) -> bool:
        if len({key_of(row.labels, (label,)) for row in rows}) == 1:
            return True
        if usual_label(label) != "date":
            return False
        first, *others = (self._moment(row.labels, row) for row in rows)
        return all(are_within_an_hour(first, other) for other in others)

    def placed(self, text: RoundText, reply: Reply) -> PlacedReply:
        """Counts the round's rows, and puts its faults at their cells."""
        reading = self._readings.pop(text)
        rows, number = reading.rows, self._faults.number
        first = number(rows[0].place)
        if isinstance(reply, RefusedRound):
            self.reading_notes.row_counts[RowKind.REFUSED] += len(rows)
            round_id = as_label(rows[0].round.get("round_id", "")) or None
            problem = reply.problem
            if problem.errors and not reading.has_row_faults:
                problem = problem_of(problem.kind, self._at_cells(problem.errors, reading))
            return PlacedReply(RefusedRound(first.row, round_id, problem), first)
        self.reading_notes.row_counts[RowKind.ROUND] += len(rows)
        if isinstance(reply, Settled):
            return PlacedReply(reply, first)
        if reply.violations:
            reply = replace(reply, violations=self._at_cells(reply.violations, reading))
        boxes = zip(reply.round.boxes, reading.boxes, strict=True)
        places = {box.number: number(row.place) for box, row in boxes}
        moment = self._moment(reply.round.labels, rows[0])
        return PlacedReply(reply, first, places, reading.varying, moment)

    def _moment(self, labels: Mapping[str, str], row: BoxRow) -> Moment:
        return self._profile.moment_of(labels, self._headings[row.heading].labels)

    def _at_cells(self, faults: Iterable[Fault], reading: _Reading) -> list[Fault]:
        return [self._at_cell(fault, reading) for fault in faults]

    def _at_cell(self, fault: Fault, reading: _Reading) -> Fault:
        box, field, detail = row_fault_of(fault, reading.document)
        filled = [row for row in reading.rows if field in row.round]
        row = (filled or reading.rows)[0] if box is None else reading.boxes[box]
        fault = replace(fault, detail=detail)
        if field in reading.supplied and not filled:
            return self._faults.in_supplied(fault, row, field)
        return self._faults.at_cell(fault, row, field)


def _merged(rows: Sequence[dict[str, str]]) -> tuple[dict[str, str], list[str]]:
    """Returns the first value given for each name, and the names that are also given another."""
    merged, differing = dict(rows[0]), []
    for cells in rows[1:]:
        if cells != merged:
            differing += [
                name for name, text in cells.items() if merged.setdefault(name, text) != text
            ]
    return merged, differing and sorted({*differing})
