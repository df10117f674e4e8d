"""The audit of a whole log, for people to read."""

import re
import zlib
from codecs import BOM_UTF8
from typing import IO

AUTHOR = "russian-poker"

_OPENING = re.compile(
    rb"file,line,round_id,group,labels,box,player,verdict,"
    rb'|<!doctype html>\r?\n<html lang="[\w-]+" class="russian-poker-report">'
)


def is_report(file: IO[bytes]) -> bool:
    """Whether a file is an earlier CSV, page or workbook, which a new one may replace."""
    start = file.read(256)
    if start.startswith(b"PK"):
        return _was_last_saved_by_us(file)
    return bool(_OPENING.match(start.removeprefix(BOM_UTF8)))


def _was_last_saved_by_us(workbook: IO[bytes]) -> bool:
    """One that has been saved from Excel since may hold someone's notes."""
    from zipfile import BadZipFile, ZipFile  # Few runs need it.

    try:
        with ZipFile(workbook) as archive, archive.open("docProps/core.xml") as properties:
            return f"<cp:lastModifiedBy>{AUTHOR}<".encode() in properties.read(4096)
    except (BadZipFile, EOFError, KeyError, RuntimeError, zlib.error):
        return False
