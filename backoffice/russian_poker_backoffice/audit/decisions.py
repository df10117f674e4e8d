"""What the players' choices cost them against best play, which needs the dealer's up card.

docs/backoffice/statistics.md gives the method.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from russian_poker.batches.summary import Currency
from russian_poker.game.audit.verdicts import Audit
from russian_poker.game.cards import RANKS, UNSEEN, Card, Cards, rank_of
from russian_poker.game.legality.box import ReviewedBox, review_box
from russian_poker.game.money import Money
from russian_poker.game.round import Action, Exchange, Round, Table
from russian_poker.game.ruleset import Ruleset
from russian_poker.i18n.message import say
from russian_poker_backoffice.audit.chance import is_plainly_uneven
from russian_poker_backoffice.audit.screens import player_of, value_of
from russian_poker_backoffice.cli.progress import ProgressBar
from russian_poker_backoffice.storage import DiskList

MOST_RULESETS = 10  # Each takes seconds to solve, and a log may name any number.
_BOXES_AT_ONCE = 65_536  # They are split by up card and by draw, and small arrays are slow.
_PLACES = {"first": 0, "last": -1}
_NO_LIMITS = Table(max_payout=None)


class BoxChoices(Struct, frozen=True, gc=False):
    """An open box: what its player saw, and what they did."""

    player: str | None
    ante: Money
    cards: Cards
    actions: tuple[Action, ...]
    up: Card
    dealer: Cards
    seen: Cards  # Those dealt to the player's other open boxes.


class RoundChoices(Struct, frozen=True, gc=False):
    ruleset: Ruleset
    currency: Currency
    boxes: Sequence[BoxChoices]
    unseen: Sequence[str | None]  # The player of each open box that cannot be valued for a ??.


class DecisionTally(Struct):
    """The open boxes of one group, in one currency."""

    boxes: int = 0  # Those that were valued.
    antes: Money = 0
    unseen: int = 0
    cost: float = 0  # An estimate, in the units of `Money`.


# By key, and then by currency and the key's value.
Tallies: TypeAlias = Mapping[str, defaultdict[tuple[Currency, str | None], DecisionTally]]
_Stored: TypeAlias = tuple[Currency, Mapping[str, str], Sequence[BoxChoices]]


def up_card_of(round: Round, place: str) -> Card | None:
    """Returns the dealer's "first" or "last" card, or None if it is unseen or the round void."""
    cards = () if round.ruling else round.dealer.cards
    return cards[_PLACES[place]] if cards and cards[_PLACES[place]] != UNSEEN else None


def choices_of(audit: Audit, labels: Mapping[str, str], up: Card | None) -> RoundChoices:
    """Returns the choices of a round's open boxes. `labels` are as read."""
    round, review = audit.round, audit.review
    sound = {play.box.number for play in review.plays}
    open_boxes = [(it, player_of(it.box, labels)) for it in review.in_play if not it.box.blind]
    boxes, unseen = [], []
    for each, player in open_boxes:
        box = each.box
        if not up or _hides_a_card(each):
            unseen.append(player)
        elif box.number in sound and not (box.ruling and _broke_a_rule_of_play(audit, each)):
            seen: Cards = ()
            for other, its_player in open_boxes:
                if player and its_player == player and other is not each:
                    seen += other.box.cards
            if seen:
                seen = (*{*seen} - {UNSEEN, up, *each.taken},)
            boxes.append(
                BoxChoices(player, box.ante, box.cards, box.actions, up, round.dealer.cards, seen)
            )
    return RoundChoices(round.ruleset, round.currency, boxes, unseen)


