"""What a workbook says of itself: its sheets, and all that their cells refer to."""

import re
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple
from xml.etree.ElementTree import Element

from russian_poker.documents.problems import MALFORMED, TOO_LARGE, Problem
from russian_poker.i18n.message import Message, say
from russian_poker_backoffice.logs.xlsx.archive import Archive, Link, Tags, local_name, tags_beside
from russian_poker_backoffice.logs.xlsx.formats import Style, number_styles

_MOST_STRINGS = 4_000_000  # About as many as could be used within the limit on size.
_ESCAPES = re.compile(r"(?:_x[0-9A-Fa-f]{4}_)++")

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
        _shared_strings(archive, strings),
        number_styles(archive, styles, is_from_1904=is_set("workbookPr", "date1904")),
        asks_to_be_calculated=is_set("calcPr", "fullCalcOnLoad"),
    )


def text_of(item: Element, tags: Tags) -> str:
    """Returns a string's text and that of its runs, without the phonetic guide that may follow."""
    text = item.findtext(tags.text, "")
    if not text or len(item) > 1:  # A search costs as much as all the rest.
        text += "".join(run.findtext(tags.text, "") for run in item.findall(tags.run))
    return (unescaped(text) if "_x" in text else text).strip()


def unescaped(text: str) -> str:
    """Restores what XML cannot hold and spells out in UTF-16, as _x000D_ for a carriage return."""
    return _ESCAPES.sub(_characters, text)


def _shared_strings(archive: Archive, part: str) -> list[str]:
    if part not in archive:
        return []
    items = islice(archive.elements(part, "si"), _MOST_STRINGS + 1)
    strings = [text_of(item, tags_beside(item.tag)) for item in items]
    if len(strings) > _MOST_STRINGS:
        detail = say(
            "This workbook has more than {limit} different texts. "
            "Save the sheet as CSV, which can be of any size.",
            limit=_MOST_STRINGS,
        )
        raise Problem(TOO_LARGE, detail)
    return strings


def _characters(escapes: re.Match[str]) -> str:
    return bytes.fromhex(re.sub("[_x]", "", escapes[0])).decode("utf-16-be", "replace")


def _linked(links: Mapping[str, Link], kind: str, usual_part: str) -> str:
    return next((link.part for link in links.values() if link.kind == kind), usual_part)


def _link_id(sheet: Element) -> str:
    """Returns the id of the link to a sheet's part. It is empty for a module of macros."""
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
