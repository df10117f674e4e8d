"""A ruleset as plain JSON values."""

from dataclasses import asdict

from russian_poker.formats.documents.answers import Document
from russian_poker.game.returns import returns_of
from russian_poker.game.ruleset import Rules, Ruleset
from russian_poker.game.warnings import warnings_of
from russian_poker.words.languages import ENGLISH
from russian_poker.words.voice import Voice


def ruleset_entry(ruleset: Ruleset, lang: str = ENGLISH) -> Document:
    description = ruleset.description and Voice.of(lang)(ruleset.description)
    return {"name": ruleset.name, "description": description, "digest": ruleset.digest}


def ruleset_document(ruleset: Ruleset, lang: str = ENGLISH) -> Document:
    rules, voice = ruleset.rules, Voice.of(lang)
    return ruleset_entry(ruleset, lang) | {
        "options": options_document(rules),
        "returns": {
            item.value: {"hands": found.hands, "net": found.net, "percent": found.percent}
            for item, found in returns_of(rules).items()
        },
        "warnings": [
            {"code": code, "detail": voice(detail)} for code, detail in warnings_of(rules)
        ],
    }


def options_document(rules: Rules) -> Document:
    return {
        option: sorted(value) if isinstance(value, frozenset) else value
        for option, value in asdict(rules).items()
    }
