"""Answers a batch of rounds as a stream of lines, without holding up live tables."""

from collections.abc import Iterator
from contextlib import AbstractContextManager

from russian_poker.batches.answering import answer_rounds, reply_line, write_reply
from russian_poker.batches.reader import RoundText, read_rounds
from russian_poker.batches.summary import BatchSummary
from russian_poker.documents.answers import Answer, Operation, RefusedRound, Reply
from russian_poker.documents.problems import TOO_LARGE, Problem
from russian_poker.engine import Engine
from russian_poker.i18n.message import say_count
from russian_poker.web.body import Body
from russian_poker.web.request_log import RequestRecord
from russian_poker.web.scheduling import TimeSlice

MAX_BATCH_BYTES = 16 * 1024 * 1024


class Batches:
    def __init__(self, engine: Engine, max_rounds: int) -> None:
        self._engine = engine
        self._max_rounds = max_rounds

    def answer(
        self,
        operation: Operation,
        lang: str,
        body: Body,
        record: RequestRecord,
        slot: AbstractContextManager[None],
    ) -> Iterator[bytes]:
        """Waits for `slot`, reads the body, and returns the answer's lines as they are made.

        Any `Problem` is raised here, while the response can still have its status.
        """

        def generate_lines() -> Iterator[bytes]:
            texts: list[RoundText] = []
            try:
                with slot:
                    texts += self._split(body)
                    with record.streaming(operation, len(texts)):
                        yield b""
                        yield from self._lines(operation, lang, texts, record)
            finally:
                texts.clear()  # One refusal's traceback would keep them all until a collection.

        lines = generate_lines()
        next(lines)  # As far as the empty line. From here on, closing the lines frees the slot.
        return lines

    def _split(self, body: Body) -> Iterator[RoundText]:
        """Yields each round's text. A batch that could lose rounds is refused whole."""
        time_slice = TimeSlice()
        for count, text in enumerate(read_rounds(body.read)):
            if count == self._max_rounds:
                detail = say_count(
                    "A batch can hold {count} round at most.",
                    "A batch can hold {count} rounds at most.",
                    count,
                )
                raise Problem(TOO_LARGE, detail)
            yield text
            time_slice.pause_if_spent()

    def _lines(
        self, operation: Operation, lang: str, texts: list[RoundText], record: RequestRecord
    ) -> Iterator[bytes]:
        summary = BatchSummary(operation)

        def write(reply: Reply) -> tuple[bytes, Answer | Problem]:
            line = reply_line(summary.rounds, reply, lang)
            summary.add_reply(reply)
            return line, reply.problem if isinstance(reply, RefusedRound) else reply

        def write_group(replies: list[Reply]) -> bytes:
            written = [write_reply(write, reply, texts[summary.rounds].line) for reply in replies]
            lines, answers = zip(*written, strict=True)
            record.add_answers(*answers)
            return b"".join(lines)

        pause = TimeSlice().pause_if_spent
        yield from map(write_group, answer_rounds(self._engine, operation, texts, pause=pause))
        yield summary.line()
