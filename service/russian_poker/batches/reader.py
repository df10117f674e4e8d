"""Cuts a batch into its rounds: one JSON array, or objects one after another.

This only finds where each round starts and ends. Reading one is the same work as for a single
request, and can be done in another process.
"""

import codecs
import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import msgspec

from russian_poker.documents.codec import MAX_ROUND_BYTES, parse
from russian_poker.documents.problems import MALFORMED, TOO_LARGE, Problem
from russian_poker.i18n.message import Message, say


class RoundText(NamedTuple):
    line: int
    text: str  # Of a round that is too large, enough to show that it is.
    broken: bool = False  # Not one JSON object, but all up to the next line that may start one.


# No encoder accepts a lone surrogate, so a bad byte is noticed in the one round that holds it.
codecs.register_error("mark_bad_byte", lambda error: ("\udcff", getattr(error, "end", 0)))

_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_LOOKAHEAD = MAX_ROUND_BYTES + 16  # A whole round, and the token after it.
# Files joined end to end keep their byte order marks.
_SPACE = re.compile(r"[\s\ufeff]+")
# Numbers stay as text here, so that nothing but broken syntax can stop the scan.
_scan = json.JSONDecoder(parse_float=str, parse_int=str).raw_decode
_check_syntax = msgspec.json.Decoder(msgspec.Raw).decode
_NEXT_ROUND = re.compile(r"[\r\n\0]\ufeff?\{|\0{16}")
_NULS = re.compile(r"\0+")
_STRUCTURE = re.compile(r'\\.|\n\{|["{}]', re.DOTALL)

_BROKEN_ENTRY = say(
    "Line {line}: The entry of the array that starts here is not JSON, "
    "so rounds could be lost unseen."
)
_BROKEN_ARRAY = say(
    'Line {line}: The array is broken: "," or "]" should come here, so rounds could be lost unseen.'
)
_AFTER_THE_ARRAY = say(
    "Line {line}: There is more text after the end of the array, so rounds could be lost unseen."
)
_BROKEN_SPAN = say(
    "Line {line}: More than 64 KiB from here on is not JSON, so rounds could be lost unseen."
)


def read_rounds(read: Callable[[int], bytes], encoding: str | None = None) -> Iterator[RoundText]:
    """Yields the text of each round. Raises a `Problem` if going on could lose rounds unseen."""
    buffer = _TextBuffer(read, encoding)
    if not buffer.peek():  # A failed export must not pass for a clean one.
        raise Problem(MALFORMED, say("The input is empty. A batch of no rounds is written []."))
    return _array(buffer) if buffer.peek() == "[" else _objects(buffer)


def read_document(round: RoundText) -> object:
    """Parses the text of a round. Raises a `Problem` if it is damaged, too large or not JSON."""
    if round.text == "\0":
        zeroed = say(
            "Line {line} has a run of NUL bytes, as a crash leaves where rounds were lost.",
            line=str(round.line),
        )
        raise Problem(MALFORMED, zeroed)
    try:
        size = len(round.text.encode())
    except UnicodeEncodeError as error:
        line = round.line + round.text.count("\n", 0, error.start)
        detail = say(
            "Line {line} has a byte that is not UTF-8. Save the file as UTF-8.", line=str(line)
        )
        raise Problem(MALFORMED, detail) from None
    if size > MAX_ROUND_BYTES:
        raise Problem(TOO_LARGE, say("A round can be 64 KiB at most."))
    return parse(round.text, round.line)


def in_groups(
    rounds: Iterable[RoundText], most_rounds: int, most_characters: int
) -> Iterator[list[RoundText]]:
    """Yields groups, each ended by the round that reaches a limit or by a failure to read."""
    group: list[RoundText] = []
    size, failure = 0, None
    try:
        for round in rounds:
            group.append(round)
            size += len(round.text)
            if len(group) == most_rounds or size >= most_characters:
                yield group
                group, size = [], 0
    except Exception as error:
        failure = error
    if group:
        yield group
    if failure:
        raise failure


def read_head(read: Callable[[int], bytes]) -> bytes:
    """Returns the first bytes, after the run of NULs that log rotation may leave there."""
    while (head := read(MAX_ROUND_BYTES)) and not head.strip(b"\0"):
        pass
    text = head.lstrip(b"\0")
    is_wide = len(head) - len(text) < 4 and b"\0" in text[:4]  # Then the NULs are its own.
    return head if is_wide else text


def encoding_of(head: bytes, named: str | None) -> str:
    """Returns the encoding. A byte order mark outranks `named`, which may suit another file."""
    return named if named and not head.startswith(_BYTE_ORDER_MARKS) else json.detect_encoding(head)


