"""Many rounds, each answered by itself."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeAlias, TypeVar

from russian_poker.documents.answers import answer_document
from russian_poker.documents.codec import MAX_ROUND_BYTES, encode_line, parse
from russian_poker.documents.problems import MALFORMED, TOO_LARGE, Problem
from russian_poker.engine import Engine
from russian_poker.game.faults import count_of
from russian_poker.logs.reader import RoundText, in_groups
from russian_poker.results import Answer, Operation
from russian_poker.schemas.round import round_id_of

In = TypeVar("In")
Out = TypeVar("Out")

_ROUND_ID = re.compile(r'"round_id"\s*:\s*(?:"(?:[^"\\]|\\.){0,768}"|-?[0-9]{1,128}(?=\s*[,}]))')


class Refused(NamedTuple):
    line: int
    round_id: str | None
    problem: Problem


Entry: TypeAlias = Answer | Refused


def answer_rounds(
    engine: Engine, operation: Operation, pieces: Sequence[RoundText]
) -> Iterator[list[Entry]]:
    """The entries in order, a few at a time."""
    for group in in_groups(pieces, most_rounds=16, most_characters=16 * 1024):
        yield _answer_together(engine, operation, group)


def _answer_together(
    engine: Engine, operation: Operation, pieces: Sequence[RoundText]
) -> list[Entry]:
    # All take one step before any takes the next, so each step's code stays in the CPU's cache.
    documents = _each(_document, pieces)
    rounds = _each(engine.load, documents)
    answers = _each(lambda loaded: engine.answer(operation, loaded), rounds)
    return [
        _refused(piece, document, answer) if isinstance(answer, Problem) else answer
        for piece, document, answer in zip(pieces, documents, answers, strict=True)
    ]


def _each(step: Callable[[In], Out], rounds: Sequence[In | Problem]) -> list[Out | Problem]:
    """Takes the step for each round that is not yet refused."""
    results: list[Out | Problem] = []
    for round in rounds:
        try:
            results.append(round if isinstance(round, Problem) else step(round))
        except Problem as problem:
            results.append(problem)
    return results


def _refused(piece: RoundText, document: object, problem: Problem) -> Refused:
    if piece.broken:
        skipped = count_of(len(piece.text), "character", "characters")
        lines = count_of(piece.text.count("\n") + 1, "line", "lines")
        problem.detail += f" Skipped {skipped} on {lines}."
    readable = _salvage(piece.text) if document is problem else document
    return Refused(piece.line, round_id_of(readable), problem)


def _document(piece: RoundText) -> object:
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
