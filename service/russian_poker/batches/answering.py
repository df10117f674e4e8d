"""Many rounds, each answered by itself."""

import gc
import logging
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

from russian_poker.batches.reader import RoundText, in_groups, read_document
from russian_poker.documents.answers import Operation, RefusedRound, Reply, answer_document
from russian_poker.documents.codec import encode_line, parse
from russian_poker.documents.problems import INTERNAL, Problem
from russian_poker.engine import Engine
from russian_poker.i18n.formatter import ENGLISH
from russian_poker.i18n.message import say, say_count, sentences
from russian_poker.schemas.round import round_id_of

# MERGED batches: Many rounds, each answered by itself.

In = TypeVar("In")
Out = TypeVar("Out")

_ROUND_ID = re.compile(r'"round_id"\s*:\s*(?:"(?:[^"\\]|\\.){0,768}"|-?[0-9]{1,128}(?=\s*[,}]))')


def answer_rounds(
    engine: Engine,
    operation: Operation,
    texts: Sequence[RoundText],
    read: Callable[[RoundText], object] = read_document,
    pause: Callable[[], None] = lambda: None,
) -> Iterator[list[Reply]]:
    """The replies in order, a few at a time. `pause` is called after each step of each round."""
    for group in in_groups(texts, most_rounds=24, most_characters=64 * 1024):
        yield _answer_group(engine, operation, group, read, pause)


def _answer_group(
    engine: Engine,
    operation: Operation,
    group: Sequence[RoundText],
    read: Callable[[RoundText], object],
    pause: Callable[[], None],
) -> list[Reply]:
    """All take one step before any takes the next, so each step's code stays in the CPU's cache."""
    documents = _each(read, group, pause)
    rounds = _each(engine.load, documents, pause)
    reviews = _each(engine.review, rounds, pause)
    answers = _each(partial(engine.answer, operation), reviews, pause)
    return [
        _refused(text, document, answer) if isinstance(answer, Problem) else answer
        for text, document, answer in zip(group, documents, answers, strict=True)
    ]


def write_reply(write: Callable[[Reply], Out], reply: Reply, line: int) -> Out:
    """What `write` makes of the reply or, should that fail, of the round's failure."""
    try:
        return write(reply)
    except Exception:
        round_id = reply.round_id if isinstance(reply, RefusedRound) else reply.round.round_id
        return write(RefusedRound(line, round_id, _failure()))


def _each(
    step: Callable[[In], Out], rounds: Sequence[In | Problem], pause: Callable[[], None]
) -> list[Out | Problem]:
    """Takes the step for each round that is not yet refused."""
    results: list[Out | Problem] = []
    for round in rounds:
        try:
            results.append(round if isinstance(round, Problem) else step(round))
        except Problem as problem:
            results.append(problem)
        except Exception:
            results.append(_failure())
        pause()
    return results


def _failure() -> Problem:
    """A bug of ours costs only the round that meets it."""
    logging.getLogger(__name__).exception("A round could not be answered.")
    return Problem(INTERNAL, say("This round was not settled. Please report this."))


def _refused(round: RoundText, document: object, problem: Problem) -> RefusedRound:
    if round.broken:
        characters = say_count("{count} character", "{count} characters", len(round.text))
        skipped = say_count(
            "Skipped {characters} on {count} line.",
            "Skipped {characters} on {count} lines.",
            round.text.count("\n") + 1,
            characters=characters,
        )
        problem.detail = sentences(problem.detail, skipped)
    readable = _salvage(round.text) if document is problem else document
    return RefusedRound(round.line, round_id_of(readable), problem)


def _salvage(text: str) -> object:
    """The id of a round that is not JSON is still worth reporting."""
    if member := _ROUND_ID.search(text):
        with suppress(Problem):
            return parse(f"{{{member[0]}}}")
    return None


def reply_line(index: int, reply: Reply, lang: str = ENGLISH, **place: str) -> bytes:
    if isinstance(reply, RefusedRound):
        line, round_id, problem = reply
        rest = {**place, "line": line, "round_id": round_id, "error": problem.document(lang)}
        return encode_line({"index": index, **rest})
    return encode_line({"index": index, "result": answer_document(reply, lang)})


# MERGED garbage: How often a process that answers many rounds collects its garbage.


def collect_garbage_rarely() -> None:
    """A group of rounds makes thousands of objects, and few that only the collector could free."""
    gc.freeze()  # What is loaded by now lives for good.
    gc.set_threshold(20_000)
