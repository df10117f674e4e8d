"""Recognises the usual labels of a round, and reads names and ids so that they can be compared.

A round keeps its text as it was written. "As read" means in the one spelling that is compared.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from unicodedata import category, normalize

from msgspec.structs import replace

from russian_poker.check.fields import folded
from russian_poker.documents.digests import round_digest
from russian_poker.game.round import Round
from russian_poker.i18n.escaping import printable
from russian_poker.schemas.fields import LONGEST_TEXT

MOST_LABELS = 20
ROUND_KEY = ("date", "table")  # The labels that tell rounds of one id apart, if no card does.

_USUAL_NAMES = {
    "date": "date, day, game date, gaming date, gaming day, date time, date and time, timestamp, "
    "дата, день, дата игры, игровой день, дата время, дата и время",
    "time": "time, game time, start time, end time, время, время игры, время начала",
    "table": "table, table id, table no, table number, table name, стол, номер стола, № стола",
    "dealer": "dealer, dealer id, dealer no, dealer name, croupier, дилер, крупье, id дилера",
    "shift": "shift, смена",
    "pit": "pit, pit boss, пит, пит-босс",
}
_USUAL = {folded(name): label for label, names in _USUAL_NAMES.items() for name in names.split(",")}
_GAMING_DAY = re.compile("(?:gaming|business)da(?:y|te)|игров(?:ойдень|огодня|ыесутки|аядата)")


def usual_label(name: str) -> str | None:
    """Returns the usual label that a name stands for, such as "dealer" for "Croupier"."""
    return _USUAL.get(folded(name))


def label_for(wanted: str, names: Sequence[str]) -> str | None:
    """Returns the one of `names` that is `wanted`, or else a usual name for the same thing."""
    usual = usual_label(wanted)
    same = (name for name in names if folded(name) == folded(wanted))
    alike = (name for name in sorted(names) if usual and usual_label(name) == usual)
    return next(same, None) or next(alike, None)


@lru_cache(maxsize=256)
def is_date_or_time(name: str) -> bool:
    return usual_label(name) in ("date", "time")


@lru_cache(maxsize=256)
def calls_it_a_gaming_day(header: str) -> bool:
    return bool(_GAMING_DAY.search(folded(header)))


def label_name(header: str) -> str:
    """As JSON would name it."""
    return as_label(re.sub("[ -]+", "_", header.lower()))


def as_label(text: str) -> str:
    """A long remark of the casino's own must not cost its round the audit."""
    return text if len(text) <= LONGEST_TEXT else f"{text[: LONGEST_TEXT - 3]}..."


_LEADING_ZEROS = re.compile(r"(?<![0-9])0+(?=[0-9])")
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


@lru_cache(maxsize=4096)
def read_name(text: str) -> str:
    """Returns a name or a label's value in one Unicode form, with single spaces between words."""
    return " ".join(normalize("NFC", text).split())


@lru_cache(maxsize=4096)
def read_player(text: str | None) -> str | None:
    return read_name(text or "") or None


def read_round_id(text: str | None) -> str | None:
    """Returns an id as `read_name` does, less the leading zeros, which a spreadsheet drops."""
    name = read_name(text or "")
    zeros = name.startswith("0") and _LEADING_ZEROS.match(name)
    return name[zeros.end() :] if zeros else name or None


def digest_as_read(round: Round, digest: str) -> str:
    """Returns the digest that a round would have if its id and players were written as read."""
    round_id = read_round_id(round.round_id)
    if round_id == round.round_id and all(
        box.player == read_player(box.player) for box in round.boxes
    ):
        return digest
    boxes = tuple(replace(box, player=read_player(box.player)) for box in round.boxes)
    return round_digest(replace(round, round_id=round_id, boxes=boxes))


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
    return _LEADING_ZEROS.sub("", visible.translate(_AS_LATIN))
