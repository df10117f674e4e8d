"""Answers many rounds, so that one that is refused or meets a bug costs no other its answer.

Rounds are answered in small groups, and the whole group takes each step (parse, load, review,
answer) before any round takes the next. That keeps the step's code in the processor's cache:
taking one round at a time through all the steps costs about 1.5 times as much processor time.
"""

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
    """Yields the replies in order, by group. `pause` is called after each step of each round."""
    for group in in_groups(texts, most_rounds=24, most_characters=64 * 1024):
        yield _answer_group(engine, operation, group, read, pause)


def write_reply(write: Callable[[Reply], Out], reply: Reply, line: int) -> Out:
    """Returns `write(reply)`. If that meets a bug, it writes the round as failed instead."""
    try:
        return write(reply)
    except Exception:
        round_id = reply.round_id if isinstance(reply, RefusedRound) else reply.round.round_id
        return write(RefusedRound(line, round_id, _internal_error()))


def reply_line(index: int, reply: Reply, lang: str = ENGLISH, **place: str) -> bytes:
    """Returns a reply as a line of JSON. `place` adds members, such as `file`, to a refusal."""
    if isinstance(reply, RefusedRound):
        line, round_id, problem = reply
        rest = {**place, "line": line, "round_id": round_id, "error": problem.document(lang)}
        return encode_line({"index": index, **rest})
    return encode_line({"index": index, "result": answer_document(reply, lang)})


def collect_garbage_rarely() -> None:
    """Makes collections rare, since a group makes thousands of objects and hardly any cycles."""
    gc.freeze()  # What is loaded by now is never freed, so it need not be scanned.
    gc.set_threshold(20_000)


def _answer_group(
    engine: Engine,
    operation: Operation,
    group: Sequence[RoundText],
    read: Callable[[RoundText], object],
    pause: Callable[[], None],
) -> list[Reply]:
    documents = _each(read, group, pause)
    rounds = _each(engine.load, documents, pause)
    reviews = _each(engine.review, rounds, pause)
    answers = _each(partial(engine.answer, operation), reviews, pause)
    return [
        _refused(text, document, answer) if isinstance(answer, Problem) else answer
        for text, document, answer in zip(group, documents, answers, strict=True)
    ]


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
            results.append(_internal_error())
        pause()
    return results


def _internal_error() -> Problem:
    """Logs the exception that is being handled, and returns the problem to give its round."""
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
    readable = _id_only(round.text) if document is problem else document
    return RefusedRound(round.line, round_id_of(readable), problem)


def _id_only(text: str) -> object:
    """Returns a document with only the id, if one can be found in a round that is not JSON."""
    if member := _ROUND_ID.search(text):
        with suppress(Problem):
            return parse(f"{{{member[0]}}}")
    return None
