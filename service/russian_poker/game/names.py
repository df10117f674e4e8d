"""What people call the things that JSON gives as codes."""

from russian_poker.game.bonuses import BonusCategory
from russian_poker.game.hands import Category
from russian_poker.game.ledger import Item
from russian_poker.game.round import ActionType, Measure, Ruling
from russian_poker.i18n.message import Message, say_as

CATEGORY_NAMES: dict[Category | BonusCategory, Message] = {
    Category.NOTHING: say_as("a hand", "nothing"),
    Category.ACE_KING: say_as("a hand", "ace-king"),
    Category.PAIR: say_as("a hand", "pair"),
    Category.TWO_PAIR: say_as("a hand", "two pair"),
    Category.THREE_OF_A_KIND: say_as("a hand", "three of a kind"),
    Category.STRAIGHT: say_as("a hand", "straight"),
    Category.FLUSH: say_as("a hand", "flush"),
    Category.FULL_HOUSE: say_as("a hand", "full house"),
    Category.FOUR_OF_A_KIND: say_as("a hand", "four of a kind"),
    Category.STRAIGHT_FLUSH: say_as("a hand", "straight flush"),
    Category.ROYAL_FLUSH: say_as("a hand", "royal flush"),
    BonusCategory.FIVE_PICTURES: say_as("a hand", "five pictures"),
    BonusCategory.ACE_KING_QUEEN: say_as("a hand", "ace-king-queen"),
    BonusCategory.ONE_COLOUR: say_as("a hand", "one colour"),
    BonusCategory.ONE_COLOUR_STRAIGHT: say_as("a hand", "one colour straight"),
}
ITEM_NAMES: dict[Item, Message] = {
    Item.ANTE: say_as("a stake or fee", "ante"),
    Item.BONUS: say_as("a stake or fee", "bonus"),
    Item.DEALER_BONUS: say_as("a stake or fee", "dealer's bonus"),
    Item.SIXTH_CARD_FEE: say_as("a stake or fee", "sixth card fee"),
    Item.EXCHANGE_FEE: say_as("a stake or fee", "exchange fee"),
    Item.BET: say_as("a stake or fee", "bet"),
    Item.SECOND_COMBINATION: say_as("a stake or fee", "second combination"),
    Item.INSURANCE: say_as("a stake or fee", "insurance"),
    Item.BUY_GAME_FEE: say_as("a stake or fee", "buy game fee"),
    Item.EXCESS: say_as("a stake or fee", "excess"),
    Item.CAP: say_as("a stake or fee", "cap"),
}
ACTION_NAMES: dict[ActionType, Message] = {
    ActionType.BUY_SIXTH: say_as("to take an action", "buy a sixth card"),
    ActionType.EXCHANGE: say_as("to take an action", "exchange cards"),
    ActionType.FOLD: say_as("to take an action", "fold"),
    ActionType.BET: say_as("to take an action", "bet"),
    ActionType.INSURE: say_as("to take an action", "insure"),
    ActionType.BUY_GAME: say_as("to take an action", "buy the dealer a game"),
}
RULING_NAMES: dict[Ruling, Message] = {
    Ruling.STANDS: say_as("a ruling", "stands"),
    Ruling.TRIM: say_as("a ruling", "trim"),
    Ruling.VOID: say_as("a ruling", "void"),
    Ruling.FORFEIT: say_as("a ruling", "forfeit"),
}
MEASURE_NAMES: dict[Measure, Message] = {
    "net": say_as("a measure of money", "net"),
    "total_return": say_as("a measure of money", "total return"),
    "payout": say_as("a measure of money", "payout"),
}
