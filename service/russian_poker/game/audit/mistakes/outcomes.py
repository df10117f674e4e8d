"""Mistakes about how a whole box ended."""

from collections.abc import Iterator

from msgspec.structs import replace

from russian_poker.game.audit.dispute import Dispute
from russian_poker.game.audit.rulings import if_void, settle_by_ruling
from russian_poker.game.ledger import Item, Line, Result
from russian_poker.game.names import RULING_NAMES
from russian_poker.game.play import Decision
from russian_poker.game.round import Ruling
from russian_poker.game.ruleset import Rules
from russian_poker.game.rulings import void_line
from russian_poker.game.settlement import settle_stakes
from russian_poker.game.showdown import Outcome, Showdown
from russian_poker.words.message import Message, say, say_as

_OUTCOMES = {
    Outcome.FOLD: say_as("an outcome", "a fold"),
    Outcome.NO_GAME: say_as("an outcome", "no game"),
    Outcome.WIN: say_as("an outcome", "a win"),
    Outcome.PUSH: say_as("an outcome", "a push"),
    Outcome.LOSE: say_as("an outcome", "a loss"),
}
# A record does not say when a ruling was made, and most come after the payment.
_BEFORE_A_RULING = {
    Ruling.STANDS: say(
        "The figure fits if the table played the stakes as they were placed. "
        "The ruling, which may have come later, was {ruling}."
    ),
    Ruling.TRIM: say(
        "The figure fits if the table played only the stakes that the rules allow. "
        "The ruling, which may have come later, was {ruling}."
    ),
    Ruling.VOID: say(
        "The figure fits if the table handed every stake back. "
        "The ruling, which may have come later, was {ruling}."
    ),
    Ruling.FORFEIT: say(
        "The figure fits if the table took every stake. "
        "The ruling, which may have come later, was {ruling}."
    ),
}
_DESPITE_AN_EXCESS = {
    Ruling.STANDS: say(
        "The figure fits if the table played the stakes as they were placed, "
        "though the excess was due back."
    ),
    Ruling.TRIM: say(
        "The figure fits if the table played the stakes only up to their limits, "
        "though the excess was due back."
    ),
    Ruling.VOID: say(
        "The figure fits if the table handed every stake back, though the excess was due back."
    ),
    Ruling.FORFEIT: say(
        "The figure fits if the table took every stake, though the excess was due back."
    ),
}


def ruling_not_followed(dispute: Dispute) -> Iterator[Message]:
    play = dispute.due.showdown.play
    if not (play.ruling or dispute.lines(Result.RETURNED, Item.EXCESS)):
        return
    for ruling, totals, _ in settle_by_ruling(
        dispute.round, dispute.review, play.box, dispute.due.stakes
    ):
        if dispute.fits(totals):
            if play.ruling:
                yield _BEFORE_A_RULING[ruling].with_values(ruling=RULING_NAMES[play.ruling])
            else:
                yield _DESPITE_AN_EXCESS[ruling]
            return  # On a box with no excess, to stand and to trim are one mistake.


def wrong_outcome(dispute: Dispute) -> Iterator[Message]:
    showdown = dispute.due.showdown
    play = showdown.play
    if play.decision not in (Decision.BET, Decision.FOLD):
        return
    rules = dispute.round.ruleset.rules
    insurance = [line for line in dispute.wagers if line.item is Item.INSURANCE]
    for outcome in _outcomes_to_mistake(showdown, rules):
        if outcome is showdown.outcome:
            continue
        wagers = _settled_instead(dispute, outcome)
        # Insurance is settled apart, so the slip may or may not have reached it.
        apart = insurance and [line for line in wagers if line.item is not Item.INSURANCE]
        if dispute.fits_wagers(wagers) or (apart and dispute.fits_wagers(apart + insurance)):
            yield _mistaken_for(outcome, showdown)
    if _was_refunded(dispute):
        yield say(
            "The figure fits if the table handed every stake and fee back after {due}.",
            due=_OUTCOMES[showdown.outcome],
        )


def _mistaken_for(outcome: Outcome, showdown: Showdown) -> Message:
    if showdown.dealer:
        detail = say(
            "The figure fits if the table settled the box as {outcome}, not as {due}, "
            "with {hand} against the dealer's {dealer}.",
            dealer=showdown.faced,
        )
    else:
        detail = say(
            "The figure fits if the table settled the box as {outcome}, not as {due}, with {hand}."
        )
    hand = showdown.play.hand or say("unseen cards")
    return detail.with_values(
        outcome=_OUTCOMES[outcome], due=_OUTCOMES[showdown.outcome], hand=hand
    )


def _was_refunded(dispute: Dispute) -> bool:
    """More than a push, which would keep the fees and cannot follow a fold."""
    outcome = dispute.due.showdown.outcome
    if outcome is Outcome.FOLD or (outcome is Outcome.LOSE and dispute.lines(Result.FEE)):
        return dispute.fits(if_void(dispute.due.stakes))
    return False


def _outcomes_to_mistake(showdown: Showdown, rules: Rules) -> Iterator[Outcome]:
    """Those that the cards in the record are enough to settle."""
    play = showdown.play
    yield Outcome.FOLD
    if showdown.dealer and (play.hand or not rules.no_game_pay_table):
        yield Outcome.NO_GAME
    if play.decision is Decision.BET and play.hand:
        yield from (Outcome.LOSE, Outcome.PUSH, *([Outcome.WIN] if play.combinations else []))


def _settled_instead(dispute: Dispute, outcome: Outcome) -> list[Line]:
    showdown, stakes, rules = dispute.due.showdown, dispute.due.stakes, dispute.round.ruleset.rules
    if outcome is not Outcome.FOLD:
        return settle_stakes(stakes, replace(showdown, outcome=outcome), dispute.round.table, rules)
    seen = Showdown(replace(showdown.play, decision=Decision.FOLD), showdown.dealer, outcome)
    # Taken for a fold, the bet stayed with the player.
    kept = [stake for stake in stakes if stake.wager.item is Item.BET]
    played = [stake for stake in stakes if stake not in kept]
    return [*settle_stakes(played, seen, dispute.round.table, rules), *map(void_line, kept)]
