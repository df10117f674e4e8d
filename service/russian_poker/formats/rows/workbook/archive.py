"""The zip file that a workbook is: its parts, and the links from one to another."""

import posixpath
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, NamedTuple
from xml.etree.ElementTree import Element, ParseError
from xml.parsers.expat import ExpatError
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from russian_poker.formats.documents.problems import MALFORMED, TOO_LARGE, Problem
from russian_poker.formats.rows.sheet import LONGEST_CELL
from russian_poker.formats.rows.workbook.markup import elements_at
from russian_poker.words.message import say

_MOST_MEBIBYTES = 256
_CHUNK = LONGEST_CELL + 1
_ENCRYPTED = 0x1  # Among a part's flags.


class Link(NamedTuple):
    kind: str  # Such as "worksheet".
    part: str


class Archive:
    def __init__(self, file: IO[bytes]) -> None:
        self._zip = ZipFile(file)
        parts = self._zip.infolist()
        self._parts = {_plain(part.filename): part for part in parts if part.file_size}
        if sum(part.file_size for part in parts) > _MOST_MEBIBYTES * 2**20:
            detail = say(
                "This workbook expands to more than {limit} MiB. "
                "Save the sheet as CSV, which can be of any size.",
                limit=_MOST_MEBIBYTES,
            )
            raise Problem(TOO_LARGE, detail)

    def __contains__(self, part: str) -> bool:
        return _plain(part) in self._parts

    def chunks(self, part: str) -> Iterator[bytes]:
        entry = self._parts[_plain(part)]
        if (
            entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED)  # Others may outgrow their size.
            or entry.flag_bits & _ENCRYPTED
            or entry.header_offset < 0
        ):
            raise BadZipFile(f"{part} is not packed as a workbook's parts are.")
        with self._zip.open(entry) as stream:
            while chunk := stream.read(_CHUNK):
                yield chunk

    def elements(self, part: str, *path: str) -> Iterator[Element]:
        return elements_at(self.chunks(part), path)

    def links(self, part: str) -> dict[str, Link]:
        """By their ids. Those of the archive itself are the links of the part ""."""
        folder, name = posixpath.split(_plain(part))
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        return {
            link.attrib["Id"]: Link(
                posixpath.basename(link.attrib["Type"]),
                posixpath.join(folder, link.attrib["Target"].replace("\\", "/")),
            )
            for link in (self.elements(listing, "Relationship") if listing in self else ())
        }


def _plain(part: str) -> str:
    """Excel minds neither case nor the kind of slash, and 1C and .NET rely on it."""
    return posixpath.normpath("/" + part.replace("\\", "/")).lstrip("/").lower()


@contextmanager
def damage_explained() -> Iterator[None]:
    """A missing part, a missing attribute and a number that is none are all damage."""
    try:
        yield
    except (
        *(BadZipFile, zlib.error, EOFError, NotImplementedError, ParseError, ExpatError),
        *(LookupError, ValueError, RecursionError),
    ) as error:
        detail = say(
            "This is a damaged workbook, or one that was cut short. "
            "Export it again, or open it in a spreadsheet program and save it as .xlsx or CSV."
        )
        raise Problem(MALFORMED, detail) from error
