"""Recognises the usual labels of a round, and reads names and ids so that they can be compared.

A round keeps its text as it was written. "As read" means in the one spelling that is compared.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from unicodedata import normalize

from msgspec.structs import replace

from russian_poker.documents.digests import round_digest
from russian_poker.game.round import Round
from russian_poker.rows.fields import name_key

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
_USUAL = {
    name_key(name): label for label, names in _USUAL_NAMES.items() for name in names.split(",")
}
_GAMING_DAY = re.compile("(?:gaming|business)da(?:y|te)|игров(?:ойдень|огодня|ыесутки|аядата)")
_LEADING_ZEROS = re.compile(r"(?<![0-9])0+(?=[0-9])")
_WHOLE_FLOAT = re.compile(r"([0-9]+)\.00?")  # As pandas writes a column of ids that has a gap.


def usual_label(name: str) -> str | None:
    """Returns the usual label that a name stands for, such as "dealer" for "Croupier"."""
    return _USUAL.get(name_key(name))


def label_for(wanted: str, names: Sequence[str]) -> str | None:
    """Returns the one of `names` that is `wanted`, or else a usual name for the same thing."""
    usual = usual_label(wanted)
    same = (name for name in names if name_key(name) == name_key(wanted))
    alike = (name for name in sorted(names) if usual and usual_label(name) == usual)
    return next(same, None) or next(alike, None)


@lru_cache(maxsize=256)
def is_date_or_time(name: str) -> bool:
    return usual_label(name) in ("date", "time")


@lru_cache(maxsize=256)
def calls_it_a_gaming_day(header: str) -> bool:
    return bool(_GAMING_DAY.search(name_key(header)))


@lru_cache(maxsize=4096)
def read_name(text: str) -> str:
    """Returns a name or a label's value in one Unicode form, with single spaces between words."""
    return " ".join(normalize("NFC", text).split())


@lru_cache(maxsize=4096)
def read_player(text: str | None) -> str | None:
    return read_name(text or "") or None


def read_round_id(text: str | None) -> str | None:
    """Returns an id as `read_name` does, less the zeros that a spreadsheet drops: 012.0 is 12."""
    name = read_name(text or "")
    if "." in name and (whole := _WHOLE_FLOAT.fullmatch(name)):
        name = whole[1]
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
