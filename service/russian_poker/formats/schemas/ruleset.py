"""Rulesets: by name, inline or from files."""

from dataclasses import replace
from typing import Any, cast, get_type_hints

from marshmallow import Schema, ValidationError
from msgspec import structs

from russian_poker.formats.documents.digests import ruleset_digest
from russian_poker.formats.schemas.base import Field, FieldFault, ObjectSchema, T, expected
from russian_poker.formats.schemas.options import field_for
from russian_poker.formats.schemas.values import Text, Word
from russian_poker.game.ruleset import Rulebook, Rules, Ruleset, contradictions
from russian_poker.words.message import say

_OPTIONS = get_type_hints(Rules, include_extras=True)
_OptionsSchema: Any = Schema.from_dict({name: field_for(name, _OPTIONS[name]) for name in _OPTIONS})


class RulebookSchema(ObjectSchema[T]):
    """A schema in which rulesets can be named."""

    def __init__(self, rulebook: Rulebook) -> None:
        super().__init__()
        self.rulebook = rulebook
        self.names = Word(say("a known ruleset"), rulebook, "unknown_ruleset")


class KnownRulesetField(Field[Ruleset]):
    def read(self, value: object) -> Ruleset:
        schema = cast("RulebookSchema[Any]", self.parent)
        return schema.rulebook[schema.names.read(value)]


class RulesetSchema(RulebookSchema[Ruleset], _OptionsSchema):  # type: ignore[misc]
    extends = KnownRulesetField(required=True)
    name = Text()
    description = Text(longest=500)

    def build(self, loaded: dict[str, Any]) -> Ruleset:
        base: Rules = loaded["extends"].rules
        options = {option: value for option, value in loaded.items() if option in _OPTIONS}
        if "pay_table" in options:  # Any other table replaces the base's whole.
            options["pay_table"] = {**base.pay_table, **options["pay_table"]}
        rules = replace(base, **options)
        if impossible := contradictions(rules):
            raise ValidationError(
                {
                    option: [FieldFault("impossible_ruleset", why)]
                    for option, why in impossible.items()
                }
            )
        name = loaded.get("name") or "custom"
        return Ruleset(name, loaded.get("description"), ruleset_digest(rules), rules)


class PlayedSchema(RulebookSchema[T]):
    """A schema whose `ruleset` is a name, or an object that extends one."""

    def __init__(self, rulebook: Rulebook) -> None:
        super().__init__(rulebook)
        self.inline = RulesetSchema(rulebook)


class RulesetField(KnownRulesetField):
    def read(self, value: object) -> Ruleset:
        if isinstance(value, str):
            return super().read(value)
        if not isinstance(value, dict):
            raise expected(say('the name of a ruleset, or an object with "extends"'), value)
        schema = cast("PlayedSchema[Any]", self.parent)
        ruleset = schema.inline.read(value)
        namesake = schema.rulebook.get(ruleset.name.strip().lower(), ruleset)
        # A house's own file of that name is not in use, so it must not change the answer.
        differs = namesake.built_in and namesake.digest != ruleset.digest
        return structs.replace(ruleset, inline=True, differs=differs)
