"""A spreadsheet's lines of text."""

import io
import re
from collections.abc import Iterable, Iterator
from functools import partial

from russian_poker.formats.documents.problems import MALFORMED, TOO_LARGE, Problem
from russian_poker.formats.logs.files import Content
from russian_poker.formats.logs.window import encoding_of
from russian_poker.words.message import Message, say

_LONGEST_LINE = 128 * 1024  # No cell can then pass the limit of Python's own reader.
_NULS = re.compile("\\0+")
_WIDE_LETTERS = re.compile(rb"\0\w\0\w\0")  # UTF-16 with no mark, which is also valid UTF-8.


def lines_of(content: Content, named: str | None) -> Iterator[str]:
    """Yields each line with its end. A run of NULs ends one too, and is left as a single NUL."""
    encoding = encoding_of(content.head, named or "utf-8")
    if encoding == "utf-8" and _WIDE_LETTERS.search(content.head):
        wide = say("This is not UTF-8. Name its encoding, as in --encoding utf-16-le.")
        raise Problem(MALFORMED, wide)
    text = io.TextIOWrapper(content.stream, encoding, newline="")
    try:
        for read in _cut_at_nuls(iter(partial(text.readline, _LONGEST_LINE), "")):
            # Files joined end to end keep their byte order marks.
            if len(line := read.lstrip("\ufeff")) >= _LONGEST_LINE:
                long = say("A line has more than {most} characters.", most=_LONGEST_LINE - 1)
                raise Problem(TOO_LARGE, long)
            if line:
                yield line
    except UnicodeError as error:
        raise Problem(MALFORMED, _undecodable(error, encoding)) from None


def _cut_at_nuls(pieces: Iterable[str]) -> Iterator[str]:
    """A piece is a line, or as much of a long one as is read at once."""
    cut: str | None = None  # What follows the NULs, where the piece ends before its line does.
    for piece in pieces:
        if cut is None and "\0" not in piece:
            yield piece
            continue
        *zeroed, rest = _NULS.split(piece.lstrip("\0") if cut == "" else (cut or "") + piece)
        yield from (f"{text}\0" for text in zeroed)
        if rest.endswith(("\r", "\n")) or len(rest) >= _LONGEST_LINE:
            yield rest
            cut = None
        else:
            cut = rest
    yield cut or ""


def _undecodable(error: UnicodeError, encoding: str) -> Message:
    if getattr(error, "reason", "") in ("unexpected end of data", "truncated data"):
        return say("The file ends inside a character, so it was cut short. Export it again.")
    return say(
        "This is not {encoding}. Name its encoding, as in --encoding cp1251 (Cyrillic) "
        "or --encoding cp1252 (Western).",
        encoding=encoding.upper().removesuffix("-SIG"),
    )
