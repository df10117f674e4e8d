"""What a statement calls the game's terms, and what each ruling means."""

from russian_poker.game.ledger import Item, Result
from russian_poker.game.names import ITEM_NAMES
from russian_poker.game.round import ActionType, Measure, Ruling
from russian_poker.game.showdown import Outcome
from russian_poker.i18n.formatter import Value
from russian_poker.i18n.message import Capitalized, Message, say, say_as

ITEMS: dict[Item, Value] = {item: Capitalized(ITEM_NAMES[item]) for item in Item}
ITEMS[Item.CAP] = say("Above the maximum")

RESULTS = {
    Result.LOST: say_as("what became of a stake", "lost"),
    Result.RETURNED: say_as("what became of a stake", "returned"),
    Result.FEE: say_as("what became of a fee", "taken"),
    Result.ADJUSTMENT: say_as("what became of winnings above the maximum", "taken off"),
}
OUTCOMES = {
    Outcome.FOLD: say_as("a box's outcome", "Fold"),
    Outcome.NO_GAME: say_as("a box's outcome", "No game"),
    Outcome.WIN: say_as("a box's outcome", "Win"),
    Outcome.PUSH: say_as("a box's outcome", "Push"),
    Outcome.LOSE: say_as("a box's outcome", "Loss"),
    Outcome.INSTANT: say_as("a box's outcome", "Instant win"),
    Outcome.VOID: say_as("a box's outcome", "Void"),
    Outcome.FORFEIT: say_as("a box's outcome", "Forfeit"),
}
ACTIONS = {
    ActionType.BUY_SIXTH: say_as("a player's action", "sixth card"),
    ActionType.EXCHANGE: say_as("a player's action", "exchange"),
    ActionType.FOLD: say_as("a player's action", "fold"),
    ActionType.BET: say_as("a player's action", "bet"),
    ActionType.INSURE: say_as("a player's action", "insurance"),
    ActionType.BUY_GAME: say_as("a player's action", "buying a game"),
}
RULINGS = {
    Ruling.STANDS: say("The stakes play as they were placed."),
    Ruling.TRIM: say("What was staked beyond the rules comes back, and the rest plays."),
    Ruling.VOID: say("Every stake and fee comes back."),
    Ruling.FORFEIT: say("Every stake is lost, and every fee is kept."),
}
DUE: dict[Measure, Message] = {
    "net": say("Net due"),
    "total_return": say("Total return due"),
    "payout": say("Payout due"),
}
PAID: dict[Measure, Message] = {
    "net": say("Net paid"),
    "total_return": say("Total return paid"),
    "payout": say("Payout paid"),
}
_USUAL_LABELS = {
    "date": say_as("a round's label", "date"),
    "gaming_day": say_as("a round's label", "gaming day"),
    "time": say_as("a round's label", "time"),
    "table": say_as("a round's label", "table"),
    "dealer": say_as("a round's label", "dealer"),
    "shift": say_as("a round's label", "shift"),
    "pit": say_as("a round's label", "pit"),
    "player": say_as("a round's label", "player"),
}


def label_name(label: str) -> Value:
    """Returns a usual label's translated name, or any other label as the record has it."""
    return _USUAL_LABELS.get(label, label)
