"""A house's rules, as data. Each option is declared here once; its schema follows from its type."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Annotated, Literal, NamedTuple, TypeAlias

from msgspec import Struct

from russian_poker.game.bonuses import BonusCategory
from russian_poker.game.hands import PAYING_CATEGORIES, Category
from russian_poker.i18n.message import Listed, Message, say

BOXES_ON_A_TABLE = 8


class Between(NamedTuple):
    """The bounds of a number, or of a list's length. Both are allowed."""

    low: int
    high: int


class Among(NamedTuple):
    """The words that a value can be, in their proper order."""

    words: Sequence[str]


OptionalAction: TypeAlias = Literal["buy_sixth", "exchange", "insure", "buy_game"]
Antes: TypeAlias = Annotated[int, Between(0, 100)]
Odds: TypeAlias = Annotated[int, Between(1, 1_000_000)]
PayTable: TypeAlias = Mapping[Annotated[Category, Among(PAYING_CATEGORIES)], Odds]
BonusTable: TypeAlias = Mapping[
    Annotated[Category | BonusCategory, Among((*PAYING_CATEGORIES, *BonusCategory))], Odds
]


def _usual_odds() -> PayTable:
    return dict(zip(PAYING_CATEGORIES, (1, 1, 2, 3, 4, 5, 7, 20, 50, 100), strict=True))


@dataclass(frozen=True, slots=True)
class Rules:
    """A house's options.

    Never change a default: digests leave defaults out, so that a new option alters none.
    """

    max_boxes: Annotated[int, Between(1, BOXES_ON_A_TABLE)] = 4
    open_boxes_per_player: Annotated[int, Between(1, BOXES_ON_A_TABLE)] = 2
    blind_boxes_per_player: Annotated[int, Between(0, BOXES_ON_A_TABLE)] = 2
    equal_antes: bool = False
    adjacent_boxes: bool = False
    offered_actions: frozenset[OptionalAction] = frozenset(
        {"buy_sixth", "exchange", "insure", "buy_game"}
    )
    blind_actions: frozenset[OptionalAction] = frozenset({"insure"})

    exchange_min_cards: Annotated[int, Between(1, 5)] = 1
    exchange_max_cards: Annotated[int, Between(1, 5)] = 5
    exchange_fees: Annotated[tuple[Antes, ...], Between(1, 8)] = (1,)

    pay_table: PayTable = field(default_factory=_usual_odds)
    no_game_pay_table: PayTable = field(default_factory=dict)
    instant_pay_table: PayTable = field(default_factory=dict)
    ante_on_win: Literal["returned", "paid", "paid_unless_drew"] = "returned"
    second_combination: Literal["any_hand", "six_cards", "never"] = "any_hand"
    paired_straight: Literal["two_straights", "straight_and_pair"] = "two_straights"

    buy_game_replaces: Literal["highest", "lowest"] = "highest"
    buy_game_fee: Literal["extra_ante", "ante_forfeited"] = "extra_ante"
    buy_game_redraw: Literal["same_rank", "same_rank_once", "unchanged_hand", "never"] = "same_rank"
    buy_game_when_insured: bool = True
    ante_after_failed_buy: Literal["returned", "paid"] = "returned"

    insurance_min_antes: Antes = 1
    insurance_max: Literal["half_payout", "full_payout"] = "half_payout"
    insurance_covers: Literal["both_combinations", "first_combination"] = "both_combinations"
    insurance_if_dealer_qualifies: Literal["lost", "lost_only_on_win"] = "lost_only_on_win"
    insurance_on_weak_hand: Literal["refused", "returned"] = "refused"

    bonus_pay_table: BonusTable = field(default_factory=dict)
    sixth_card_bonus_pay_table: PayTable = field(default_factory=dict)
    dealer_bonus_offered: bool = False
    bonus_on_fold: Literal["settled", "lost"] = "settled"
    cap_covers_bonus: bool = True


class Ruleset(Struct, frozen=True):
    """Rules under the name that people know them by."""

    name: str
    description: Message | str | None  # A house's own text is never translated.
    digest: str
    rules: Rules
    inline: bool = False  # It came with the round, and is in no rulebook.
    differs: bool = False  # It is inline, under the name of a built-in one with other options.
    built_in: bool = False


Rulebook: TypeAlias = Mapping[str, Ruleset]


_PAY_TABLES = [name for name, default in asdict(Rules()).items() if isinstance(default, Mapping)]


def contradictions(rules: Rules) -> dict[str, Message]:
    """Returns why no table could follow these rules, by option. It is empty if one could."""
    found = {}
    if rules.exchange_min_cards > rules.exchange_max_cards:
        found["exchange_min_cards"] = say(
            "exchange_min_cards of {least} is above exchange_max_cards of {most}.",
            least=rules.exchange_min_cards,
            most=rules.exchange_max_cards,
        )
    for option in _PAY_TABLES:
        table = getattr(rules, option)
        lowest = next((category for category in PAYING_CATEGORIES if category in table), None)
        if lowest and (missing := [each for each in lowest.and_better() if each not in table]):
            found[option] = say(
                "{option} pays {lowest}, so it must also pay {missing}.",
                option=option,
                lowest=lowest,
                missing=Listed(missing),
            )
    for option in "sixth_card_bonus_pay_table", "dealer_bonus_offered":
        if getattr(rules, option) and not rules.bonus_pay_table:
            found[option] = say("{option} needs a bonus_pay_table.", option=option)
    return found
