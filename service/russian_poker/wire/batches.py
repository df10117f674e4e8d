"""Many rounds, each answered by itself, and the summary that shows the answer is whole."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

from russian_poker.audit.summary import Brief, Summary
from russian_poker.audit.verdicts import Verdict
from russian_poker.game.legality.findings import count_of
from russian_poker.game.money import format_money
from russian_poker.wire.answers import Document, answer_document
from russian_poker.wire.codec import MAX_ROUND_BYTES, encode_line, parse
from russian_poker.wire.desk import Answer, Desk, OperationName, Step, round_id_of
from russian_poker.wire.problems import MALFORMED, TOO_LARGE, Problem
from russian_poker.wire.reader import Piece, in_groups

_ROUND_ID = re.compile(r'"round_id"\s*:\s*(?:"(?:[^"\\]|\\.){0,768}"|-?[0-9]{1,128}(?=\s*[,}]))')


class Refused(NamedTuple):
    line: int
    round_id: str | None
    problem: Problem


Entry: TypeAlias = Answer | Refused


def answer_pieces(
    desk: Desk, operation: OperationName, pieces: Sequence[Piece]
) -> Iterator[list[Entry]]:
    """The entries in order, a few at a time."""
    for group in in_groups(pieces, most_rounds=16, most_characters=16 * 1024):
        yield _answer_together(desk, operation, group)


def _answer_together(desk: Desk, operation: OperationName, pieces: Sequence[Piece]) -> list[Entry]:
    # All take one step before any takes the next, so each step's code stays in the CPU's cache.
    work = documents = [_attempt(_document, piece) for piece in pieces]
    for step in desk.steps(operation):
        work = [each if isinstance(each, Problem) else _attempt(step, each) for each in work]
    return [
        _refused(piece, document, answer) if isinstance(answer, Problem) else answer
        for piece, document, answer in zip(pieces, documents, work, strict=True)
    ]


def _attempt(step: Step, work: object) -> Any:
    try:
        return step(work)
    except Problem as problem:
        return problem


def _refused(piece: Piece, document: object, problem: Problem) -> Refused:
    if piece.broken:
        skipped = count_of(len(piece.text), "character", "characters")
        lines = count_of(piece.text.count("\n") + 1, "line", "lines")
        problem.detail += f" Skipped {skipped} on {lines}."
    readable = _salvage(piece.text) if document is problem else document
    return Refused(piece.line, round_id_of(readable), problem)


def _document(piece: Piece) -> object:
    try:
        size = len(piece.text.encode())
    except UnicodeEncodeError as error:
        line = piece.line + piece.text.count("\n", 0, error.start)
        detail = f"Line {line} has a byte that is not UTF-8. Save the file as UTF-8."
        raise Problem(MALFORMED, detail) from None
    if size > MAX_ROUND_BYTES:
        raise Problem(TOO_LARGE, "A round can be 64 KiB at most.")
    return parse(piece.text, piece.line)


def _salvage(text: str) -> object:
    """The id of a round that is not JSON is still worth reporting."""
    if member := _ROUND_ID.search(text):
        with suppress(Problem):
            return parse(f"{{{member[0]}}}")
    return None


def entry_line(index: int, entry: Entry, **place: str) -> bytes:
    if isinstance(entry, Refused):
        line, round_id, problem = entry
        rest = {**place, "line": line, "round_id": round_id, "error": problem.document()}
        return encode_line({"index": index, **rest})
    return encode_line({"index": index, "result": answer_document(entry)})


class BatchSummary:
    def __init__(self, operation: OperationName) -> None:
        self.auditing = operation == "audit"
        self.rounds = 0
        self.errors = 0
        self.audits = Summary()

    def add(self, refused: bool, brief: Brief | None) -> bool:
        """Counts a round. Returns False if it is a repeat of one already audited."""
        self.rounds += 1
        self.errors += refused
        return brief is None or self.audits.add(brief)

    def line(self) -> bytes:
        summary = {"rounds": self.rounds, "errors": self.errors}
        return encode_line({"summary": summary | (self._audited() if self.auditing else {})})

    def _audited(self) -> Document:
        audits = self.audits
        causes: Counter[str] = Counter()
        for (_, cause), tally in audits.by_cause.items():
            causes[cause] += tally.boxes
        return {
            "repeats": audits.repeats,
            **{verdict: audits.verdicts[verdict] for verdict in Verdict},
            "causes": dict(causes.most_common()),
            "stakes_unchecked": audits.stakes_unchecked,
            "currencies": [
                {
                    "currency": currency,
                    "underpaid": format_money(tally.underpaid),
                    "overpaid": format_money(tally.overpaid),
                }
                for currency, tally in audits.by_currency.items()
            ],
        }
