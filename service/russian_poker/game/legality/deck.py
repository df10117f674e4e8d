"""There is one deck, and a discard is never dealt again."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from russian_poker.game.cards import UNSEEN, Card, Cards
from russian_poker.game.legality.box import ReviewedBox
from russian_poker.game.legality.findings import Finding, Path, Violation
from russian_poker.game.round import BuySixth, Dealer, Exchange


class Packet(NamedTuple):
    """Cards that left the deck together."""

    cards: Cards
    path: Path
    name: str
    listed: bool = True  # Whether the path leads to a list of cards or to the one card.

    def path_to(self, place: int) -> Path:
        return (*self.path, place) if self.listed else self.path

    def name_of(self, place: int) -> str:
        return f"card {place + 1} of {self.name}" if self.listed else self.name


def check_deck(packets: Sequence[Packet]) -> Iterator[Finding]:
    dealt: dict[Card, tuple[Packet, int]] = {}
    for packet in packets:
        for place, card in enumerate(packet.cards):
            if card not in dealt:
                dealt[card] = packet, place
            elif card != UNSEEN:
                first = Packet.name_of(*dealt[card])
                detail = f"{card} appears twice: as {first} and as {packet.name_of(place)}."
                yield Finding(Violation.DUPLICATE_CARD, packet.path_to(place), detail)


def dealing(dealer: Dealer, boxes: Sequence[ReviewedBox]) -> list[Packet]:
    """Every card of a round, in the record's order."""
    packets = [Packet(dealer.cards, ("dealer", "cards"), "the dealer's hand")]
    for index, reviewed in enumerate(boxes):
        box, at = reviewed.play.box, ("boxes", index)
        owner = f"box {box.number}'s"
        packets.append(Packet(box.cards, (*at, "cards"), f"{owner} hand"))
        for turn, action in enumerate(box.actions):
            if isinstance(action, BuySixth):
                path = (*at, "actions", turn, "card")
                packets.append(Packet((action.card,), path, f"{owner} sixth card", listed=False))
            elif isinstance(action, Exchange):
                packets.append(Packet(action.draw, (*at, "actions", turn, "draw"), f"{owner} draw"))
        for card, discard in reviewed.holding.revealed:
            packets.append(Packet((card,), (*at, *discard), f"{owner} discard", listed=False))
    packets.append(Packet(dealer.draws, ("dealer", "draws"), "the dealer's draws"))
    return packets
