"""The order of a box's actions: perhaps a draw, then the decision, then perhaps a bought game."""

from collections.abc import Sequence

from russian_poker.game.faults import Fault, Violation
from russian_poker.game.round import Action

# Each stage is named by words that finish the sentence "Box 1 cannot fold ...".
_DEALT = "before the bet"
_SIXTH = "straight after buying a sixth card"
_EXCHANGED = "straight after an exchange"
_INSURED = "between insuring and betting"
_BET = "after betting"
_COVERED = "after betting and insuring"
_BOUGHT = "after buying a game"
_FOLDED = "after folding"

_DECISIONS = {"fold": _FOLDED, "bet": _BET, "insure": _INSURED}
_NEXT_STAGE = {
    _DEALT: {"buy_sixth": _SIXTH, "exchange": _EXCHANGED, **_DECISIONS},
    _SIXTH: _DECISIONS,
    _EXCHANGED: {"exchange": _EXCHANGED, **_DECISIONS},
    _INSURED: {"bet": _COVERED},
    _BET: {"insure": _COVERED, "buy_game": _BOUGHT},
    _COVERED: {"buy_game": _BOUGHT},
    _BOUGHT: {},
    _FOLDED: {},
}
_DECIDED = frozenset({_BET, _COVERED, _BOUGHT, _FOLDED})

VERBS = {
    "buy_sixth": "buy a sixth card",
    "exchange": "exchange cards",
    "fold": "fold",
    "bet": "bet",
    "insure": "insure",
    "buy_game": "buy the dealer a game",
}


def follow_order(number: int, actions: Sequence[Action]) -> tuple[int, Fault | None]:
    """How many actions come in order, and the first fault. What comes after it means nothing."""
    stage = _DEALT
    for turn, action in enumerate(actions):
        following = _NEXT_STAGE[stage].get(action.type)
        if following is None:
            detail = f"Box {number} cannot {VERBS[action.type]} {stage}."
            return turn, Fault(Violation.ACTION_OUT_OF_ORDER, ("actions", turn), detail)
        stage = following
    if stage in _DECIDED:
        return len(actions), None
    detail = f"Box {number} neither bets nor folds."
    return len(actions), Fault(Violation.ACTION_OUT_OF_ORDER, ("actions",), detail)
