"""A card may be unseen only if no wager needs it."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from russian_poker.game.cards import UNSEEN, Cards
from russian_poker.game.dealer import DealerPlay
from russian_poker.game.faults import Fault, Gap, Path, Violation
from russian_poker.game.legality.box import ReviewedBox
from russian_poker.game.play import Decision
from russian_poker.game.round import NO_DEALER, Dealer
from russian_poker.game.ruleset import Rules
from russian_poker.game.wagers import stakes_of
from russian_poker.game.wagers.wager import Need, Whose
from russian_poker.words.message import say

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
