"""Where a message becomes words."""

import io
import string
from collections.abc import Iterable, Mapping
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from sys import intern
from typing import Protocol, Self, TypeAlias

# MERGED languages: The languages: English, which the code is written in, and one for each catalo

ENGLISH = "en"
CATALOGUES = Path(__file__).parent / "catalogues"
LANGUAGES = (ENGLISH, *sorted(path.stem for path in CATALOGUES.glob("*.mo")))

_catalogue_folders = [CATALOGUES]


def add_catalogues(folder: Path) -> None:
    """Adds the translations of another package's messages, before any of them is used."""
    _catalogue_folders.append(folder)
    translations_of.cache_clear()
    Formatter.of.cache_clear()


@cache
def translations_of(lang: str) -> NullTranslations:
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


# MERGED voice: Where a message becomes words.


class Localizable(Protocol):
    """A value that knows how it is said: a message, an amount, some cards, a hand."""

    def localize(self, formatter: "Formatter") -> str: ...


# A string is a name, a code or someone's own text, and is the same in every language.
Value: TypeAlias = Localizable | int | str


class Formatter:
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
        return value.localize(self) if hasattr(value, "localize") else self._plain(value)

    def _plain(self, value: int | str) -> str:
        return self.text(value) if isinstance(value, str) else self.figure(str(value))

    def filled(self, template: str, values: Mapping[str, Value]) -> str:
        words, rest = _pieces(template)
        for name, after in rest:
            value = values[name]
            said = value.localize(self) if hasattr(value, "localize") else self._plain(value)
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
    for literal, name, _, _ in string.Formatter().parse(template):
        stretches[-1] += literal
        if name:
            names.append(intern(name))  # As the keys of a message's values are.
            stretches.append("")
    return stretches[0], [*zip(names, stretches[1:], strict=True)]
