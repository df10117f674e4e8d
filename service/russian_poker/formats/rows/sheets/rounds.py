"""One round's rows into its document, and its faults back to their rows and columns."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import TypeAlias

from msgspec.structs import replace

from russian_poker.formats.documents.answers import Document
from russian_poker.formats.documents.problems import INVALID, Problem, problem_of
from russian_poker.formats.logs.options import LogOptions, as_label
from russian_poker.formats.logs.reader import RoundText
from russian_poker.formats.results import RefusedRound, Reply, Settled
from russian_poker.formats.rows.cells import BLANK_PAYMENTS, BLANKS
from russian_poker.formats.rows.document import RowReader
from russian_poker.formats.rows.names import PAYMENTS, ROUND_FIELDS
from russian_poker.formats.rows.places import in_rows
from russian_poker.formats.rows.sheets.grouping import read_rows
from russian_poker.formats.rows.sheets.layout import Layout
from russian_poker.game.audit.verdicts import Verdict
from russian_poker.game.faults import Fault
from russian_poker.game.ruleset import Rulebook
from russian_poker.words.text import quote

Rows: TypeAlias = Mapping[tuple[str, ...], int]  # Each distinct row, with its number.


class _RowsRefused(Problem):
    """Rows that make no round. Its fault already names them."""

    @classmethod
    def of(cls, code: str, header: str, detail: str) -> "_RowsRefused":
        return cls(INVALID, detail, [Fault(code, (header,), detail)])


class SheetRounds:
    def __init__(self, layout: Layout, options: LogOptions, rulebook: Rulebook) -> None:
        self._layout, self._options = layout, options
        self._reader = RowReader(rulebook, options.decimal)
        fields = layout.fields.items()
        self._round_columns = [(field, at) for field, at in fields if field in ROUND_FIELDS]
        self._box_columns = [
            (field, at, BLANK_PAYMENTS if field in PAYMENTS else BLANKS)
            for field, at in fields
            if field not in ROUND_FIELDS
        ]

    def read(self, round: RoundText) -> Document:
        rows, strays = _rows_of(round)
        self._check(rows, strays)
        columns = [*zip(*rows, strict=False)]
        shared = {**self._options.supplied}
        for field, at in self._round_columns:
            if given := {*columns[at]} - BLANKS:
                if (
                    len(given) > 1
                    and len({self._reader.meaning(field, each) for each in given}) > 1
                ):
                    raise self._disagreement(rows, at, "but it is the same for a whole round")
                shared[field] = min(given)
        boxes = [
            {field: cells[at] for field, at, blanks in self._box_columns if cells[at] not in blanks}
            for cells in rows
        ]
        document = self._reader.round_document(shared, boxes)
        labels = document["labels"] = {}
        for label, at in self._layout.labels.items():
            if len(given := {*columns[at]} - BLANKS) == 1:
                labels[label] = as_label(*given)
            elif given and label in self._options.by:
                raise self._disagreement(rows, at, "so --by cannot use it")
        return document

    def _check(self, rows: Rows, strays: Sequence[int]) -> None:
        headers, fields = self._layout.headers, self._layout.fields
        if strays:
            detail = (
                f"{_numbered(strays)} could belong to more than one round with this id. "
                "Give the dealer's cards on every row."
            )
            raise _RowsRefused.of("ambiguous_row", headers[fields["dealer_cards"]], detail)
        for cells, number in rows.items():
            if len(cells) > len(headers) and any(cells[len(headers) - (not headers[-1]) :]):
                detail = f"Row {number} has more cells than the header, so they may have shifted."
                raise _RowsRefused.of("too_many_cells", headers[-1], detail)
            if cells[fields["round_id"]] in BLANKS:
                detail = f"Row {number} has a box or cards, and so needs its own round_id."
                raise _RowsRefused.of("missing_field", headers[fields["round_id"]], detail)

    def _disagreement(self, rows: Rows, at: int, why: str) -> Problem:
        header = self._layout.headers[at]
        given = {cells[at]: number for cells, number in rows.items() if cells[at] not in BLANKS}
        values = ", ".join(f"row {given[text]} has {quote(text)}" for text in islice(given, 8))
        detail = f"The rows disagree in the column {quote(header)}, {why}: {values}."
        return _RowsRefused.of("rows_disagree", header, detail)

    def in_sheet(self, round: RoundText, reply: Reply) -> tuple[Reply, dict[int, int] | None]:
        """The reply with its faults at their cells, and the row of each box if one is at issue."""
        if isinstance(reply, RefusedRound):
            return self._refused(round, reply.problem), None
        if isinstance(reply, Settled) or reply.audit.verdict is Verdict.CORRECT:
            return reply, None
        numbers = zip(reply.round.boxes, _rows_of(round)[0].values(), strict=True)
        violations = self._at_cells(round, reply.violations) if reply.violations else []
        return replace(reply, violations=violations), {box.number: row for box, row in numbers}

    def _refused(self, round: RoundText, problem: Problem) -> RefusedRound:
        if problem.errors and not isinstance(problem, _RowsRefused):
            problem = problem_of(problem.kind, self._at_cells(round, problem.errors))
        round_id = next(iter(_rows_of(round)[0]))[self._layout.fields["round_id"]]
        return RefusedRound(round.line, as_label(round_id) or None, problem)

    def _at_cells(self, round: RoundText, faults: Iterable[Fault]) -> list[Fault]:
        rows, document = _rows_of(round)[0], {}
        with suppress(Problem):
            document = self.read(round)
        return [self._at_cell(fault, document, rows) for fault in faults]

    def _at_cell(self, fault: Fault, document: Document, rows: Rows) -> Fault:
        box, field, detail = in_rows(fault, document)
        at = self._layout.fields.get(field)
        header = field if at is None else self._layout.headers[at]
        numbers = [*rows.values()]
        filled = [rows[cells] for cells in rows if at is not None and cells[at] not in BLANKS]
        number = (filled or numbers)[0] if box is None else numbers[box]
        if field in self._options.supplied and not filled:
            place = f"--set {field}"
        elif at is None:
            place = f"Row {number}, which has no column for {field} (see --column)"
        else:
            place = f"Row {number}, column {quote(header)}"
        return replace(fault, path=(header,), detail=f"{place}: {detail}")


def _rows_of(round: RoundText) -> tuple[Rows, Sequence[int]]:
    numbered, strays = read_rows(round.text)
    rows: dict[tuple[str, ...], int] = {}
    for number, cells in sorted(numbered):
        rows.setdefault(tuple(map(str.strip, cells)), number)
    return rows, strays


def _numbered(rows: Sequence[int]) -> str:
    return f"{'Row' if len(rows) == 1 else 'Rows'} {', '.join(map(str, rows))}"
