"""The order of a box's actions: perhaps a draw, then the decision, then perhaps a bought game."""

from enum import StrEnum

from russian_poker.game.play import Decision
from russian_poker.game.round import ActionType


class Stage(StrEnum):
    """Each is named by words that finish the sentence "Box 1 cannot fold ..."."""

    DEALT = "before the bet"
    DEALT_BLIND = "before its bet"
    INSTANT = "on a hand that is paid at once"
    SIXTH = "straight after buying a sixth card"
    EXCHANGED = "straight after an exchange"
    INSURED = "between insuring and betting"
    INSURED_BLIND = "between insuring blind and betting"
    INSURED_AND_EXCHANGED = "after insuring and exchanging"
    BET = "after betting"
    COVERED = "after betting and insuring"
    BOUGHT = "after buying a game"
    FOLDED = "after folding"


_DRAWS = {ActionType.BUY_SIXTH: Stage.SIXTH, ActionType.EXCHANGE: Stage.EXCHANGED}
_FOLD_OR_BET = {ActionType.FOLD: Stage.FOLDED, ActionType.BET: Stage.BET}
_DECISIONS = _FOLD_OR_BET | {ActionType.INSURE: Stage.INSURED}
_MUST_BET = {ActionType.BET: Stage.COVERED}
_EXCHANGE_INSURED = {ActionType.EXCHANGE: Stage.INSURED_AND_EXCHANGED}

NEXT_STAGE: dict[Stage, dict[ActionType, Stage]] = {
    Stage.DEALT: _DRAWS | _DECISIONS,
    Stage.DEALT_BLIND: _DRAWS | _FOLD_OR_BET | {ActionType.INSURE: Stage.INSURED_BLIND},
    Stage.INSTANT: {},
    Stage.SIXTH: _DECISIONS,
    Stage.EXCHANGED: {ActionType.EXCHANGE: Stage.EXCHANGED} | _DECISIONS,
    Stage.INSURED: _MUST_BET,
    Stage.INSURED_BLIND: {ActionType.BUY_SIXTH: Stage.INSURED} | _EXCHANGE_INSURED | _MUST_BET,
    Stage.INSURED_AND_EXCHANGED: _EXCHANGE_INSURED | _MUST_BET,
    Stage.BET: {ActionType.INSURE: Stage.COVERED, ActionType.BUY_GAME: Stage.BOUGHT},
    Stage.COVERED: {ActionType.BUY_GAME: Stage.BOUGHT},
    Stage.BOUGHT: {},
    Stage.FOLDED: {},
}

DECISION_AT = dict.fromkeys(Stage, Decision.UNDECIDED) | {
    Stage.INSTANT: Decision.INSTANT,
    Stage.BET: Decision.BET,
    Stage.COVERED: Decision.BET,
    Stage.BOUGHT: Decision.BET,
    Stage.FOLDED: Decision.FOLD,
}
