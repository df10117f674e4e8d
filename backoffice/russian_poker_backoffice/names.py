"""The names in a log: how a column becomes a label, how names sort, and which look alike."""

import re
from unicodedata import category, normalize

from russian_poker.i18n.escaping import printable
from russian_poker.schemas.fields import LONGEST_TEXT

_IDLE_ZEROS = re.compile(r"(?<![0-9])0+(?=[0-9])|(?<=[0-9])\.0$")
_NUMBER = re.compile(r"0*([0-9]+)")
_ACCENT = re.compile("[\u0300-\u036f]")
# Letters that Unicode puts out of order or takes for accented, each with the one that it follows.
_FOLLOWS = {"ґ": "г", "ё": "е", "є": "е", "і": "и", "ї": "и", "й": "и", "ў": "у"}
_IN_ALPHABET = {
    ord(letter): f"{before}\U0010ffff{place}"
    for place, (letter, before) in enumerate(_FOLLOWS.items())
}
# Cyrillic and Greek letters, each with the Latin one that it or its capital looks like.
_AS_LATIN = str.maketrans("авеёкмнорстухіјѕëαβεζηικμνορτυχ", "abeekmhopctyxijseabezhikmnoptyx")


def label_name(header: str) -> str:
    """Returns the label for a column's header, in lower case with underscores."""
    return as_label(re.sub("[ -]+", "_", header.lower()))


def as_label(text: str) -> str:
    """Returns a text cut to a label's length, so that a long remark does not refuse its round."""
    return text if len(text) <= LONGEST_TEXT else f"{text[: LONGEST_TEXT - 3]}..."


def sort_key(name: str | None) -> str:
    """Returns a key that sorts names as a reader expects: by the alphabet, and 2 before 10.

    It is text, so that SQLite can sort by it too, and no two names share one.
    """
    padded = _NUMBER.sub(lambda it: f"{len(it[1]):03}{it[1]}", printable(name or "").casefold())
    letters = normalize("NFD", normalize("NFC", padded).translate(_IN_ALPHABET))
    return f"{_ACCENT.sub('', letters)}\x01{name or ''!a}"


def likeness_key(name: str) -> str:
    """Returns what is the same in names that may be one person's, such as P-007 and p-7."""
    letters = printable(normalize("NFKC", name).casefold())
    visible = "".join(char for char in letters if category(char) not in ("Cf", "Zs"))
    return _IDLE_ZEROS.sub("", visible.translate(_AS_LATIN))
