"""What a box would be due if the table had followed another house's rules."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import fields
from functools import lru_cache

from msgspec.structs import replace

from russian_poker.game.cards import HAND_SIZE
from russian_poker.game.hands import hand_of
from russian_poker.game.ledger import Item, Totals
from russian_poker.game.legality import Review, review_round
from russian_poker.game.legality.again import review_again
from russian_poker.game.round import ActionType, Round
from russian_poker.game.ruleset import Rulebook, Rules, Ruleset
from russian_poker.game.settlement import BoxSettlement, settle_box
from russian_poker.game.showdown import Outcome

_BY_ITS_HAND = (Outcome.WIN, ActionType.INSURE)
_BONUSES = (Item.BONUS, Item.DEALER_BONUS)
# The outcomes, actions and stakes without which an option cannot change what a box is due. Some
# only say what is legal. An option that is not listed is taken to matter to every box.
_MATTERS_TO: dict[str, Collection[str]] = {
    **dict.fromkeys(["max_boxes", "open_boxes_per_player", "blind_boxes_per_player"], ()),
    **dict.fromkeys(["equal_antes", "adjacent_boxes", "offered_actions", "blind_actions"], ()),
    **dict.fromkeys(["exchange_min_cards", "exchange_max_cards"], ()),
    **dict.fromkeys(["buy_game_redraw", "buy_game_when_insured"], ()),
    **dict.fromkeys(["insurance_min_antes", "insurance_on_weak_hand"], ()),
    **dict.fromkeys(["pay_table", "instant_pay_table"], ()),  # Only its own rows do: see `_terms`.
    "exchange_fees": [ActionType.EXCHANGE],
    "no_game_pay_table": [Outcome.NO_GAME],
    "ante_on_win": [Outcome.WIN],
    "second_combination": _BY_ITS_HAND,
    "paired_straight": _BY_ITS_HAND,
    "buy_game_replaces": [ActionType.BUY_GAME],
    "buy_game_fee": [ActionType.BUY_GAME],
    "ante_after_failed_buy": [ActionType.BUY_GAME],
    "insurance_max": [ActionType.INSURE],
    "insurance_covers": [ActionType.INSURE],
    "insurance_if_dealer_qualifies": [ActionType.INSURE],
    "bonus_pay_table": _BONUSES,
    "sixth_card_bonus_pay_table": _BONUSES,
    "dealer_bonus_offered": _BONUSES,
    "bonus_on_fold": _BONUSES,
    "cap_covers_bonus": _BONUSES,
}


class OtherHouses:
    def __init__(self, round: Round, review: Review, rulebook: Rulebook) -> None:
        self._round, self._review, self._rulebook = round, review, rulebook
        self._allows: dict[str, bool] = {}

    def totals(self, due: BoxSettlement) -> Iterator[tuple[Ruleset, Totals]]:
        """Under each ruleset that allows this box's play, and may pay it otherwise."""
        terms = _terms(due)
        own = terms(self._round.ruleset.rules)
        for ruleset in self._rulebook.values():
            if terms(ruleset.rules) != own:
                round = replace(self._round, ruleset=ruleset)
                if sound := review_again(round, self._review, due.box, due.showdown.play.ruling):
                    yield ruleset, settle_box(round, *sound).totals

    def allows_the_rest(self, ruleset: Ruleset) -> bool:
        """Whether every box that is sound would still be."""
        if ruleset.digest not in self._allows:
            plays = review_round(replace(self._round, ruleset=ruleset)).plays
            sound = {play.box.number for play in plays}
            self._allows[ruleset.digest] = all(p.box.number in sound for p in self._review.plays)
        return self._allows[ruleset.digest]


def _terms(due: BoxSettlement) -> Callable[[Rules], object]:
    """Gives as much of any rules as this box's figure can depend on."""
    box, dealt = due.box, hand_of(due.box.cards) if len(due.box.cards) == HAND_SIZE else None
    happened = frozenset(
        [due.showdown.outcome, *(each.type for each in box.actions)]
        + [item for item in _BONUSES if getattr(box, item)]
    )
    options = _options_that_matter(happened)
    paid = () if happened.isdisjoint(_BY_ITS_HAND) else due.showdown.play.combinations
    return lambda rules: (
        [getattr(rules, option) for option in options],
        [rules.pay_table[each.category] for each in paid],
        dealt and rules.instant_pay_table.get(dealt.category),
    )


@lru_cache(maxsize=1024)
def _options_that_matter(happened: frozenset[str]) -> list[str]:
    options = [option.name for option in fields(Rules)]
    return [each for each in options if not happened.isdisjoint(_MATTERS_TO.get(each, happened))]
