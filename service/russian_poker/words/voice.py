"""Where a message becomes words."""

from collections.abc import Iterable, Mapping
from functools import cache
from string import Formatter
from sys import intern
from typing import Protocol, Self, TypeAlias

from russian_poker.words.languages import ENGLISH, translations_of


class Worded(Protocol):
    """A value that knows how it is said: a message, an amount, some cards, a hand."""

    def worded(self, voice: "Voice") -> str: ...


# A string is a name, a code or someone's own text, and is the same in every language.
Value: TypeAlias = Worded | int | str


class Voice:
    """One language, as JSON's sentences have it. A paper overrides how some values are written."""

    def __init__(self, lang: str) -> None:
        self.lang = lang
        self.translations = translations = translations_of(lang)
        self.gettext, self.pgettext = cache(translations.gettext), cache(translations.pgettext)
        self._point = translations.pgettext("between a number and its decimals", ".")
        self._gap = translations.pgettext("between a number's thousands", ",")

    @classmethod
    @cache
    def of(cls, lang: str) -> Self:
        return cls(lang)

    def __call__(self, value: Value) -> str:
        return value.worded(self) if hasattr(value, "worded") else self._plain(value)

    def _plain(self, value: int | str) -> str:
        return self.text(value) if isinstance(value, str) else self.figure(str(value))

    def filled(self, template: str, values: Mapping[str, Value]) -> str:
        words, rest = _pieces(template)
        for name, after in rest:
            value = values[name]
            said = value.worded(self) if hasattr(value, "worded") else self._plain(value)
            words = f"{words}{said}{after}"
        return words

    def text(self, text: str) -> str:
        return text

    def cards(self, cards: Iterable[str]) -> str:
        return " ".join(cards)

    def figure(self, digits: str) -> str:
        """A number such as -1250.50. English JSON has it as in the fields beside the sentence."""
        return digits if self.lang == ENGLISH else self.grouped(digits)

    def grouped(self, digits: str) -> str:
        """Works on the digits, so that none is lost however many there are."""
        whole, point, decimals = digits.lstrip("+-").partition(".")
        sign = digits[0] if digits[0] in "+-" else ""
        return sign + f"{int(whole):,}".replace(",", self._gap) + (point and self._point) + decimals


@cache
def _pieces(template: str) -> tuple[str, list[tuple[str, str]]]:
    """The first words, then each placeholder and the words after it."""
    names, stretches = [], [""]
    for literal, name, _, _ in Formatter().parse(template):
        stretches[-1] += literal
        if name:
            names.append(intern(name))  # As the keys of a message's values are.
            stretches.append("")
    return stretches[0], [*zip(names, stretches[1:], strict=True)]
