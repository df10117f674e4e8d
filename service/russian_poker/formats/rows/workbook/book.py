"""What a workbook says of itself: its sheets, and all that their cells refer to."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

from russian_poker.formats.documents.problems import MALFORMED, Problem
from russian_poker.formats.rows.workbook.archive import Archive, Link
from russian_poker.formats.rows.workbook.markup import local_name
from russian_poker.formats.rows.workbook.strings import shared_strings, unescaped
from russian_poker.formats.rows.workbook.styles import Style, number_styles
from russian_poker.words.message import Message, say

# A part that gives away each of the other workbooks that are zip files.
_OTHER_FORMATS = {
    "content.xml": "OpenDocument (.ods)",
    "xl/workbook.bin": "Excel Binary (.xlsb)",
    "Index/Document.iwa": "Apple Numbers",
    "Index.zip": "Apple Numbers",
}


class Tab(NamedTuple):
    name: str
    part: str
    is_hidden: bool


class Book(NamedTuple):
    archive: Archive
    tabs: Sequence[Tab]  # Those of cells, and not those of a chart or a module of macros.
    strings: Sequence[str]
    styles: Mapping[str, Style]
    asks_to_be_calculated: bool


def read_book(archive: Archive) -> Book:
    main = _linked(archive.links(""), "officeDocument", "xl/workbook.xml")
    if main not in archive or main.endswith(".bin"):
        raise Problem(MALFORMED, _how_to_save(archive))
    links = archive.links(main)
    tabs = [
        Tab(unescaped(sheet.attrib["name"]), link.part, sheet.get("state", "visible") != "visible")
        for sheet in archive.elements(main, "sheets", "sheet")
        if (id := _link_id(sheet)) and (link := links[id]).kind != "chartsheet"
    ]
    if not tabs:
        raise Problem(MALFORMED, _how_to_save(archive))

    def is_set(element: str, flag: str) -> bool:
        return any(each.get(flag) in ("1", "true") for each in archive.elements(main, element))

    strings = _linked(links, "sharedStrings", "xl/sharedStrings.xml")
    styles = _linked(links, "styles", "xl/styles.xml")
    return Book(
        archive,
        tabs,
        shared_strings(archive, strings),
        number_styles(archive, styles, is_from_1904=is_set("workbookPr", "date1904")),
        asks_to_be_calculated=is_set("calcPr", "fullCalcOnLoad"),
    )


def _linked(links: Mapping[str, Link], kind: str, usual_part: str) -> str:
    return next((link.part for link in links.values() if link.kind == kind), usual_part)


def _link_id(sheet: Element) -> str:
    """Empty for a module of macros, which has no part."""
    return {local_name(name): value for name, value in sheet.items()}["id"]


def _how_to_save(archive: Archive) -> Message:
    for part, format in _OTHER_FORMATS.items():
        if part in archive:
            return say(
                "This file is in the {format} format, which is not read. Save it as .xlsx or CSV.",
                format=format,
            )
    return say(
        "This is a zip file, and not an .xlsx workbook with a sheet of cells. "
        "Unzip it and name the files inside, or save the log as .xlsx or CSV."
    )
