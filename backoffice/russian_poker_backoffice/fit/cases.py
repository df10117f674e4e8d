"""A round of a log, and how well its payments agree with rules that it may have been played by."""

from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from russian_poker.game.legality.review import review_round
from russian_poker.game.money import Money
from russian_poker.game.play import is_instant
from russian_poker.game.round import Box, Fold, Round
from russian_poker.game.ruleset import Rules
from russian_poker.game.settlement import settle_box

Cap: TypeAlias = Money | Literal["own"] | None
OWN: Literal["own"] = "own"  # Each round keeps the cap that it was recorded with.

CAP = "max_payout"  # The cap's name among the settings.

_FOLDED = (Fold(),)


class House(Struct, frozen=True):
    """What is fitted: a ruleset's options, and the table's maximum payout."""

    rules: Rules
    cap: Cap


class Case(Struct, frozen=True):
    round: Round
    name: str  # Its id, or else its place in the log.
    from_rows: bool = False  # Then a fold stands for any box that made no bet.


class Judgement(Struct, frozen=True):
    faults: int
    differences: dict[int, Money]  # Recorded less due, for each checked box that no fault touches.
    right: int  # Boxes with no difference.

    @property
    def explained(self) -> int:
        """The boxes that were paid rightly, or none if the round breaks the rules."""
        return 0 if self.faults else self.right

    @property
    def is_clean(self) -> bool:
        return not self.faults and self.right == len(self.differences)

    @property
    def score(self) -> int:
        """What the search maximises. Unlike `explained`, it rises with each fault cured."""
        return self.right - self.faults


def judge(case: Case, house: House) -> Judgement:
    round = played_at(house, case)
    review = review_round(round)
    differences = {}
    for play in review.plays:
        if recorded := play.box.recorded:
            due = getattr(settle_box(round, review.dealer, play).totals, recorded.measure)
            differences[play.box.number] = recorded.amount - due
    return Judgement(len(review.faults), differences, [*differences.values()].count(0))


def played_at(house: House, case: Case) -> Round:
    """Returns the round with the house's rules and cap in place of its own."""
    round, rules = case.round, house.rules
    table, boxes = round.table, round.boxes
    if house.cap != OWN:
        table = replace(table, max_payout=house.cap)
    if case.from_rows:
        boxes = tuple(_as_read_under(rules, box) for box in boxes)
    return replace(round, ruleset=replace(round.ruleset, rules=rules), table=table, boxes=boxes)


def _as_read_under(rules: Rules, box: Box) -> Box:
    """Drops the fold of a box that these rules pay at once, and so would not ask to bet."""
    if box.actions[:1] == _FOLDED and is_instant(box.cards, box.blind, rules):
        return replace(box, actions=box.actions[1:])
    return box
