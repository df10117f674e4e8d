"""The zip file that a workbook is: its parts, their links, and their XML, an element at a time."""

import posixpath
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import groupby, islice
from typing import IO, NamedTuple, NoReturn
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser
from xml.parsers.expat import ExpatError, ParserCreate
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from msgspec import Struct

from russian_poker.documents.problems import MALFORMED, TOO_LARGE, Problem
from russian_poker.i18n.message import say
from russian_poker_backoffice.logs.spreadsheets.sheet import LONGEST_CELL

_MOST_MEBIBYTES_HELD = 4
_DEEPEST = 64
# Any element may come in several forms: choices that need some extension, and a fallback.
_COMPATIBILITY = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
_ALTERNATIVES = f"{_COMPATIBILITY}AlternateContent"
_INNER_NAMES = ("c", "v", "f", "is", "r", "t")  # Those of `Tags`.

_MOST_MEBIBYTES = 256
_CHUNK = LONGEST_CELL + 1
_ENCRYPTED = 0x1  # Among a part's flags.


class Tags(Struct, frozen=True):
    """The names within a row or a string, in the namespace that the workbook has chosen."""

    cell: str
    value: str
    formula: str
    inline: str
    run: str
    text: str


class Link(NamedTuple):
    kind: str  # Such as "worksheet".
    part: str


class Archive:
    def __init__(self, file: IO[bytes]) -> None:
        self._zip = ZipFile(file)
        parts = self._zip.infolist()
        self._parts = {_normalized(part.filename): part for part in parts if part.file_size}
        if sum(part.file_size for part in parts) > _MOST_MEBIBYTES * 2**20:
            detail = say(
                "This workbook expands to more than {limit} MiB. "
                "Save the sheet as CSV, which can be of any size.",
                limit=_MOST_MEBIBYTES,
            )
            raise Problem(TOO_LARGE, detail)

    def __contains__(self, part: str) -> bool:
        return _normalized(part) in self._parts

    def chunks(self, part: str) -> Iterator[bytes]:
        entry = self._parts[_normalized(part)]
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
        return _elements_at(self.chunks(part), path)

    def links(self, part: str) -> dict[str, Link]:
        """Returns a part's links by their ids. The part "" has those of the archive itself."""
        folder, name = posixpath.split(_normalized(part))
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        return {
            link.attrib["Id"]: Link(
                posixpath.basename(link.attrib["Type"]),
                posixpath.join(folder, link.attrib["Target"].replace("\\", "/")),
            )
            for link in (self.elements(listing, "Relationship") if listing in self else ())
        }


@contextmanager
def damage_explained() -> Iterator[None]:
    """Turns the errors of a damaged file, such as a missing part or attribute, into a `Problem`."""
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


@lru_cache(maxsize=64)
def local_name(name: str) -> str:
    return name.rpartition("}")[2]


@lru_cache(maxsize=8)
def tags_beside(tag: str) -> Tags:
    namespace = tag.removesuffix(local_name(tag))
    return Tags(*(namespace + name for name in _INNER_NAMES))


def _normalized(part: str) -> str:
    """Normalizes a part's name. Excel ignores case and the kind of slash, as 1C and .NET expect."""
    return posixpath.normpath("/" + part.replace("\\", "/")).lstrip("/").lower()


def _elements_at(chunks: Iterable[bytes], path: Sequence[str]) -> Iterator[Element]:
    """Yields each element that these names lead to from the root, holding only one at a time."""
    builder = TreeBuilder()
    document = builder.start("document", {})  # Our hold on the tree while it grows.
    parser, prolog = XMLParser(target=builder), ParserCreate()
    prolog.StartDoctypeDeclHandler = _refuse_entities
    held = 0
    for chunk in _unpadded(chunks):
        if not len(document):
            prolog.Parse(chunk)
        parser.feed(chunk)
        finished = _cut_finished(document, path)
        held = 0 if finished else held + len(chunk)
        if held > _MOST_MEBIBYTES_HELD * 2**20:
            detail = say(
                "This workbook has a row or a cell of more than {limit} MiB. "
                "Shorten it, or export the sheet without it.",
                limit=_MOST_MEBIBYTES_HELD,
            )
            raise Problem(TOO_LARGE, detail)
        for element, rest in finished:
            yield from _found(element, rest)
    parser.close()
    for element in document[0]:
        yield from _found(element, path)


def _unpadded(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Keeps one of each run of blank chunks, which is already longer than any cell may be."""
    for is_blank, run in groupby(chunks, bytes.isspace):
        yield from islice(run, 1 if is_blank else None)


def _cut_finished(document: Element, path: Sequence[str]) -> list[tuple[Element, Sequence[str]]]:
    """Removes and returns all but last children, which may be open, each with its path left."""
    finished: list[tuple[Element, Sequence[str]]] = []
    parent = document[0] if len(document) else document
    for _ in range(_DEEPEST):
        if not len(parent):
            return finished
        finished += [(child, path) for child in parent[:-1]]
        del parent[:-1]
        parent = parent[0]
        if parent.tag == _ALTERNATIVES and path:
            return finished  # Only the whole of it shows whether it has a fallback.
        is_on_path = bool(path) and local_name(parent.tag) == path[0]
        path = path[1:] if is_on_path else ()
        if is_on_path and not path:
            return finished  # This one is wanted whole.
    raise ParseError("The elements are nested too deeply.")


def _found(element: Element, path: Sequence[str]) -> Iterator[Element]:
    if element.tag == _ALTERNATIVES:
        for child in _fallback(element, path[:1]):
            yield from _found(child, path)
    elif path and local_name(element.tag) == path[0]:
        if len(path) == 1:
            if next(element.iter(_ALTERNATIVES), None) is not None:
                element[:] = [*_with_fallbacks(element)]
            yield element
        else:
            for child in element:
                yield from _found(child, path[1:])


def _with_fallbacks(parent: Iterable[Element]) -> Iterator[Element]:
    """Yields its children, with the fallback in place of each set of alternatives at any depth."""
    for child in parent:
        if child.tag == _ALTERNATIVES:
            yield from _with_fallbacks(_fallback(child, _INNER_NAMES))
        else:
            child[:] = [*_with_fallbacks(child)]
            yield child


def _fallback(alternatives: Element, wanted: Sequence[str]) -> list[Element]:
    """Returns what a fallback holds. With none, refuses a choice that has a `wanted` element."""
    fallback = alternatives.findall(f"{_COMPATIBILITY}Fallback/*")
    if not fallback and any(local_name(each.tag) in wanted for each in alternatives.iter()):
        detail = say(
            "Part of this workbook is saved in a form that only some programs can read. "
            "Open it in the program that made it, and save it as CSV."
        )
        raise Problem(MALFORMED, detail)
    return fallback


def _refuse_entities(*_: object) -> NoReturn:
    """Refuses a DTD. No spreadsheet program writes one, and its entities can expand without end."""
    detail = say(
        "This workbook has a DTD or XML entities, which are not read. "
        "Open it in a spreadsheet program and save it as .xlsx or CSV."
    )
    raise Problem(MALFORMED, detail)
