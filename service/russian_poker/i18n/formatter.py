"""The languages and their catalogues, and the formatter that writes a message in one of them."""

import io
import string
from collections.abc import Iterable, Mapping
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from sys import intern
from typing import Protocol, Self, TypeAlias

ENGLISH = "en"
_CATALOGUES = Path(__file__).parent / "catalogues"
LANGUAGES = (ENGLISH, *sorted(path.stem for path in _CATALOGUES.glob("*.mo")))

_catalogue_folders = [_CATALOGUES]


class Localizable(Protocol):
    """A value that can write itself in a language: a message, an amount, some cards, a hand."""

    def localize(self, formatter: "Formatter") -> str: ...


# A string is a name, a code or someone's own text, and is the same in every language.
Value: TypeAlias = Localizable | int | str


def add_catalogues(folder: Path) -> None:
    """Adds the translations of another package's messages, before any of them is used."""
    _catalogue_folders.append(folder)
    _translations_of.cache_clear()
    Formatter.of.cache_clear()


@cache
def _translations_of(lang: str) -> NullTranslations:
    """Returns a language's translations, from the catalogues that `make messages` compiles."""
    if lang == ENGLISH:
        return NullTranslations()
    if lang not in LANGUAGES:
        raise ValueError(f"lang must be one of {', '.join(LANGUAGES)}, not {lang!r}.")
    translations, *others = [
        GNUTranslations(io.BytesIO((folder / f"{lang}.mo").read_bytes()))
        for folder in _catalogue_folders
    ]
    for other in others:
        translations.add_fallback(other)
    return translations


class Formatter:
    """Writes messages and their values in one language, in the style of JSON answers.

    The subclasses in `rendering.formatters` write cards, figures and text for people to read.
    """

    def __init__(self, lang: str) -> None:
        self.lang = lang
        self.translations = translations = _translations_of(lang)
        self.gettext, self.pgettext = cache(translations.gettext), cache(translations.pgettext)
        self._decimal_mark = translations.pgettext("between a number and its decimals", ".")
        self._thousands_separator = translations.pgettext("between a number's thousands", ",")

    @classmethod
    @cache
    def of(cls, lang: str) -> Self:
        return cls(lang)

    def __call__(self, value: Value) -> str:
        return value.localize(self) if hasattr(value, "localize") else self._plain(value)

    def _plain(self, value: int | str) -> str:
        return self.text(value) if isinstance(value, str) else self.figure(str(value))

    def fill(self, template: str, values: Mapping[str, Value]) -> str:
        words, rest = _parse_template(template)
        for name, after in rest:
            value = values[name]
            written = value.localize(self) if hasattr(value, "localize") else self._plain(value)
            words = f"{words}{written}{after}"
        return words

    def text(self, text: str) -> str:
        return text

    def cards(self, cards: Iterable[str]) -> str:
        return " ".join(cards)

    def figure(self, digits: str) -> str:
        """Writes a number such as -1250.50. In English it stays as JSON's own fields have it."""
        return digits if self.lang == ENGLISH else self.grouped(digits)

    def grouped(self, digits: str) -> str:
        """Groups the thousands. It works on the digits, so a long number loses none."""
        whole, point, decimals = digits.lstrip("+-").partition(".")
        sign = digits[0] if digits[0] in "+-" else ""
        return (
            sign
            + f"{int(whole):,}".replace(",", self._thousands_separator)
            + (point and self._decimal_mark)
            + decimals
        )


@cache
def _parse_template(template: str) -> tuple[str, list[tuple[str, str]]]:
    """Splits a template into its first words, and each placeholder with the words after it."""
    names, literals = [], [""]
    for literal, name, _, _ in string.Formatter().parse(template):
        literals[-1] += literal
        if name:
            names.append(intern(name))  # As the keys of a message's values are.
            literals.append("")
    return literals[0], [*zip(names, literals[1:], strict=True)]
