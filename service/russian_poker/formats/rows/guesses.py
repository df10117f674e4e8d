"""The field that a header probably means. A guess is only ever offered, and never acted on."""

from collections.abc import Container, Iterator
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from russian_poker.formats.rows.fields import FIELDS, field_named, folded


class Guess(NamedTuple):
    field: str
    is_sure: bool


def _each(listed: str) -> list[str]:
    return [folded(name) for name in listed.split(",") if name]


_USUAL = {header: name for name, field in FIELDS.items() for header in _each(field.headers)}
# The longest first, so that "dealer bonus" is tried before "bonus". "Round status" is a status.
_HINTS = sorted(
    ((hint, name) for name, field in FIELDS.items() for hint in _each(field.hints)),
    key=lambda each: (each[1] == "round_id", -len(each[0])),
)
_OURS = {folded(name): name for name in FIELDS}


def guess(header: str, taken: Container[str] = ()) -> Guess | None:
    return next((each for each in _guesses(header[:64]) if each.field not in taken), None)


@lru_cache(maxsize=1024)
def is_a_status(header: str) -> bool:
    return any(each.field in ("round_ruling", "ruling") for each in _guesses(header[:64]))


def _guesses(header: str) -> Iterator[Guess]:
    name = folded(header)
    if field := field_named(header) or _USUAL.get(name):
        yield Guess(field, is_sure=True)
        return
    misspelt = get_close_matches(name, _OURS, n=1, cutoff=0.8)
    jumbled = [ours for ours in _OURS if sorted(ours) == sorted(name)]
    hinted = [field for hint, field in _HINTS if hint in name]
    for field in *map(_OURS.__getitem__, misspelt + jumbled), *hinted:
        yield Guess(field, is_sure=False)
