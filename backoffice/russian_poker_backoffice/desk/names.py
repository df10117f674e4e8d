"""What the desk's forms call the fields, labels and built-in rules, and the meanings of words."""

from russian_poker.game.names import ITEM_NAMES, RULING_NAMES
from russian_poker.game.round import Ruling
from russian_poker.i18n.formatter import Value
from russian_poker.i18n.message import Message, say, say_as
from russian_poker.rows.fields import BOX_FIELDS, EXCHANGES, FIELDS, FieldKind
from russian_poker_backoffice.logs.refusals import Cure

# A stake or a fee is called as a statement calls it, unless it is named here.
FIELD_NAMES: dict[str, Message] = {
    **{item.value: name for item, name in ITEM_NAMES.items() if item in FIELDS},
    "round_id": say_as("a column", "round's number"),
    "ruleset": say_as("a column", "name of the rules"),
    "ruleset_digest": say_as("a column", "fingerprint of the rules"),
    "currency": say_as("a column", "currency"),
    "max_payout": say_as("a column", "maximum payout"),
    "min_ante": say_as("a column", "minimum ante"),
    "max_ante": say_as("a column", "maximum ante"),
    "min_bonus": say_as("a column", "minimum bonus"),
    "max_bonus": say_as("a column", "maximum bonus"),
    "dealer_cards": say_as("a column", "dealer's cards"),
    "dealer_draws": say_as("a column", "cards that the dealer drew"),
    "round_ruling": say_as("a column", "round's status"),
    "box": say_as("a column", "box"),
    "player": say_as("a column", "player"),
    "blind": say_as("a column", "played blind"),
    "cards": say_as("a column", "player's first five cards"),
    "sixth_card": say_as("a column", "sixth card"),
    "discard": say_as("a column", "cards discarded"),
    "draw": say_as("a column", "cards drawn in exchange"),
    **{
        field.name: name.with_values(number=number)
        for number, pair in enumerate(EXCHANGES[1:], 2)
        for field, name in zip(
            pair,
            [say("cards discarded in exchange {number}"), say("cards drawn in exchange {number}")],
            strict=True,
        )
    },
    "bet": say_as("a column", "bet or fold"),
    "buy_game": say_as("a column", "bought the dealer a game"),
    "ruling": say_as("a column", "ruling on the box"),
    "reason": say_as("a column", "reason for the ruling"),
    "net": say_as("a column", "net: what the player won or lost"),
    "total_return": say_as("a column", "all that was handed over, with stakes"),
    "payout": say_as("a column", "winnings alone, without stakes"),
}
LABEL_NAMES = {
    "date": say_as("a column", "date"),
    "time": say_as("a column", "time"),
    "table": say_as("a column", "table"),
    "dealer": say_as("a column", "dealer"),
    "shift": say_as("a column", "shift"),
    "pit": say_as("a column", "pit"),
}
RULESET_NAMES = {
    "classic": say_as("built-in rules, with the name that reports give", "classic"),
    "alternate": say_as("built-in rules, with the name that reports give", "alternate"),
}
# What to do about a refusal, where the control that stands beside it needs a word.
ADVICE = {
    Cure.MATCH_FIELD: say("Find the column that holds this, and choose that meaning for it."),
    Cure.DECLARE_COLUMN: say("Choose what this column holds, or that it is not needed."),
    Cure.FORGET_COLUMN: say("The saved settings expect it. If it is gone for good, just go on."),
    Cure.SKIP: say("If such rows are no part of the game, leave them out here."),
    Cure.WORDS: say("Add the word here, with what it means."),
    Cure.DECIMAL: say("Choose the decimal mark."),
    None: say("Unless a column is matched wrongly, this can be mended only in the file itself."),
}

_YES_OR_NO = {"yes": say_as("an export's word", "yes"), "no": say_as("an export's word", "no")}
_PLAYED = {"": say_as("an export's word", "played as usual")}
# By field, or by part of a card: what an export's own word or sign can stand for.
MEANINGS: dict[str, dict[str, Value]] = {
    "bet": {"yes": say_as("an export's word", "a bet"), "no": say_as("an export's word", "a fold")},
    **{name: {**_YES_OR_NO} for name, field in FIELDS.items() if field.kind is FieldKind.FLAG},
    **{name: {"0": "0"} for name, field in BOX_FIELDS.items() if field.kind is FieldKind.AMOUNT},
    "round_ruling": {**_PLAYED, Ruling.VOID.value: RULING_NAMES[Ruling.VOID]},
    "ruling": {**_PLAYED, **{ruling.value: name for ruling, name in RULING_NAMES.items()}},
    "ranks": {
        "A": say_as("an export's sign", "ace"),
        "K": say_as("an export's sign", "king"),
        "Q": say_as("an export's sign", "queen"),
        "J": say_as("an export's sign", "jack"),
        "T": "10",
        **{rank: rank for rank in "98765432"},
    },
    "suits": {
        "s": say_as("an export's sign", "♠ spades"),
        "h": say_as("an export's sign", "♥ hearts"),
        "d": say_as("an export's sign", "♦ diamonds"),
        "c": say_as("an export's sign", "♣ clubs"),
    },
}
