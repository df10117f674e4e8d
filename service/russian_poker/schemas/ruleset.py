"""The schemas of rulesets, by name, inline or from files. Options follow from `Rules`."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Annotated, Any, Literal, cast, get_args, get_origin, get_type_hints

from marshmallow import Schema, ValidationError
from msgspec import structs

from russian_poker.documents.digests import ruleset_digest
from russian_poker.documents.problems import FORBIDDEN, problem_of
from russian_poker.game.faults import Fault
from russian_poker.game.ruleset import Among, Between, Rulebook, Rules, Ruleset, contradictions
from russian_poker.i18n.message import say
from russian_poker.schemas.base import Field, FieldFault, ObjectSchema, T, expected
from russian_poker.schemas.fields import Flag, ListOf, MapOf, Text, Whole, Word

_MOST_ENTRIES = 16


def field_for(option: str, kind: Any) -> Field[Any]:
    """Returns the field that reads an option of this type.

    It refuses any type that it cannot read exactly, so that a new option is never half checked.
    """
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


_OPTIONS = get_type_hints(Rules, include_extras=True)
_OptionsSchema: Any = Schema.from_dict({name: field_for(name, _OPTIONS[name]) for name in _OPTIONS})


class ApprovedRulebook(dict[str, Ruleset]):
    """The part of a rulebook that one client is approved for, by names and by digests.

    Whatever is built on it can neither use nor mention another house's rules, since it has none.
    """

    def __init__(self, rulebook: Rulebook, approved: Collection[str]) -> None:
        super().__init__((name, each) for name, each in rulebook.items() if name in approved)
        # What inline rules may extend, and what they must come to.
        self.bases = {name: each for name, each in rulebook.items() if each.built_in} | self
        self.digests = {self[listed].digest if listed in self else listed for listed in approved}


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
        approved = rulebook if isinstance(rulebook, ApprovedRulebook) else None
        self.inline = RulesetSchema(rulebook if approved is None else approved.bases)
        self.approved_digests = None if approved is None else approved.digests


class RulesetField(KnownRulesetField):
    def read(self, value: object) -> Ruleset:
        if isinstance(value, str):
            return super().read(value)
        if not isinstance(value, dict):
            raise expected(say('the name of a ruleset, or an object with "extends"'), value)
        schema = cast("PlayedSchema[Any]", self.parent)
        ruleset = schema.inline.read(value)
        if schema.approved_digests is not None and ruleset.digest not in schema.approved_digests:
            detail = say(
                "These rules are not approved for this key. Their digest is {digest}.",
                digest=ruleset.digest,
            )
            # Not a `ValidationError`: whatever else is wrong, the refusal is for this alone.
            raise problem_of(FORBIDDEN, [Fault("ruleset_not_allowed", ("ruleset",), detail)])
        namesake = schema.inline.rulebook.get(ruleset.name.strip().lower(), ruleset)
        # A house's own file of that name is not in use, so it must not change the answer.
        differs = namesake.built_in and namesake.digest != ruleset.digest
        return structs.replace(ruleset, inline=True, differs=differs)
