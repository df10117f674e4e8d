"""There is one deck, and a discard is never dealt again."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from russian_poker.game.cards import UNSEEN, Card, CardList, Cards
from russian_poker.game.dealer import DealerPlay
from russian_poker.game.faults import Fault, Gap, Path, Violation
from russian_poker.game.legality.box import ReviewedBox
from russian_poker.game.play import Decision
from russian_poker.game.round import NO_DEALER, BuySixth, Dealer, Exchange
from russian_poker.game.ruleset import Rules
from russian_poker.game.wagers import stakes_of
from russian_poker.game.wagers.wager import Need, Whose
from russian_poker.i18n.message import Message, say

# MERGED deck: There is one deck, and a discard is never dealt again.


class CardGroup(Struct, frozen=True):
    """Cards that left the deck together."""

    cards: Cards
    path: Path
    name: Message  # Of one of its cards, whose {place} is yet to be filled in.
    listed: bool = True  # Whether the path leads to a list of cards or to the one card.

    def path_to(self, place: int) -> Path:
        return (*self.path, place) if self.listed else self.path

    def name_of(self, place: int) -> Message:
        return self.name.with_values(place=place + 1)


def check_deck(packets: Sequence[CardGroup]) -> list[Fault]:
    faults = []
    first_seen: dict[Card, Message] = {}
    for packet in packets:
        for place, card in enumerate(packet.cards):
            if card not in first_seen:
                first_seen[card] = packet.name_of(place)
            elif card != UNSEEN:
                detail = say(
                    "{card} appears twice: as {first} and as {second}.",
                    card=CardList((card,)),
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


def _packets(dealer: Dealer, boxes: Sequence[ReviewedBox]) -> list[CardGroup]:
    """Every card of a round, in the record's order."""
    packets = [
        CardGroup(dealer.cards, ("dealer", "cards"), say("card {place} of the dealer's hand"))
    ]
    for reviewed in boxes:
        packets += _packets_of_box(reviewed)
    name = say("card {place} of the dealer's draws")
    return [*packets, CardGroup(dealer.draws, ("dealer", "draws"), name)]


def _packets_of_box(reviewed: ReviewedBox) -> Iterator[CardGroup]:
    box, at = reviewed.box, ("boxes", reviewed.index)
    yield CardGroup(
        box.cards, (*at, "cards"), say("card {place} of box {box}'s hand", box=box.number)
    )
    for turn, action in enumerate(box.actions):
        if type(action) is BuySixth:
            name = say("box {box}'s sixth card", box=box.number)
            yield CardGroup((action.card,), (*at, "actions", turn, "card"), name, listed=False)
        elif type(action) is Exchange:
            name = say("card {place} of box {box}'s draw", box=box.number)
            yield CardGroup(action.draw, (*at, "actions", turn, "draw"), name)
    for card, discard in reviewed.state.holding.revealed:
        name = say("box {box}'s discard", box=box.number)
        yield CardGroup((card,), (*at, *discard), name, listed=False)


# MERGED unseen: A card may be unseen only if no wager needs it.

_WITHHELD = (Violation.ACTION_NOT_OFFERED, Violation.ACTION_NOT_ALLOWED_BLIND)


def needs_of(reviewed: ReviewedBox, dealer: DealerPlay | None, rules: Rules) -> Iterator[Need]:
    """Of the stakes that play. One that should never have been taken needs no card."""
    box, play = reviewed.box, reviewed.play
    if not reviewed.state.in_order or play.decision is Decision.UNDECIDED:
        return
    withheld = [box.actions[int(f.path[1])] for f in reviewed.faults if f.code in _WITHHELD]
    for stake in stakes_of(box, rules):
        is_excess = stake.action and play.decision is Decision.INSTANT
        if stake.wager.is_offered(rules) and stake.action not in withheld and not is_excess:
            yield from stake.wager.needs(play, dealer, rules)


def check_box_seen(reviewed: ReviewedBox, dealer: DealerPlay | None, rules: Rules) -> Fault | None:
    """The first ?? of this box that money depends on. Its path starts at the box."""
    box = reviewed.box
    if reviewed.play.hand and UNSEEN not in box.cards:
        return None
    for whose, unnumbered in needs_of(reviewed, dealer, rules):
        detail = unnumbered.with_values(box=box.number)
        if whose is Whose.DEALT and UNSEEN in box.cards:
            return Fault(Gap.CARD_NEEDED, ("cards", box.cards.index(UNSEEN)), detail)
        if whose is Whose.FINAL and (path := reviewed.state.holding.unseen_at()):
            return Fault(Gap.CARD_NEEDED, path, detail)
    return None


def check_dealer_seen(dealer: Dealer, boxes: Sequence[ReviewedBox], rules: Rules) -> list[Fault]:
    """For a dealer whose hand cannot be read."""
    reasons = {
        reviewed.box.number: need.detail
        for reviewed in boxes
        for need in needs_of(reviewed, None, rules)
        if need.whose is Whose.DEALER
    }
    if not reasons:
        return []
    if dealer.cards:
        gaps = [*check_seen(dealer.cards, ("dealer", "cards"))]
    else:
        number, detail = next(iter(reasons.items()))
        path = ("dealer",) if dealer is NO_DEALER else ("dealer", "cards")
        gaps = [Fault(Gap.MISSING_FIELD, path, detail.with_values(box=number))]
    return [replace(gap, touches=[*reasons]) for gap in gaps]


def check_seen(cards: Cards, path: Path) -> Iterator[Fault]:
    for place, card in enumerate(cards):
        if card == UNSEEN:
            yield Fault(
                Gap.CARD_NEEDED, (*path, place), say("This card is needed: it cannot be ??.")
            )
