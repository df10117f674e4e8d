"""The checks of a round's cards: none is dealt twice, and none that a wager needs is unseen."""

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
from russian_poker.game.wagers.wager import Need, WhichCards
from russian_poker.i18n.message import Message, say

_UNAVAILABLE = (Violation.ACTION_NOT_OFFERED, Violation.ACTION_NOT_ALLOWED_BLIND)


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


def check_deck(groups: Sequence[CardGroup]) -> list[Fault]:
    """Returns a fault for each card that appears again. A discard is never dealt again."""
    faults = []
    first_seen: dict[Card, Message] = {}
    for group in groups:
        for place, card in enumerate(group.cards):
            if card not in first_seen:
                first_seen[card] = group.name_of(place)
            elif card != UNSEEN:
                detail = say(
                    "{card} appears twice: as {first} and as {second}.",
                    card=CardList((card,)),
                    first=first_seen[card],
                    second=group.name_of(place),
                )
                faults.append(Fault(Violation.DUPLICATE_CARD, group.path_to(place), detail))
    return faults


def check_dealing(dealer: Dealer, boxes: Sequence[ReviewedBox]) -> list[Fault]:
    # Saying where each card lies is slow, and is needed only if one is there twice.
    return check_deck(_card_groups(dealer, boxes)) if has_duplicate(dealer, boxes) else []


def has_duplicate(dealer: Dealer, boxes: Sequence[ReviewedBox]) -> bool:
    cards = [*dealer.cards, *dealer.draws]
    for reviewed in boxes:
        cards += reviewed.taken
    distinct = set(cards)
    return len(cards) - len(distinct) > (cards.count(UNSEEN) - 1 if UNSEEN in distinct else 0)


def check_box_seen(reviewed: ReviewedBox, dealer: DealerPlay | None, rules: Rules) -> Fault | None:
    """Returns the first ?? of this box that money depends on. Its path starts at the box."""
    box = reviewed.box
    if reviewed.play.hand and UNSEEN not in box.cards:
        return None
    for which, unnumbered in _needs_of(reviewed, dealer, rules):
        detail = unnumbered.with_values(box=box.number)
        if which is WhichCards.DEALT and UNSEEN in box.cards:
            return Fault(Gap.CARD_NEEDED, ("cards", box.cards.index(UNSEEN)), detail)
        if which is WhichCards.FINAL and (path := reviewed.state.holding.unseen_at()):
            return Fault(Gap.CARD_NEEDED, path, detail)
    return None


def check_dealer_seen(dealer: Dealer, boxes: Sequence[ReviewedBox], rules: Rules) -> list[Fault]:
    """Returns the gaps in a dealer's hand that cannot be read, if any box needs it."""
    reasons = {
        reviewed.box.number: need.detail
        for reviewed in boxes
        for need in _needs_of(reviewed, None, rules)
        if need.which is WhichCards.DEALER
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


def _card_groups(dealer: Dealer, boxes: Sequence[ReviewedBox]) -> list[CardGroup]:
    """Returns every card of a round, in the record's order."""
    groups = [
        CardGroup(dealer.cards, ("dealer", "cards"), say("card {place} of the dealer's hand"))
    ]
    for reviewed in boxes:
        groups += _card_groups_of_box(reviewed)
    name = say("card {place} of the dealer's draws")
    return [*groups, CardGroup(dealer.draws, ("dealer", "draws"), name)]


def _card_groups_of_box(reviewed: ReviewedBox) -> Iterator[CardGroup]:
    box, at = reviewed.box, ("boxes", reviewed.index)
    yield CardGroup(
        box.cards, (*at, "cards"), say("card {place} of box {box}'s hand", box=box.number)
    )
    for index, action in enumerate(box.actions):
        if type(action) is BuySixth:
            name = say("box {box}'s sixth card", box=box.number)
            yield CardGroup((action.card,), (*at, "actions", index, "card"), name, listed=False)
        elif type(action) is Exchange:
            name = say("card {place} of box {box}'s draw", box=box.number)
            yield CardGroup(action.draw, (*at, "actions", index, "draw"), name)
    for card, discard in reviewed.state.holding.revealed:
        name = say("box {box}'s discard", box=box.number)
        yield CardGroup((card,), (*at, *discard), name, listed=False)


def _needs_of(reviewed: ReviewedBox, dealer: DealerPlay | None, rules: Rules) -> Iterator[Need]:
    """Yields the cards that a box's stakes need. One that should not have been taken needs none."""
    box, play = reviewed.box, reviewed.play
    if not reviewed.state.in_order or play.decision is Decision.UNDECIDED:
        return
    unavailable = [box.actions[int(f.path[1])] for f in reviewed.faults if f.code in _UNAVAILABLE]
    for stake in stakes_of(box, rules):
        is_excess = stake.action and play.decision is Decision.INSTANT
        if stake.wager.is_offered(rules) and stake.action not in unavailable and not is_excess:
            yield from stake.wager.needs(play, dealer, rules)
