"""What is kept of a log for the search: the rulesets and caps that it names, and a sample.

The sample is all of a short log, and a bounded part of a long one.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from hashlib import sha256
from heapq import heappush, heappushpop

from msgspec import Struct

from russian_poker.batches.repeats import deal_of
from russian_poker.game.bonuses import BonusCategory, best_bonus
from russian_poker.game.cards import HAND_SIZE, Cards
from russian_poker.game.hands import hand_of
from russian_poker.game.legality.review import review_round
from russian_poker.game.money import Money
from russian_poker.game.round import Round
from russian_poker.game.ruleset import BonusTable, Ruleset
from russian_poker.i18n.formatter import Value
from russian_poker.labels import read_round_id
from russian_poker_backoffice.fit.cases import OWN, Case, House

MOST_ROUNDS = 5000
_MOST_OF_A_KIND = 100
_MOST_RULESETS = 20
_ANY = None
_EVERY_BONUS: BonusTable = {category: place for place, category in enumerate(BonusCategory, 1)}


class SampleEntry(Struct, frozen=True):
    """A case, with what decides whether it is sampled."""

    case: Case
    priority: int  # Pseudo-random: the same in every run, and for every record of a deal.
    kinds: set[Hashable]


def sample_entry(case: Case) -> SampleEntry:
    round = case.round
    priority = sha256(ascii((read_round_id(case.name), deal_of(round))).encode()).digest()[:8]
    return SampleEntry(case, int.from_bytes(priority), {_ANY, *_kinds(round)})


class Sample:
    """The cases of highest priority, overall and of each kind, so no rare hand is left out."""

    def __init__(self) -> None:
        self._heaps: defaultdict[Hashable, list[int]] = defaultdict(list)
        self._cases: dict[int, Case] = {}
        self._kept_for: dict[int, int] = {}  # How many kinds each case is kept for.

    def add(self, entry: SampleEntry) -> None:
        priority = entry.priority
        if priority in self._cases:  # Like an audit, it goes by the first record of a round.
            return
        self._cases[priority], self._kept_for[priority] = entry.case, len(entry.kinds)
        for kind in entry.kinds:
            heap = self._heaps[kind]
            if len(heap) < (MOST_ROUNDS if kind is _ANY else _MOST_OF_A_KIND):
                heappush(heap, priority)
            else:
                self._drop(heappushpop(heap, priority))

    def cases(self) -> list[Case]:
        return [self._cases[priority] for priority in sorted(self._cases, reverse=True)]

    def _drop(self, priority: int) -> None:
        self._kept_for[priority] -= 1
        if not self._kept_for[priority]:
            del self._kept_for[priority], self._cases[priority]


def is_chosen(ruleset: Ruleset, choice: str | None) -> bool:
    return choice is None or choice in (ruleset.name.strip().lower(), ruleset.digest)


class RulesInLog:
    """Samples the rounds of the chosen ruleset, and only notes the others."""

    def __init__(self, choice: str | None) -> None:
        self.sample = Sample()
        self.seen: dict[tuple[str, str], None] = {}  # By name and digest.
        self.chosen: dict[str, Ruleset] = {}  # By digest. Only one can be fitted.
        self._choice = choice
        self._caps: set[Money | None] = set()

    def add(self, entry: SampleEntry) -> None:
        round = entry.case.round
        ruleset = round.ruleset
        if len(self.seen) < _MOST_RULESETS:
            self.seen[ruleset.name, ruleset.digest] = None
        if is_chosen(ruleset, self._choice):
            if len(self.chosen) < 2:
                self.chosen.setdefault(ruleset.digest, ruleset)
            if len(self._caps) < 2:
                self._caps.add(round.table.max_payout)
            self.sample.add(entry)

    @property
    def choices(self) -> list[Value]:
        """What --from takes for each ruleset: its name, unless another has it too."""
        names = Counter(name for name, _ in self.seen)
        return [name if names[name] == 1 else digest for name, digest in self.seen]

    def start(self, ruleset: Ruleset) -> House:
        cap, *others = self._caps
        return House(ruleset.rules, OWN if others else cap)


def _kinds(round: Round) -> Iterator[Hashable]:
    yield from _kinds_of_five("dealer", round.dealer.cards)
    for reviewed in review_round(round).in_play:
        box, hand = reviewed.box, reviewed.play.hand
        yield from _kinds_of_five("dealt", box.cards)
        yield "final", hand and hand.category, len(reviewed.play.cards)
        yield "paid", box.recorded and box.recorded.amount.bit_length()


def _kinds_of_five(whose: str, cards: Cards) -> Iterator[Hashable]:
    if len(cards) == HAND_SIZE and (hand := hand_of(cards)):
        yield whose, hand.category
        yield whose, best_bonus(cards, _EVERY_BONUS)
