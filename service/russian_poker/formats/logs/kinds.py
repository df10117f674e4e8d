"""Tells JSON from a spreadsheet, and both from the formats that are not read."""

import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from russian_poker.formats.documents.problems import MALFORMED, Problem
from russian_poker.formats.logs.files import Content
from russian_poker.formats.logs.lines import lines_of
from russian_poker.formats.rows.delimited import delimited_sheet
from russian_poker.formats.rows.profile import Profile
from russian_poker.formats.rows.sheet import Sheet
from russian_poker.words.message import say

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


class Sheets(NamedTuple):
    each: Iterable[Sheet]
    workbook: IO[bytes] | None  # The copy that they are read from.


def is_json(name: str, content: Content) -> bool:
    """Raises a `Problem` if it is not a spreadsheet either."""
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
        yield Sheets([delimited_sheet(lines_of(content, profile.encoding), profile)], None)
        return
    from russian_poker.formats.rows.workbook import workbook_sheets  # Slow to import.

    with TemporaryFile() as copy:  # A zip file is read from its end, which no pipe can be.
        shutil.copyfileobj(content.stream, copy)
        yield Sheets(workbook_sheets(copy, profile.sheet), copy)
