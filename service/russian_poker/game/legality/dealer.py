"""The dealer's cards, and the draws for a bought game."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from russian_poker.game.cards import UNSEEN, Cards, are_readable
from russian_poker.game.dealer import DealerPlay, buy_game, card_given_up, must_draw_again
from russian_poker.game.faults import Fault, Gap, Path, Violation
from russian_poker.game.hands import Hand, best_hand
from russian_poker.game.legality.box import ReviewedBox, may_take
from russian_poker.game.round import BuyGame, Dealer
from russian_poker.game.ruleset import Rules

_DRAWS = ("dealer", "draws")


def review_dealer(
    dealer: Dealer, boxes: Sequence[ReviewedBox], rules: Rules
) -> tuple[DealerPlay | None, list[Fault]]:
    purchases = [
        (index, turn, reviewed.play.box)
        for index, reviewed in enumerate(boxes)
        for turn, action in enumerate(reviewed.play.box.actions)
        if isinstance(action, BuyGame)
    ]
    faults = [*check_seen(dealer.cards, ("dealer", "cards"))]
    if not purchases and (dealer.draws or dealer.replaced):
        at = _DRAWS if dealer.draws else ("dealer", "replaced")
        detail = "The dealer changed a card, but no box in this round bought a game."
        faults.append(Fault(Gap.DEALER_DRAWS_UNBOUGHT, at, detail))
    if not are_readable(dealer.cards):
        return None, faults

    hand = best_hand(dealer.cards)
    if hand.qualifies or not purchases:
        for index, turn, box in purchases:
            faults.append(already_qualifies(hand, ("actions", turn)).of_box(index, box))
        return DealerPlay(hand), faults

    if not dealer.draws and any(_rightly_bought(reviewed, rules) for reviewed in boxes):
        detail = "A game was bought, so the card or cards that the dealer drew are needed."
        faults.append(Fault(Gap.DEALER_DRAWS_MISSING, _DRAWS, detail))
    buyers = [box.number for _, _, box in purchases]
    faults += [replace(fault, touches=buyers) for fault in _check_replacement(dealer, rules)]
    if faults or not _has_drawn(dealer):
        return DealerPlay(hand), faults
    return DealerPlay(hand, buy_game(dealer.cards, dealer.draws, rules)), faults


def check_seen(cards: Cards, path: Path) -> Iterator[Fault]:
    for place, card in enumerate(cards):
        if card == UNSEEN:
            yield Fault(Gap.CARD_NEEDED, (*path, place), "This card is needed: it cannot be ??.")


def already_qualifies(hand: Hand, path: Path) -> Fault:
    detail = f"No game can be bought, because the dealer's {hand} already qualifies."
    return Fault(Violation.DEALER_ALREADY_QUALIFIES, path, detail)


def check_redraws(cards: Cards, draws: Cards, rules: Rules, path: Path) -> Iterator[Fault]:
    """Each draw but the last must be one that the house draws again."""
    for count in range(1, len(draws)):
        if not must_draw_again(cards, draws[:count], rules):
            detail = (
                f"{draws[count - 1]} stands in place of {card_given_up(cards, rules)}, "
                f"so {draws[count]} should not have been drawn."
            )
            yield Fault(Violation.INVALID_DEALER_DRAWS, (*path, count), detail)
            return


def _rightly_bought(reviewed: ReviewedBox, rules: Rules) -> bool:
    return reviewed.play.buys_game and may_take(reviewed.play.box, BuyGame.type, rules)


def _has_drawn(dealer: Dealer) -> bool:
    return bool(dealer.draws) and are_readable(dealer.cards + dealer.draws)


def _check_replacement(dealer: Dealer, rules: Rules) -> Iterator[Fault]:
    cards, draws, replaced = dealer.cards, dealer.draws, dealer.replaced
    due = card_given_up(cards, rules)
    yield from check_seen(draws, _DRAWS)
    if replaced not in (None, UNSEEN, due):
        detail = f"The dealer gave up {replaced}, but the {rules.buy_game_replaces} card is {due}."
        yield Fault(Violation.WRONG_CARD_REPLACED, ("dealer", "replaced"), detail)
    elif _has_drawn(dealer):
        needless = [*check_redraws(cards, draws, rules, _DRAWS)]
        yield from needless
        if not needless and must_draw_again(cards, draws, rules):
            detail = (
                f"{draws[-1]} has the rank of the {due} given up, so the dealer must draw again."
            )
            yield Fault(Violation.INVALID_DEALER_DRAWS, (*_DRAWS, len(draws) - 1), detail)
