"""The cards on a statement: which to show, in what order, and which to mark."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from russian_poker.game.cards import UNSEEN, Card, Cards
from russian_poker.game.combinations import Combinations
from russian_poker.game.dealer import DealerPlay
from russian_poker.game.faults import Fault
from russian_poker.game.hands import Hand
from russian_poker.game.round import Box, BuySixth, Dealer, Exchange, Round
from russian_poker.statements.wording import FACES

Mark: TypeAlias = Literal["", "first", "second", "both", "changed", "offending"]

_PAID_AS: tuple[Mark, ...] = ("", "first", "second", "both")


class CardRow(NamedTuple):
    label: str
    cards: Sequence[tuple[Card, Mark]]
    caption: str = ""


def offending_cards(round: Round, faults: Sequence[Fault]) -> set[Card]:
    """The cards that faults point at. A card dealt twice is then marked in both its places."""
    cards: set[Card] = set()
    for fault in faults:
        value: Any = round
        for step in fault.path:
            value = value[step] if isinstance(step, int) else getattr(value, step, None)
        values = value if isinstance(value, tuple) else (value,)
        cards.update(Card(each) for each in values if isinstance(each, str))
    return cards - {UNSEEN}


def dealer_rows(
    recorded: Dealer, dealer: DealerPlay | None, offending: Collection[Card]
) -> Iterator[CardRow]:
    bought = dealer.bought_game if dealer else None
    if dealer:
        # A fault counts the cards in the order that they were recorded.
        cards = recorded.cards if offending else dealer.hand.cards
        given_up = bought.replaced if bought else None
        yield _row("Dealer", cards, offending, _standing(dealer.hand), changed=given_up)
    else:
        caption = (
            "Shown as recorded" if recorded.cards else "Not recorded: no money depends on the cards"
        )
        yield _row("Dealer", recorded.cards, offending, caption)
    if bought:
        draws = ", then ".join(FACES[card] for card in bought.draws)
        caption = f"Gave up {FACES[bought.replaced]} and drew {draws}. {_standing(bought.hand)}"
        yield _row("Bought game", bought.hand.cards, offending, caption, changed=bought.draws[-1])
        return
    if recorded.replaced:
        yield _row("Gave up", (recorded.replaced,), offending, "Shown as recorded")
    if recorded.draws:
        yield _row("Drew", recorded.draws, offending, "Shown as recorded")


def dealt_rows(box: Box, offending: Collection[Card] = ()) -> Iterator[CardRow]:
    """Every card that the record gives a box, in the order of play."""
    if box.cards:
        yield _row("Dealt", box.cards, offending)
    for action in box.actions:
        if isinstance(action, BuySixth):
            yield _row("Sixth card", (action.card,), offending)
        elif isinstance(action, Exchange):
            yield _row("Gave up", action.discard, offending)
            yield _row("Drew", action.draw, offending)


def hand_row(cards: Cards, hand: Hand, paid: Combinations) -> CardRow:
    """The best five and then a sixth card, each marked with the combinations that it is paid in."""
    first, second, *_ = [*(combination.cards for combination in paid), (), ()]
    laid_out = (*hand.cards, *(card for card in cards if card not in hand.cards))
    marked = [(card, _PAID_AS[(card in first) + 2 * (card in second)]) for card in laid_out]
    return CardRow("Hand", marked, hand.name.capitalize())


def _row(
    label: str,
    cards: Cards,
    offending: Collection[Card],
    caption: str = "",
    changed: Card | None = None,
) -> CardRow:
    marked: list[tuple[Card, Mark]] = [
        (card, "offending" if card in offending else "changed" if card == changed else "")
        for card in cards
    ]
    return CardRow(label, marked, caption)


def _standing(hand: Hand) -> str:
    return f"{hand.name.capitalize()}: {'qualifies' if hand.qualifies else 'does not qualify'}"
