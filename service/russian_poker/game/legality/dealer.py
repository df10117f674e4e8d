"""The checks of the dealer's draws for a bought game."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from russian_poker.game.cards import UNSEEN, CardList, Cards, are_readable
from russian_poker.game.dealer import DealerPlay, buy_game, card_given_up, must_draw_again
from russian_poker.game.faults import Fault, Gap, Path, Violation
from russian_poker.game.hands import Hand
from russian_poker.game.legality.box import ReviewedBox
from russian_poker.game.legality.cards import check_seen
from russian_poker.game.round import Box, BuyGame, Dealer
from russian_poker.game.ruleset import Rules
from russian_poker.i18n.message import say

_DRAWS = ("dealer", "draws")
_BUY_GAME = BuyGame()


def without_undone_draws(
    dealer: Dealer, in_play: Sequence[ReviewedBox], boxes: Iterable[Box]
) -> Dealer:
    """Returns the dealer without any draws, if rulings have undone every purchase of the game."""
    if not (dealer.draws or dealer.replaced) or any(reviewed.bought for reviewed in in_play):
        return dealer
    return Dealer(dealer.cards) if any(_BUY_GAME in box.actions for box in boxes) else dealer


def review_draws(
    dealer: Dealer, hand: Hand | None, boxes: Sequence[ReviewedBox], rules: Rules
) -> tuple[DealerPlay | None, list[Fault]]:
    """Returns the dealer's play and its faults. `hand` is the first, if it can be read."""
    as_dealt = DealerPlay(hand) if hand else None
    buyers = [reviewed.box.number for reviewed in boxes if reviewed.bought]
    if not buyers and (dealer.draws or dealer.replaced):
        at = _DRAWS if dealer.draws else ("dealer", "replaced")
        detail = say("The dealer changed a card, but no box in this round bought a game.")
        return as_dealt, [Fault(Gap.DEALER_DRAWS_UNBOUGHT, at, detail)]
    if not buyers or hand is None or hand.qualifies:
        return as_dealt, []

    faults = [*_check_replacement(dealer, rules)]
    if not dealer.draws and any(map(_rightly_bought, boxes)):
        detail = say("A game was bought, so the card or cards that the dealer drew are needed.")
        faults.insert(0, Fault(Gap.DEALER_DRAWS_MISSING, _DRAWS, detail))
    if faults or not _has_drawn(dealer):
        return as_dealt, [replace(fault, touches=buyers) for fault in faults]
    return DealerPlay(hand, buy_game(dealer.cards, dealer.draws, rules)), []


def check_redraws(cards: Cards, draws: Cards, rules: Rules, path: Path) -> Iterator[Fault]:
    """Yields a fault for the first card that was drawn after a draw that stands."""
    for count in range(1, len(draws)):
        if not must_draw_again(cards, draws[:count], rules):
            detail = say(
                "{drawn} stands in place of {replaced}, so {needless} should not have been drawn.",
                drawn=CardList((draws[count - 1],)),
                replaced=CardList((card_given_up(cards, rules),)),
                needless=CardList((draws[count],)),
            )
            yield Fault(Violation.INVALID_DEALER_DRAWS, (*path, count), detail)
            return


def _rightly_bought(reviewed: ReviewedBox) -> bool:
    if not reviewed.play.buys_game:
        return False
    purchase = ("actions", reviewed.box.actions.index(_BUY_GAME))
    return all(fault.path != purchase for fault in reviewed.faults)


def _has_drawn(dealer: Dealer) -> bool:
    return bool(dealer.draws) and are_readable(dealer.cards + dealer.draws)


def _check_replacement(dealer: Dealer, rules: Rules) -> Iterator[Fault]:
    cards, draws, replaced = dealer.cards, dealer.draws, dealer.replaced
    due = card_given_up(cards, rules)
    yield from check_seen(draws, _DRAWS)
    if replaced and replaced not in (UNSEEN, due):
        if rules.buy_game_replaces == "highest":
            detail = say("The dealer gave up {replaced}, but the highest card is {due}.")
        else:
            detail = say("The dealer gave up {replaced}, but the lowest card is {due}.")
        detail = detail.with_values(replaced=CardList((replaced,)), due=CardList((due,)))
        yield Fault(Violation.WRONG_CARD_REPLACED, ("dealer", "replaced"), detail)
    elif _has_drawn(dealer):
        needless = [*check_redraws(cards, draws, rules, _DRAWS)]
        yield from needless
        if not needless and must_draw_again(cards, draws, rules):
            last = (*_DRAWS, len(draws) - 1)
            detail = say(
                "{drawn} has the rank of the {replaced} given up, so the dealer must draw again.",
                drawn=CardList(draws[-1:]),
                replaced=CardList((due,)),
            )
            yield Fault(Violation.INVALID_DEALER_DRAWS, last, detail, too_soon=True)