class Decisions:
    """Collects a log's up cards and choices. The choices are valued once it has all been read."""

    def __init__(self, by: Sequence[str], up_card: str | None) -> None:
        self.up_card = up_card
        self.up_ranks: Counter[str] = Counter()
        self._tallies: Tallies = {key: defaultdict(DecisionTally) for key in by}
        self._rulesets: dict[str, Ruleset] = {}  # By digest, as the next two are.
        self._box_counts: Counter[str] = Counter()
        self._rounds = DiskList[_Stored]()

    def add(self, labels: Mapping[str, str], up: Card | None, choices: RoundChoices | None) -> None:
        if up:
            self.up_ranks[rank_of(up)] += 1
        if not choices:
            return
        for player in choices.unseen:
            for tally in self._tallies_of(choices.currency, labels, player):
                tally.unseen += 1
        if choices.boxes:
            digest = choices.ruleset.digest
            self._rulesets.setdefault(digest, choices.ruleset)
            self._box_counts[digest] += len(choices.boxes)
            self._rounds.add((choices.currency, labels, choices.boxes), digest)

    @property
    def is_up_card_unfair(self) -> bool:
        """Whether the cards in that place cannot have been dealt there, as in sorted hands."""
        return is_plainly_uneven([self.up_ranks[rank] for rank in RANKS])

    @property
    def boxes_left_out(self) -> int:
        """How many boxes are not valued because their ruleset is not among the most played."""
        return sum(boxes for _, boxes in self._box_counts.most_common()[MOST_RULESETS:])

    @property
    def tallies(self) -> Tallies:
        """Each group's tally once `value` has run, or nothing without a fair up card."""
        return self._tallies if self.up_card and not self.is_up_card_unfair else {}

    def value(self, processes: int, progress: ProgressBar) -> None:
        """Solves each ruleset once, and adds the cost of each box to the tallies."""
        for digest, _ in self._box_counts.most_common(MOST_RULESETS) if self.tallies else ():
            self._value_under(self._rulesets[digest], processes, progress)

    def _value_under(self, ruleset: Ruleset, processes: int, progress: ProgressBar) -> None:
        # Only a run that values choices pays for importing NumPy.
        from russian_poker_backoffice.edge.play import PlayedBox, costs
        from russian_poker_backoffice.edge.solver import solve

        def show(share: float) -> None:
            doing = say("Finding the best play: {percent}%", percent=round(100 * share))
            progress.show_message(doing)

        strategy = solve(ruleset.rules, processes=processes, progress=show)
        progress.show_message(say("Valuing the players' choices..."))
        rounds = self._rounds.under(ruleset.digest)
        waiting = ((currency, labels, box) for currency, labels, own in rounds for box in own)
        while boxes := [*islice(waiting, _BOXES_AT_ONCE)]:
            played = [
                PlayedBox(it.ante, it.cards, it.actions, it.up, it.dealer, it.seen)
                for _, _, it in boxes
            ]
            for (currency, labels, box), cost in zip(boxes, costs(strategy, played), strict=True):
                for tally in self._tallies_of(currency, labels, box.player):
                    tally.boxes += 1
                    tally.antes += box.ante
                    tally.cost += cost * box.ante

    def _tallies_of(
        self, currency: Currency, labels: Mapping[str, str], player: str | None
    ) -> Iterator[DecisionTally]:
        for key, groups in self._tallies.items():
            yield groups[currency, value_of(key, labels, player)]


def _hides_a_card(reviewed: ReviewedBox) -> bool:
    """Returns whether a card that the box had, or which one it discarded, is unseen."""
    return UNSEEN in reviewed.taken or any(
        type(draw) is Exchange and UNSEEN in draw.discard for draw in reviewed.play.draws
    )


def _broke_a_rule_of_play(audit: Audit, reviewed: ReviewedBox) -> bool:
    """Returns whether a ruling excuses one of the box's choices, which best play did not have."""
    dealer, box = audit.review.dealer, replace(reviewed.box, ruling=None)
    hand, rules = dealer.hand if dealer else None, audit.round.ruleset.rules
    return bool(review_box(reviewed.index, box, hand, _NO_LIMITS, rules).faults)