class _TextBuffer:
    """A bounded part of a stream of text, with the number of the line that it has reached.

    From `at` on, `text` holds more than any one round, or else all that is left.
    """

    def __init__(self, read: Callable[[int], bytes], encoding: str | None) -> None:
        head = read_head(read)
        self._read = read
        self._decoder = codecs.getincrementaldecoder(encoding_of(head, encoding))("mark_bad_byte")
        self.text = self._decoder.decode(head)
        self.at = 0
        self.line = 1
        self.ended = not head
        self.take(0)

    def take(self, end: int) -> str:
        taken = self.text[self.at : end]
        self.line += taken.count("\n")
        self.at = end
        while len(self.text) - self.at < _LOOKAHEAD and not self.ended:
            chunk = self._read(MAX_ROUND_BYTES)
            self.ended = not chunk
            self.text = self.text[self.at :] + self._decoder.decode(chunk, final=self.ended)
            self.at = 0
        return taken

    def peek(self) -> str:
        """Skips white space, and returns the next character or "" at the end."""
        self.skip(_SPACE)
        return self.text[self.at : self.at + 1]

    def skip(self, run: re.Pattern[str]) -> None:
        """Skips a run of characters, however long it is."""
        while found := run.match(self.text, self.at):
            self.take(found.end())


def _objects(buffer: _TextBuffer) -> Iterator[RoundText]:
    while start := buffer.peek():
        if start == "\0":
            yield from _runs_of_nuls(buffer)
        else:
            yield (start == "{" and _take_value(buffer)) or _take_broken(buffer)


def _array(buffer: _TextBuffer) -> Iterator[RoundText]:
    buffer.take(buffer.at + 1)
    yield from _runs_of_nuls(buffer)
    more = buffer.peek() != "]"
    while more:
        yield from _runs_of_nuls(buffer)
        round = _take_value(buffer)
        if round is None:
            raise _fatal_problem(buffer.line, _BROKEN_ENTRY)
        yield round
        yield from _runs_of_nuls(buffer)
        if more := buffer.peek() == ",":
            buffer.take(buffer.at + 1)
    if buffer.peek() != "]":
        raise _fatal_problem(buffer.line, _BROKEN_ARRAY)
    buffer.take(buffer.at + 1)
    yield from _runs_of_nuls(buffer)
    if buffer.peek():
        raise _fatal_problem(buffer.line, _AFTER_THE_ARRAY)


def _runs_of_nuls(buffer: _TextBuffer) -> Iterator[RoundText]:
    """Skips white space, and yields a round to refuse for each run of NULs among it."""
    while buffer.peek() == "\0":
        yield RoundText(buffer.line, "\0")
        buffer.skip(_NULS)


def _take_value(buffer: _TextBuffer) -> RoundText | None:
    """Takes the JSON value that starts here. If it is broken, takes nothing and returns None."""
    line = buffer.line
    try:
        end = _end_of_value(buffer.text, buffer.at)
    except RecursionError:
        return None
    except json.JSONDecodeError as error:
        reached = len(buffer.text) if error.msg.startswith("Unterminated") else error.pos
        if reached - buffer.at > MAX_ROUND_BYTES and buffer.peek() == "{":
            return _take_oversized(buffer)
        return None
    return RoundText(line, buffer.take(end))


def _end_of_value(text: str, start: int) -> int:
    """Returns the index just after the JSON value that begins at `start`."""
    # Most rounds have a line each, and checking a line costs a tenth of parsing it.
    line_end = max(text.find("\n", start, start + MAX_ROUND_BYTES), start)
    line = text[start:line_end].rstrip(",\r ")
    try:
        _check_syntax(line)
    except ValueError:
        return _scan(text, start)[1]
    return start + len(line)


def _take_oversized(buffer: _TextBuffer) -> RoundText:
    """Takes an object that is larger than the buffer, finding its end by counting braces."""
    round = RoundText(buffer.line, buffer.text[buffer.at : buffer.at + MAX_ROUND_BYTES + 1])
    depth, quoted = 0, False
    while buffer.at < len(buffer.text):
        passed = min(buffer.at + MAX_ROUND_BYTES, len(buffer.text))
        for token in _STRUCTURE.finditer(buffer.text, buffer.at):
            if token.start() >= passed:
                break
            passed = max(passed, token.end())
            if token[0] == '"':
                quoted = not quoted
            elif token[0] == "\n{":
                raise _fatal_problem(round.line, _BROKEN_SPAN)
            elif not quoted:
                depth += (token[0] == "{") - (token[0] == "}")
                if depth == 0:
                    buffer.take(token.end())
                    return round
        buffer.take(passed)
    raise _fatal_problem(round.line, _BROKEN_SPAN)


def _take_broken(buffer: _TextBuffer) -> RoundText:
    """Takes text that is not JSON, up to the next line that may start a round."""
    line = buffer.line
    resume = _NEXT_ROUND.search(buffer.text, buffer.at)
    text = buffer.take(resume.start() if resume else len(buffer.text))
    if len(text.encode(errors="replace")) > MAX_ROUND_BYTES:
        raise _fatal_problem(line, _BROKEN_SPAN)
    buffer.skip(_NULS)  # They are what cut this round short, and it is refused for them.
    return RoundText(line, text.rstrip(), broken=True)


def _fatal_problem(line: int, why: Message) -> Problem:
    return Problem(MALFORMED, why.with_values(line=str(line)))
