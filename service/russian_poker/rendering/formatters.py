"""How a paper writes a message's values: 10♥ for Th, 2,500.00 for 2500.00, and text as text."""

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

# MERGED voices: How a paper writes a message's values: 10♥ for Th, 2,500.00 for 2500.00, and tex

AS_TEXT = "\N{VARIATION SELECTOR-15}"  # Without it, a phone draws a suit as an emoji.

_SUITS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}
FACES: dict[str, str] = {card: card[0].replace("T", "10") + _SUITS[card[1]] for card in DECK}
FACES[UNSEEN] = "??"

_MARKED_UP = str.maketrans(
    {suit: suit + AS_TEXT for suit in "♠♣"}
    | {suit: f'<span class="red">{suit}{AS_TEXT}</span>' for suit in "♥♦"}
)
_TYPESET = {card: face.translate(_MARKED_UP) for card, face in FACES.items()}
_escaped_template = lru_cache(maxsize=4096)(escape)


class TextFormatter(Formatter):
    def __init__(self, lang: str) -> None:
        super().__init__(lang)
        self._grouped = lru_cache(maxsize=4096)(self.grouped)
        self._labels: dict[tuple[str, str | None], str] = {}

    def __call__(self, value: Value) -> str:
        """Most of a paper is labels, which have no values and so are worded only once."""
        if type(value) is Message and not value.values:
            key = value.english, value.context
            return self._labels.get(key) or self._labels.setdefault(key, value.localize(self))
        if isinstance(value, str):
            return value and self.text(value)
        return self._grouped(str(value)) if isinstance(value, int) else value.localize(self)

    def filled(self, template: str, values: Mapping[str, Value]) -> str:
        words = super().filled(template, values)
        # A name or a currency may be an abbreviation, whose point then ends the sentence.
        return words[:-1] if words.endswith("..") and template.endswith("}.") else words

    def text(self, text: str) -> str:
        return isolated(text)

    def cards(self, cards: Iterable[str]) -> str:
        return " ".join(map(FACES.__getitem__, cards))

    def figure(self, digits: str) -> str:
        return self._grouped(digits)


class HtmlFormatter(TextFormatter):
    """Gives markup, in which a catalogue's words are escaped like anyone else's."""

    def filled(self, template: str, values: Mapping[str, Value]) -> str:
        return super().filled(_escaped_template(template), values)

    def text(self, text: str) -> str:
        return text if isinstance(text, Markup) else escape(isolated(text))

    def cards(self, cards: Iterable[str]) -> str:
        return " ".join([_TYPESET[card] for card in cards])


# MERGED values: Values that only a paper's messages hold.


class Figure(Struct, frozen=True):
    """A number whose sign and decimals are already chosen, such as +12.50."""

    digits: str

    def localize(self, formatter: Formatter) -> str:
        return formatter.figure(self.digits)


class Beside(Struct, frozen=True):
    """Values that stand together in any language, as a file and a line in it do."""

    values: Sequence[Value]
    between: str = " "

    def localize(self, formatter: Formatter) -> str:
        return self.between.join(map(formatter, self.values))


def signed(amount: Money) -> Figure:
    return Figure(("+" if amount > 0 else "") + format_money(amount))


def in_measure(measure: Measure, amount: Money) -> Value:
    """Only a net can go either way, so only a net has a sign."""
    return signed(amount) if measure == "net" else Amount(amount)


def in_currency(amount: Money, currency: str | None) -> Value:
    return Beside([Amount(amount), currency]) if currency else Amount(amount)
