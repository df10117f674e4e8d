"""The order of a box's actions: perhaps a draw, then the decision, then perhaps a bought game."""

from enum import StrEnum, auto

from russian_poker.game.play import Decision
from russian_poker.game.round import ActionType
from russian_poker.words.message import say


class Stage(StrEnum):
    DEALT = auto()
    DEALT_BLIND = auto()
    INSTANT = auto()
    SIXTH = auto()
    EXCHANGED = auto()
    INSURED = auto()
    INSURED_BLIND = auto()
    INSURED_AND_EXCHANGED = auto()
    BET = auto()
    COVERED = auto()
    BOUGHT = auto()
    FOLDED = auto()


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

# What to say of an action that a stage does not lead on to.
OUT_OF_ORDER = {
    Stage.DEALT: say("Box {box} cannot {act} before the bet."),
    Stage.DEALT_BLIND: say("Box {box} cannot {act} before its bet."),
    Stage.INSTANT: say("Box {box} cannot {act} on a hand that is paid at once."),
    Stage.SIXTH: say("Box {box} cannot {act} straight after buying a sixth card."),
    Stage.EXCHANGED: say("Box {box} cannot {act} straight after an exchange."),
    Stage.INSURED: say("Box {box} cannot {act} between insuring and betting."),
    Stage.INSURED_BLIND: say("Box {box} cannot {act} between insuring blind and betting."),
    Stage.INSURED_AND_EXCHANGED: say("Box {box} cannot {act} after insuring and exchanging."),
    Stage.BET: say("Box {box} cannot {act} after betting."),
    Stage.COVERED: say("Box {box} cannot {act} after betting and insuring."),
    Stage.BOUGHT: say("Box {box} cannot {act} after buying a game."),
    Stage.FOLDED: say("Box {box} cannot {act} after folding."),
}
