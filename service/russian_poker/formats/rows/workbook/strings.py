"""Text, whether it stands in its cell or in the table that all cells share."""

import re
from itertools import islice
from xml.etree.ElementTree import Element

from russian_poker.formats.documents.problems import TOO_LARGE, Problem
from russian_poker.formats.rows.workbook.archive import Archive
from russian_poker.formats.rows.workbook.markup import Tags, tags_beside
from russian_poker.words.message import say

_MOST_STRINGS = 4_000_000  # About as many as could be used within the limit on size.
_ESCAPES = re.compile(r"(?:_x[0-9A-Fa-f]{4}_)++")


def shared_strings(archive: Archive, part: str) -> list[str]:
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


def text_of(item: Element, tags: Tags) -> str:
    """Its own text and that of its runs, but not the phonetic guide that may follow them."""
    text = item.findtext(tags.text, "")
    for run in item.findall(tags.run):
        text += run.findtext(tags.text, "")
    return unescaped(text).strip()


def unescaped(text: str) -> str:
    """What XML cannot hold is spelled out in UTF-16, as _x000D_ is for a carriage return."""
    return _ESCAPES.sub(_characters, text) if "_x" in text else text


def _characters(escapes: re.Match[str]) -> str:
    return bytes.fromhex(re.sub("[_x]", "", escapes[0])).decode("utf-16-be", "replace")
