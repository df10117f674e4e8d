"""There is one deck, and a discard is never dealt again."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from russian_poker.game.cards import UNSEEN, Card, Cards, Shown
from russian_poker.game.faults import Fault, Path, Violation
from russian_poker.game.legality.box import ReviewedBox
from russian_poker.game.round import BuySixth, Dealer, Exchange
from russian_poker.words.message import Message, say


class Packet(Struct, frozen=True):
    """Cards that left the deck together."""

    cards: Cards
    path: Path
    name: Message  # Of one of its cards, whose {place} is yet to be filled in.
    listed: bool = True  # Whether the path leads to a list of cards or to the one card.

    def path_to(self, place: int) -> Path:
        return (*self.path, place) if self.listed else self.path

    def name_of(self, place: int) -> Message:
        return self.name.with_values(place=place + 1)


def check_deck(packets: Sequence[Packet]) -> list[Fault]:
    faults = []
    first_seen: dict[Card, Message] = {}
    for packet in packets:
        for place, card in enumerate(packet.cards):
            if card not in first_seen:
                first_seen[card] = packet.name_of(place)
            elif card != UNSEEN:
                detail = say(
                    "{card} appears twice: as {first} and as {second}.",
                    card=Shown((card,)),
                    first=first_seen[card],
                    second=packet.name_of(place),
                )
                faults.append(Fault(Violation.DUPLICATE_CARD, packet.path_to(place), detail))
    return faults


def check_dealing(dealer: Dealer, boxes: Sequence[ReviewedBox]) -> list[Fault]:
    # Saying where each card lies is slow, and is needed only if one is there twice.
    return check_deck(_packets(dealer, boxes)) if has_duplicate(dealer, boxes) else []


def has_duplicate(dealer: Dealer, boxes: Sequence[ReviewedBox]) -> bool:
    cards = [*dealer.cards, *dealer.draws]
    for reviewed in boxes:
        cards += reviewed.taken
    distinct = set(cards)
    return len(cards) - len(distinct) > (cards.count(UNSEEN) - 1 if UNSEEN in distinct else 0)


def _packets(dealer: Dealer, boxes: Sequence[ReviewedBox]) -> list[Packet]:
    """Every card of a round, in the record's order."""
    packets = [Packet(dealer.cards, ("dealer", "cards"), say("card {place} of the dealer's hand"))]
    for reviewed in boxes:
        packets += _packets_of_box(reviewed)
    name = say("card {place} of the dealer's draws")
    return [*packets, Packet(dealer.draws, ("dealer", "draws"), name)]


def _packets_of_box(reviewed: ReviewedBox) -> Iterator[Packet]:
    box, at = reviewed.box, ("boxes", reviewed.index)
    yield Packet(box.cards, (*at, "cards"), say("card {place} of box {box}'s hand", box=box.number))
    for turn, action in enumerate(box.actions):
        if type(action) is BuySixth:
            name = say("box {box}'s sixth card", box=box.number)
            yield Packet((action.card,), (*at, "actions", turn, "card"), name, listed=False)
        elif type(action) is Exchange:
            name = say("card {place} of box {box}'s draw", box=box.number)
            yield Packet(action.draw, (*at, "actions", turn, "draw"), name)
    for card, discard in reviewed.state.holding.revealed:
        name = say("box {box}'s discard", box=box.number)
        yield Packet((card,), (*at, *discard), name, listed=False)
