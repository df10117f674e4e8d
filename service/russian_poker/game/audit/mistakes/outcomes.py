"""Mistakes about how a whole box ended."""

from collections.abc import Iterator

from msgspec.structs import replace

from russian_poker.game.audit.dispute import Dispute
from russian_poker.game.audit.rulings import totals_by_ruling
from russian_poker.game.ledger import Item, Line, Result
from russian_poker.game.play import Decision
from russian_poker.game.round import Ruling
from russian_poker.game.ruleset import Rules
from russian_poker.game.rulings import void_line
from russian_poker.game.settlement import settle_stakes
from russian_poker.game.showdown import Outcome, Showdown
from russian_poker.game.wagers import stakes_of

_OUTCOMES = {
    Outcome.FOLD: "a fold",
    Outcome.NO_GAME: "no game",
    Outcome.WIN: "a win",
    Outcome.PUSH: "a push",
    Outcome.LOSE: "a loss",
}
_AS_IF_RULED = {
    Ruling.STANDS: "played the stakes as they were placed",
    Ruling.TRIM: "played the stakes only up to their limits",
    Ruling.VOID: "handed every stake back",
    Ruling.FORFEIT: "took every stake",
}


def ruling_not_followed(dispute: Dispute) -> Iterator[str]:
    play = dispute.due.showdown.play
    if not (play.ruling or any(dispute.lines(Result.RETURNED, Item.EXCESS))):
        return
    for ruling, totals in totals_by_ruling(dispute.round, play.box):
        if dispute.fits(totals):
            due = f"the ruling was {play.ruling}" if play.ruling else "the excess was due back"
            yield f"{_AS_IF_RULED[ruling]}, though {due}"
            return  # On a box with no excess, to stand and to trim are one mistake.


def wrong_outcome(dispute: Dispute) -> Iterator[str]:
    showdown = dispute.due.showdown
    play = showdown.play
    if play.decision not in (Decision.BET, Decision.FOLD):
        return
    insurance = [line for line in dispute.wagers if line.item is Item.INSURANCE]
    for outcome in _outcomes_to_mistake(showdown, dispute.round.ruleset.rules):
        wagers = _settled_instead(dispute, outcome)
        # Insurance is settled apart, so the slip may or may not have reached it.
        apart = [line for line in wagers if line.item is not Item.INSURANCE] + insurance
        if dispute.fits_wagers(wagers) or dispute.fits_wagers(apart):
            against = f" against the dealer's {showdown.faced}" if showdown.dealer else ""
            yield (
                f"settled the box as {_OUTCOMES[outcome]}, not as {_OUTCOMES[showdown.outcome]}, "
                f"with {play.hand or 'unseen cards'}{against}"
            )
    if _was_refunded(dispute):
        yield f"handed every stake and fee back after {_OUTCOMES[showdown.outcome]}"


def _was_refunded(dispute: Dispute) -> bool:
    """More than a push, which would keep the fees and cannot follow a fold."""
    outcome = dispute.due.showdown.outcome
    if outcome is Outcome.FOLD or (outcome is Outcome.LOSE and any(dispute.lines(Result.FEE))):
        stakes = stakes_of(dispute.due.box, dispute.round.ruleset.rules)
        return dispute.fits_wagers([*map(void_line, stakes)])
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
    showdown, rules = dispute.due.showdown, dispute.round.ruleset.rules
    play, folded = showdown.play, outcome is Outcome.FOLD
    seen = Showdown(
        replace(play, decision=Decision.FOLD) if folded else play, showdown.dealer, outcome
    )
    stakes = stakes_of(play.box, rules)
    # Taken for a fold, the bet stayed with the player.
    kept = [stake for stake in stakes if folded and stake.wager.item is Item.BET]
    played = [stake for stake in stakes if stake not in kept]
    return [*settle_stakes(played, seen, dispute.round.table, rules), *map(void_line, kept)]
