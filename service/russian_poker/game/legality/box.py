"""The checks of one box by itself: its stakes and its actions. Paths start at the box."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from russian_poker.game.actions.judge import judge
from russian_poker.game.actions.state import DECISION_AT, BoxState, Stage
from russian_poker.game.cards import UNSEEN, Cards
from russian_poker.game.combinations import paid_combinations
from russian_poker.game.faults import Fault, Gap, Violation
from russian_poker.game.hands import Hand, best_hand, hand_of
from russian_poker.game.money import Amount, Money
from russian_poker.game.names import ITEM_NAMES
from russian_poker.game.play import Decision, Play, is_instant, may_be_instant
from russian_poker.game.round import NOT_GIVEN, Box, BuyGame, Exchange, Ruling, Table, cards_taken
from russian_poker.game.ruleset import Rules
from russian_poker.game.rulings import CURED_BY
from russian_poker.game.wagers import OPENING_WAGERS, PLACED_BY
from russian_poker.game.wagers.insurance import is_insurable
from russian_poker.game.wagers.wager import OpeningWager
from russian_poker.i18n.message import Message, say

_FIRST_STAGE = {False: Stage.DEALT, True: Stage.DEALT_BLIND}
_INSURANCE_VIOLATIONS = (Violation.INSURANCE_OUT_OF_LIMITS, Violation.INSURANCE_HAND_TOO_WEAK)


class ReviewedBox(Struct, frozen=True):
    """A box that is in play."""

    index: int  # Among the record's boxes.
    box: Box
    state: BoxState  # After its last action.
    play: Play
    faults: Sequence[Fault]
    bought: bool  # It bought a game, rightly or not, and no ruling has undone that.
    taken: Cards  # Every card that the record shows it to have had from the deck.


def review_box(
    index: int, box: Box, dealer: Hand | None, table: Table, rules: Rules
) -> ReviewedBox:
    """Replays a box's actions, and returns its faults and what its play came to."""
    instant = is_instant(box.cards, box.blind, rules)
    if instant and not (box.ruling and box.actions):  # A ruling excuses playing on.
        state = BoxState(box, Stage.INSTANT)
    else:
        state = BoxState(box, _FIRST_STAGE[box.blind])

    faults = [*_check_stakes(box, table, rules)]
    bought = False
    for action in box.actions:
        if type(action) is BuyGame:
            if box.ruling is Ruling.TRIM and dealer and dealer.qualifies:
                state.skip_action()
                continue
            bought = True
        elif box.face_down and type(action) is Exchange and not _may_exchange_blind(box, rules):
            state.holding.lost_track = True  # Checking its discards would reveal its cards.
        found = judge(state, action, dealer, rules)
        state.take(action)
        if found:
            faults += found
            state.holding.lost_track |= any(f.code is Violation.INVALID_EXCHANGE for f in found)

    play = _play(state, instant, table, rules)
    if play.decision is Decision.UNDECIDED and state.in_order:
        faults += _check_undecided(box, rules)
    if faults:
        faults = [fault for fault in faults if not _is_excused(fault, state, play)]
    taken = cards_taken(box)
    for card, _ in state.holding.revealed:
        taken += (card,)
    return ReviewedBox(index, box, state, play, faults, bought, taken)


def with_ruling(reviewed: ReviewedBox, box: Box, table: Table) -> ReviewedBox | None:
    """Returns the review of the same box with a first ruling on it, without replaying its actions.

    Returns None if they must be replayed, since a ruling can undo a game or let a hand play on.
    """
    if reviewed.box.ruling or reviewed.bought or reviewed.play.decision is Decision.INSTANT:
        return None
    play = replace(reviewed.play, box=box, ruling=box.ruling, ante=_ante_in_play(box, table))
    faults = [fault for fault in reviewed.faults if not _is_excused(fault, reviewed.state, play)]
    return replace(reviewed, box=box, play=play, faults=faults)


def _may_exchange_blind(box: Box, rules: Rules) -> bool:
    fee = PLACED_BY[Exchange.type]
    return fee.is_offered(rules) and (fee.is_open_to_blind(rules) or box.ruling is not None)


def _check_stakes(box: Box, table: Table, rules: Rules) -> Iterator[Fault]:
    for wager in OPENING_WAGERS:
        amount = wager.placed(box)
        if amount is None:
            continue
        least, most = wager.limits(table)
        if not wager.is_offered(rules):
            detail = say("Box {box} stakes a {item} of {stake}, and this house offers none.")
            yield _stake_fault(Violation.BONUS_NOT_OFFERED, box, wager, amount, detail)
        elif least and amount < least:
            detail = say(
                "The {item} of {stake} on box {box} is below the table's minimum of {least}.",
                least=Amount(least),
            )
            yield _stake_fault(wager.out_of_limits, box, wager, amount, detail)
        elif most and amount > most:
            detail = say(
                "The {item} of {stake} on box {box} is above the table's maximum of {most}.",
                most=Amount(most),
            )
            yield _stake_fault(wager.out_of_limits, box, wager, amount, detail)


def _stake_fault(
    code: Violation, box: Box, wager: OpeningWager, amount: Money, detail: Message
) -> Fault:
    detail = detail.with_values(box=box.number, item=ITEM_NAMES[wager.item], stake=Amount(amount))
    return Fault(code, (wager.field,), detail)


def _ante_in_play(box: Box, table: Table) -> Money:
    if table.max_ante and box.ante > table.max_ante and box.ruling is Ruling.TRIM:
        return table.max_ante
    return box.ante


def _play(state: BoxState, instant: bool, table: Table, rules: Rules) -> Play:
    box, stage = state.box, state.stage
    ante = _ante_in_play(box, table)
    if instant and (box.ruling is not Ruling.STANDS or stage is Stage.INSTANT):
        return Play(box, box.ruling, Decision.INSTANT, ante, box.cards, best_hand(box.cards))
    cards = state.holding.final_cards()
    hand = hand_of(cards)
    combinations = paid_combinations(cards, hand, rules) if hand else ()
    decision, buys_game = DECISION_AT[stage], stage is Stage.BOUGHT
    return Play(box, box.ruling, decision, ante, cards, hand, combinations, state.draws, buys_game)


def _check_undecided(box: Box, rules: Rules) -> Iterator[Fault]:
    if may_be_instant(box, rules) and not box.actions:
        detail = say(
            "Box {box} takes no action, so its cards are needed to pay it at once.", box=box.number
        )
        yield Fault(Gap.CARD_NEEDED, ("cards", box.cards.index(UNSEEN)), detail)
    elif box.actions is NOT_GIVEN:
        yield Fault(Gap.MISSING_FIELD, ("actions",), say('"{field}" is required.', field="actions"))
    else:
        detail = say("Box {box} neither bets nor folds.", box=box.number)
        yield Fault(Violation.ACTION_OUT_OF_ORDER, ("actions",), detail, too_soon=True)


def _is_excused(fault: Fault, state: BoxState, play: Play) -> bool:
    """Whether a ruling cures the fault, or it is one of insurance that cannot be judged."""
    if fault.code in CURED_BY.get(play.ruling, ()):
        return True
    if fault.code not in _INSURANCE_VIOLATIONS:
        return False
    # Another fault may have left no hand, or no bet, to measure insurance by.
    never_bet = not state.in_order and play.decision is not Decision.BET
    return state.holding.lost_track or never_bet or _comes_back_whole(play)


def _comes_back_whole(play: Play) -> bool:
    """Whether this is a blind box whose hand, now face up, is too weak to insure."""
    return play.box.blind and not play.box.face_down and not (play.hand and is_insurable(play.hand))
