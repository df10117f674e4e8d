"""The field for each of a ruleset's options, derived from its type in `Rules`."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, get_args, get_origin

from russian_poker.formats.schemas.base import Field
from russian_poker.formats.schemas.values import Flag, ListOf, MapOf, Whole, Word
from russian_poker.game.ruleset import Among, Between
from russian_poker.words.message import say

_MOST_ENTRIES = 16


def field_for(option: str, kind: Any) -> Field[Any]:
    """Refuses any type that it cannot read exactly, so that a new option is never half checked."""
    kind, limit = get_args(kind) if get_origin(kind) is Annotated else (kind, None)
    origin, parts = get_origin(kind) or kind, get_args(kind)
    match limit:
        case None if origin is bool:
            return Flag()
        case None if origin is Literal:
            return Word(say("a value of {option}", option=option), parts)
        case None if origin is frozenset:
            return ListOf(field_for(option, parts[0]), Between(0, _MOST_ENTRIES), into=frozenset)
        case None if origin is Mapping:
            keys, values = (field_for(option, part) for part in parts)
            if isinstance(keys, Word):
                return MapOf(keys, values, _MOST_ENTRIES, order=[*keys.words].index)
        case Between() if origin is int:
            return Whole(limit)
        case Between() if origin is tuple and parts[1:] == (...,):
            return ListOf(field_for(option, parts[0]), limit)
        case Among(words):
            return Word(say("a category that can be paid"), words)
    raise TypeError(f"No field reads {option}: {kind} is not a known type, or lacks its limits.")
