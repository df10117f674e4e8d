"""A batch over HTTP. It shares its worker with live tables, so it gives way every few rounds."""

from collections.abc import Iterator, Sequence
from io import BytesIO

from russian_poker.audit.summary import brief_of
from russian_poker.documents.problems import TOO_LARGE, Problem
from russian_poker.engine import Engine
from russian_poker.logs.batches import Refused, answer_rounds, entry_line
from russian_poker.logs.reader import RoundText, read_rounds
from russian_poker.logs.summary import BatchSummary
from russian_poker.results import Audited, Operation
from russian_poker.web import metrics
from russian_poker.web.turns import give_way
from russian_poker.web.visit import Visit

MAX_BATCH_BYTES = 16 * 1024 * 1024


def split_batch(body: bytes, most_rounds: int) -> list[RoundText]:
    """All of it before any answer, since a batch that could lose rounds is refused whole."""
    stream = BytesIO(body)

    def read(size: int) -> bytes:
        give_way()
        return stream.read(size)

    pieces: list[RoundText] = []
    for piece in read_rounds(read):
        if len(pieces) == most_rounds:
            raise Problem(TOO_LARGE, f"A batch can hold {most_rounds} rounds at most.")
        pieces.append(piece)
        if piece.broken:  # Fault where one ends can take a scan of the whole window.
            give_way()
    return pieces


def answer_batch(
    engine: Engine, operation: Operation, pieces: Sequence[RoundText], visit: Visit
) -> Iterator[bytes]:
    summary = BatchSummary(operation)
    for entries in answer_rounds(engine, operation, pieces):
        first = summary.rounds
        answers = [entry.problem if isinstance(entry, Refused) else entry for entry in entries]
        metrics.count_rounds(operation, answers)
        for answer in answers:
            if isinstance(answer, Problem):
                visit.note_problem(answer)
            brief = brief_of(answer.audit, answer.digest) if isinstance(answer, Audited) else None
            summary.add(isinstance(answer, Problem), brief)
        yield b"".join([entry_line(index, entry) for index, entry in enumerate(entries, first)])
        give_way()
    yield summary.line()
