"""Writes a message's values for people to read: 10♥ for Th, and 2,500.00 for 2500.00."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from html import escape

from markupsafe import Markup
from msgspec import Struct

from russian_poker.game.cards import DECK, UNSEEN
from russian_poker.game.money import Amount, Money, format_money
from russian_poker.game.round import Measure
from russian_poker.i18n.escaping import isolated
from russian_poker.i18n.formatter import Formatter, Value
from russian_poker.i18n.message import Message

AS_TEXT = "\N{VARIATION SELECTOR-15}"  # Without it, a phone draws a suit as an emoji.

_SUITS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}
FACES: dict[str, str] = {card: card[0].replace("T", "10") + _SUITS[card[1]] for card in DECK}
FACES[UNSEEN] = "??"

_SUITS_AS_HTML = str.maketrans(
    {suit: suit + AS_TEXT for suit in "♠♣"}
    | {suit: f'<span class="red">{suit}{AS_TEXT}</span>' for suit in "♥♦"}
)
_FACES_AS_HTML = {card: face.translate(_SUITS_AS_HTML) for card, face in FACES.items()}
_escaped_template = lru_cache(maxsize=4096)(escape)


class TextFormatter(Formatter):
    """Writes plain text, with suit symbols, grouped thousands and users' text escaped."""

    def __init__(self, lang: str) -> None:
        super().__init__(lang)
        self._grouped = lru_cache(maxsize=4096)(self.grouped)
        self._labels: dict[tuple[str, str | None], str] = {}

    def __call__(self, value: Value) -> str:
        """Writes a value. Labels, which are most of a page, are translated only once."""
        if type(value) is Message and not value.values:
            key = value.english, value.context
            return self._labels.get(key) or self._labels.setdefault(key, value.localize(self))
        if isinstance(value, str):
            return value and self.text(value)
        return self._grouped(str(value)) if isinstance(value, int) else value.localize(self)

    def fill(self, template: str, values: Mapping[str, Value]) -> str:
        words = super().fill(template, values)
        # A name or a currency may be an abbreviation, whose point then ends the sentence.
        return words[:-1] if words.endswith("..") and template.endswith("}.") else words

    def text(self, text: str) -> str:
        return isolated(text)

    def cards(self, cards: Iterable[str]) -> str:
        return " ".join(map(FACES.__getitem__, cards))

    def figure(self, digits: str) -> str:
        return self._grouped(digits)


class HtmlFormatter(TextFormatter):
    """Writes HTML, escaping a catalogue's words as well as users' text."""

    def fill(self, template: str, values: Mapping[str, Value]) -> str:
        return super().fill(_escaped_template(template), values)

    def text(self, text: str) -> str:
        return text if isinstance(text, Markup) else escape(isolated(text))

    def cards(self, cards: Iterable[str]) -> str:
        return " ".join([_FACES_AS_HTML[card] for card in cards])


class Figure(Struct, frozen=True):
    """A number whose sign and decimals are already chosen, such as +12.50."""

    digits: str

    def localize(self, formatter: Formatter) -> str:
        return formatter.figure(self.digits)


class Joined(Struct, frozen=True):
    """Values joined by the same separator in every language, such as a file and its line."""

    values: Sequence[Value]
    between: str = " "

    def localize(self, formatter: Formatter) -> str:
        return self.between.join(map(formatter, self.values))


def signed(amount: Money) -> Figure:
    return Figure(("+" if amount > 0 else "") + format_money(amount))


def in_measure(measure: Measure, amount: Money) -> Value:
    """Returns an amount to show, with a sign only if it is a net, which can go either way."""
    return signed(amount) if measure == "net" else Amount(amount)


def in_currency(amount: Money, currency: str | None) -> Value:
    return Joined([Amount(amount), currency]) if currency else Amount(amount)
