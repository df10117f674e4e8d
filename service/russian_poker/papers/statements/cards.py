"""The cards on a statement: which to show, in what order, and which to mark."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, TypeAlias

from msgspec import Struct

from russian_poker.game.cards import UNSEEN, Card, Cards
from russian_poker.game.combinations import Combinations
from russian_poker.game.dealer import DealerPlay
from russian_poker.game.faults import Fault
from russian_poker.game.hands import Hand
from russian_poker.game.round import Box, BuySixth, Dealer, Exchange, Round
from russian_poker.papers.statements.wording import FACES

Mark: TypeAlias = Literal["first", "second", "both", "changed", "offending"]
Marks: TypeAlias = Mapping[Card, Mark]

_AS_RECORDED = "Shown as recorded"
_NOT_RECORDED = "Not recorded: no money depends on the cards"


class CardRow(Struct, frozen=True):
    label: str
    cards: Cards
    marks: Marks
    caption: str = ""


def offending_cards(round: Round, faults: Sequence[Fault]) -> Marks:
    """The cards that faults point at. A card dealt twice is then marked in both its places."""
    cards: set[Card] = set()
    for fault in faults:
        value: Any = round
        for step in fault.path:
            value = value[step] if isinstance(step, int) else getattr(value, step, None)
        values = value if isinstance(value, tuple) else (value,)
        cards.update(Card(each) for each in values if isinstance(each, str))
    return dict.fromkeys(cards - {UNSEEN}, "offending")


def dealer_rows(recorded: Dealer, dealer: DealerPlay | None, marks: Marks) -> Iterator[CardRow]:
    bought = dealer.bought_game if dealer else None
    # A fault counts the cards in the order that they were recorded.
    cards = dealer.hand.cards if dealer and not marks else recorded.cards
    if bought:
        marks = {bought.replaced: "changed", bought.draws[-1]: "changed", **marks}
    if dealer:
        yield CardRow("Dealer", cards, marks, _standing(dealer.hand))
    else:
        yield CardRow("Dealer", cards, marks, _AS_RECORDED if cards else _NOT_RECORDED)
    if bought:
        draws = ", then ".join(FACES[card] for card in bought.draws)
        caption = f"Gave up {FACES[bought.replaced]} and drew {draws}. {_standing(bought.hand)}"
        yield CardRow("Bought game", bought.hand.cards, marks, caption)
        return
    if recorded.replaced:
        yield CardRow("Gave up", (recorded.replaced,), marks, _AS_RECORDED)
    if recorded.draws:
        yield CardRow("Drew", recorded.draws, marks, _AS_RECORDED)


def dealt_rows(box: Box, marks: Marks) -> list[CardRow]:
    """Every card that the record gives a box, in the order of play."""
    rows = [CardRow("Dealt", box.cards, marks)] if box.cards else []
    for action in box.actions:
        if isinstance(action, BuySixth):
            rows.append(CardRow("Sixth card", (action.card,), marks))
        elif isinstance(action, Exchange):
            rows += CardRow("Gave up", action.discard, marks), CardRow("Drew", action.draw, marks)
    return rows


def hand_row(cards: Cards, hand: Hand, paid: Combinations) -> CardRow:
    """The best five and then a sixth card, each marked with the combinations that it is paid in."""
    marks: dict[Card, Mark] = dict.fromkeys(paid[0].cards, "first") if paid else {}
    for card in paid[1].cards if paid[1:] else ():
        marks[card] = "both" if card in marks else "second"
    spare = set(cards).difference(hand.cards)
    return CardRow("Hand", (*hand.cards, *spare), marks, str(hand.name).capitalize())


def _standing(hand: Hand) -> str:
    return f"{str(hand.name).capitalize()}: {'qualifies' if hand.qualifies else 'does not qualify'}"
