"""Rulesets, inline or from files. Each option's field is derived from its type in `Rules`."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any, Literal, cast, get_args, get_origin, get_type_hints

from marshmallow import Schema, ValidationError

from russian_poker.documents.digests import ruleset_digest
from russian_poker.game.hands import PAYING_CATEGORIES
from russian_poker.game.ruleset import Between, Rulebook, Rules, Ruleset, contradictions
from russian_poker.schemas.base import Field, Message, ObjectSchema, T, expected
from russian_poker.schemas.values import Flag, ListOf, MapOf, Text, Whole, Word

_LONGEST_LIST = 16


def _field_for(option: str, kind: Any) -> Field[Any]:
    bounds = Between(0, _LONGEST_LIST)
    if get_origin(kind) is Annotated:
        kind, bounds = get_args(kind)
    origin, parts = get_origin(kind) or kind, get_args(kind)
    if origin is bool:
        return Flag()
    if origin is int:
        return Whole(bounds)
    if origin is Literal:
        return Word(f"a value of {option}", parts)
    if origin is Mapping:
        category = Word("a category that can be paid", PAYING_CATEGORIES)
        return MapOf(category, _field_for(option, parts[1]), _LONGEST_LIST)
    return ListOf(_field_for(option, parts[0]), bounds, into=origin)


_OPTIONS = get_type_hints(Rules, include_extras=True)
_OptionsSchema: Any = Schema.from_dict(
    {name: _field_for(name, _OPTIONS[name]) for name in _OPTIONS}
)


class RulebookSchema(ObjectSchema[T]):
    """A schema in which rulesets can be named."""

    def __init__(self, rulebook: Rulebook) -> None:
        super().__init__()
        self.rulebook = rulebook
        self.names = Word("a known ruleset", rulebook, "unknown_ruleset")


class RulesetName(Field[Ruleset]):
    def read(self, value: object) -> Ruleset:
        schema = cast(RulebookSchema[Any], self.parent)
        return schema.rulebook[schema.names.read(value)]


class RulesetSchema(RulebookSchema[Ruleset], _OptionsSchema):  # type: ignore[misc]
    extends = RulesetName(required=True)
    name = Text()
    description = Text(longest=500)

    def build(self, loaded: dict[str, Any]) -> Ruleset:
        base: Rules = loaded["extends"].rules
        options = {option: value for option, value in loaded.items() if option in _OPTIONS}
        if "pay_table" in options:
            options["pay_table"] = {**base.pay_table, **options["pay_table"]}
        if bonus := options.get("bonus_pay_table"):  # Low to high, however it was written.
            options["bonus_pay_table"] = {key: bonus[key] for key in base.pay_table if key in bonus}
        rules = replace(base, **options)
        if impossible := contradictions(rules):
            raise ValidationError(
                {option: [Message("impossible_ruleset", why)] for option, why in impossible.items()}
            )
        name = loaded.get("name") or "custom"
        return Ruleset(name, loaded.get("description"), ruleset_digest(rules), rules)


class PlayedSchema(RulebookSchema[T]):
    """A schema whose `ruleset` is a name, or an object that extends one."""

    def __init__(self, rulebook: Rulebook) -> None:
        super().__init__(rulebook)
        self.inline = RulesetSchema(rulebook)


class RulesetField(RulesetName):
    def read(self, value: object) -> Ruleset:
        if isinstance(value, str):
            return super().read(value)
        if isinstance(value, dict):
            return cast(PlayedSchema[Any], self.parent).inline.read(value)
        raise expected('the name of a ruleset, or an object with "extends"', value)
