"""Opens a log: unpacks it, tells what kind of file it is, and decodes its lines of text."""

import gzip
import io
import re
import shutil
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple

from russian_poker.batches.reader import encoding_of, read_head
from russian_poker.documents.problems import MALFORMED, TOO_LARGE, Problem
from russian_poker.i18n.message import Message, say
from russian_poker_backoffice.logs.profile import Profile
from russian_poker_backoffice.logs.refusals import Cure, Refusal
from russian_poker_backoffice.logs.spreadsheets.delimited import delimited_sheet
from russian_poker_backoffice.logs.spreadsheets.sheet import Sheet

_GZIP = b"\x1f\x8b"

_LONGEST_LINE = 128 * 1024  # No cell can then pass the limit of Python's own reader.
_NULS = re.compile("\\0+")
_WIDE_LETTERS = re.compile(rb"\0\w\0\w\0")  # UTF-16 with no mark, which is also valid UTF-8.

_ZIP = b"PK\3\4"
_START = rb"\A[\s\xef\xbb\xbf\xfe\xff]*+"
# An object or an array, or else a later line that starts a round, as after one that was cut.
_JSON = re.compile(_START + rb'(?:\{|\[(?![A-Za-z]))|\n[ \t]*+\{\s*+"')
_NOT_READ = {
    rb"\A\xd0\xcf\x11\xe0": say(
        "This is an .xls workbook, or has a password. Save it as plain .xlsx or CSV."
    ),
    _START + rb"(?i:<(?:\?xml|!doctype|html|table|meta|head|body|style)\b|MIME-Version:)": say(
        "This is a web page or XML, whatever its name. "
        "Open it in Excel or LibreOffice, and save it as .xlsx or CSV."
    ),
    rb"\AMOXCEL": say("This is a 1C .mxl document. Save it from 1C as .xlsx."),
    rb"\A%PDF": say("This is a PDF. Export the rounds as .xlsx or CSV."),
    rb"\A(?:Rar!\x1a|7z\xbc\xaf)": say("This is an archive. Unpack it, and name the file in it."),
}


class Content(NamedTuple):
    head: bytes  # Enough to show what it is.
    stream: IO[bytes]  # All of it, the head included.


class Sheets(NamedTuple):
    each: Iterable[Sheet]
    workbook: IO[bytes] | None  # The copy that they are read from.


@contextmanager
def content_of(file: IO[bytes]) -> Iterator[Content]:
    content = _previewed(file)
    if not content.head.startswith(_GZIP):
        yield content
        return
    try:
        yield _previewed(gzip.GzipFile(fileobj=content.stream))
    except (EOFError, gzip.BadGzipFile, zlib.error):
        raise Problem(MALFORMED, say("The gzip file is damaged or cut short.")) from None


def is_json(name: str, content: Content) -> bool:
    """Returns whether a file is JSON. Raises a `Problem` if it is not a spreadsheet either."""
    text = content.head.replace(b"\0", b"")
    if not text.strip(b" \t\r\n\xef\xbb\xbf\xfe\xff"):  # A failed export must not pass for clean.
        raise Problem(MALFORMED, say("The file is empty."))
    for pattern, how_to_save in _NOT_READ.items():
        if re.match(pattern, text):
            raise Problem(MALFORMED, how_to_save)
    suffix = name.lower().removesuffix(".gz").rpartition(".")[2]
    if content.head.startswith(_ZIP) or suffix in ("csv", "tsv"):
        return False
    return suffix in ("json", "jsonl", "ndjson") or bool(_JSON.search(text))


@contextmanager
def sheets_of(content: Content, profile: Profile) -> Iterator[Sheets]:
    if not content.head.startswith(_ZIP):
        yield Sheets([delimited_sheet(_lines_of(content, profile.encoding), profile)], None)
        return
    from russian_poker_backoffice.logs.xlsx import workbook_sheets  # Slow to import.

    with TemporaryFile() as copy:  # A zip file is read from its end, which no pipe can be.
        shutil.copyfileobj(content.stream, copy)
        yield Sheets(workbook_sheets(copy, profile.sheet), copy)


def _previewed(source: IO[bytes] | gzip.GzipFile) -> Content:
    head = read_head(source.read)
    return Content(head, io.BufferedReader(_Rejoined(head, source)))


class _Rejoined(io.RawIOBase):
    """Puts the head back in front of a stream, since a pipe cannot be rewound."""

    def __init__(self, head: bytes, rest: IO[bytes] | gzip.GzipFile) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._head.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def _lines_of(content: Content, named: str | None) -> Iterator[str]:
    """Yields each line with its end. A run of NULs ends one too, and is left as a single NUL."""
    encoding = encoding_of(content.head, named or "utf-8")
    if encoding == "utf-8" and _WIDE_LETTERS.search(content.head):
        advice = say("Name its encoding, as in --encoding utf-16-le.")
        raise Problem(MALFORMED, _wrong_encoding(encoding, advice))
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
    """Ends a line at each run of NULs. A piece is a line, or as much of one as is read at once."""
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
    advice = say(
        "Name its encoding, as in --encoding cp1251 (Cyrillic) or --encoding cp1252 (Western)."
    )
    return _wrong_encoding(encoding, advice)


def _wrong_encoding(encoding: str, advice: Message) -> Message:
    cause = say("This is not {encoding}.", encoding=encoding.upper().removesuffix("-SIG"))
    return Refusal(cause, Cure.ENCODING, advice).message
