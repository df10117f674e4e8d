"""Values that only a paper's messages hold."""

from collections.abc import Sequence

from msgspec import Struct

from russian_poker.game.money import Amount, Money, format_money
from russian_poker.game.round import Measure
from russian_poker.words.voice import Value, Voice


class Figure(Struct, frozen=True):
    """A number whose sign and decimals are already chosen, such as +12.50."""

    digits: str

    def worded(self, voice: Voice) -> str:
        return voice.figure(self.digits)


class Beside(Struct, frozen=True):
    """Values that stand together in any language, as a file and a line in it do."""

    values: Sequence[Value]
    between: str = " "

    def worded(self, voice: Voice) -> str:
        return self.between.join(map(voice, self.values))


def signed(amount: Money) -> Figure:
    return Figure(("+" if amount > 0 else "") + format_money(amount))


def in_measure(measure: Measure, amount: Money) -> Value:
    """Only a net can go either way, so only a net has a sign."""
    return signed(amount) if measure == "net" else Amount(amount)


def in_currency(amount: Money, currency: str | None) -> Value:
    return Beside([Amount(amount), currency]) if currency else Amount(amount)
