"""A batch over HTTP. It shares its worker with live tables, so it waits its turn and gives way."""

from collections.abc import Iterator
from contextlib import AbstractContextManager

from russian_poker.batches.answering import answer_rounds, reply_line, write_reply
from russian_poker.batches.reader import RoundText, read_rounds
from russian_poker.batches.summary import LogSummary
from russian_poker.documents.answers import Answer, Operation, RefusedRound, Reply
from russian_poker.documents.problems import TOO_LARGE, Problem
from russian_poker.engine import Engine
from russian_poker.i18n.message import say_count
from russian_poker.web.body import Body
from russian_poker.web.request_log import RequestRecord
from russian_poker.web.scheduling import TimeSlice

MAX_BATCH_BYTES = 16 * 1024 * 1024


class Batches:
    def __init__(self, engine: Engine, most_rounds: int) -> None:
        self._engine = engine
        self._most_rounds = most_rounds

    def answer(
        self,
        operation: Operation,
        lang: str,
        body: Body,
        record: RequestRecord,
        turn: AbstractContextManager[None],
    ) -> Iterator[bytes]:
        """Raises a `Problem` before the first line, or never."""

        def answer_in_turn() -> Iterator[bytes]:
            texts: list[RoundText] = []
            try:
                with turn:
                    texts += self._split(body)
                    with record.streaming(operation, len(texts)):
                        yield b""
                        yield from self._lines(operation, lang, texts, record)
            finally:
                texts.clear()  # One refusal's traceback would keep them all until a collection.

        lines = answer_in_turn()
        next(lines)  # From here on, closing the lines gives the turn back.
        return lines

    def _split(self, body: Body) -> Iterator[RoundText]:
        """All is read before any answer, since a batch that could lose rounds is refused whole."""
        time_slice = TimeSlice()
        for count, text in enumerate(read_rounds(body.read)):
            if count == self._most_rounds:
                detail = say_count(
                    "A batch can hold {count} round at most.",
                    "A batch can hold {count} rounds at most.",
                    count,
                )
                raise Problem(TOO_LARGE, detail)
            yield text
            time_slice.give_way_if_spent()

    def _lines(
        self, operation: Operation, lang: str, texts: list[RoundText], record: RequestRecord
    ) -> Iterator[bytes]:
        summary = LogSummary(operation)

        def write(reply: Reply) -> tuple[bytes, Answer | Problem]:
            line = reply_line(summary.rounds, reply, lang)
            summary.add_reply(reply)
            return line, reply.problem if isinstance(reply, RefusedRound) else reply

        def write_group(replies: list[Reply]) -> bytes:
            written = [write_reply(write, reply, texts[summary.rounds].line) for reply in replies]
            lines, answers = zip(*written, strict=True)
            record.note(*answers)
            return b"".join(lines)

        pause = TimeSlice().give_way_if_spent
        yield from map(write_group, answer_rounds(self._engine, operation, texts, pause=pause))
        yield summary.line()
