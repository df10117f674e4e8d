"""There is one deck, and a discard is never dealt again."""

from collections.abc import Sequence

from msgspec import Struct

from russian_poker.game.cards import UNSEEN, Card, Cards
from russian_poker.game.faults import Fault, Path, Violation
from russian_poker.game.legality.box import ReviewedBox
from russian_poker.game.round import Box, BuySixth, Dealer, Exchange


class Packet(Struct, frozen=True):
    """Cards that left the deck together."""

    cards: Cards
    path: Path
    name: str
    box: Box | None = None
    listed: bool = True  # Whether the path leads to a list of cards or to the one card.

    def path_to(self, place: int) -> Path:
        return (*self.path, place) if self.listed else self.path

    def name_of(self, place: int) -> str:
        name = f"box {self.box.number}'s {self.name}" if self.box else self.name
        return f"card {place + 1} of {name}" if self.listed else name


def check_deck(packets: Sequence[Packet]) -> list[Fault]:
    faults = []
    first_seen: dict[Card, str] = {}
    for packet in packets:
        for place, card in enumerate(packet.cards):
            if card not in first_seen:
                first_seen[card] = packet.name_of(place)
            elif card != UNSEEN:
                detail = (
                    f"{card} appears twice: as {first_seen[card]} and as {packet.name_of(place)}."
                )
                faults.append(Fault(Violation.DUPLICATE_CARD, packet.path_to(place), detail))
    return faults


def check_dealing(dealer: Dealer, boxes: Sequence[ReviewedBox]) -> list[Fault]:
    cards = [*dealer.cards, *dealer.draws]
    for reviewed in boxes:
        cards += reviewed.box.cards
        cards += cards_drawn(reviewed.box)
        for card, _ in reviewed.state.holding.revealed:
            cards.append(card)
    # Saying where each card lies is slow, and is needed only if one is there twice.
    return [] if len(set(cards)) == len(cards) else check_deck(_packets(dealer, boxes))


def cards_drawn(box: Box) -> Cards:
    drawn: Cards = ()
    for action in box.actions:
        if isinstance(action, BuySixth):
            drawn += (action.card,)
        elif isinstance(action, Exchange):
            drawn += action.draw
    return drawn


def _packets(dealer: Dealer, boxes: Sequence[ReviewedBox]) -> list[Packet]:
    """Every card of a round, in the record's order."""
    packets = [Packet(dealer.cards, ("dealer", "cards"), "the dealer's hand")]
    for reviewed in boxes:
        index, box = reviewed.index, reviewed.box
        packets.append(Packet(box.cards, ("boxes", index, "cards"), "hand", box))
        for turn, action in enumerate(box.actions):
            if isinstance(action, BuySixth):
                path = ("boxes", index, "actions", turn, "card")
                packets.append(Packet((action.card,), path, "sixth card", box, listed=False))
            elif isinstance(action, Exchange):
                path = ("boxes", index, "actions", turn, "draw")
                packets.append(Packet(action.draw, path, "draw", box))
        for card, discard in reviewed.state.holding.revealed:
            packets.append(
                Packet((card,), ("boxes", index, *discard), "discard", box, listed=False)
            )
    packets.append(Packet(dealer.draws, ("dealer", "draws"), "the dealer's draws"))
    return packets
