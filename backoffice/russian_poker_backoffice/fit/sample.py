"""The rounds that are searched: all of a short log, and a bounded part of a long one."""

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
_ANY = None
_FURTHER: BonusTable = {category: place for place, category in enumerate(BonusCategory, 1)}


class SampleEntry(Struct, frozen=True):
    """A case in the draw."""

    case: Case
    lot: int  # As good as random, yet the same in every run and for every record of one deal.
    kinds: set[Hashable]


def sample_entry(case: Case) -> SampleEntry:
    round = case.round
    lot = sha256(ascii((read_round_id(case.name), deal_of(round))).encode()).digest()[:8]
    return SampleEntry(case, int.from_bytes(lot), {_ANY, *_kinds(round)})


class Sample:
    """The highest lots of all, and of each kind of round, so that no rare hand is left out."""

    def __init__(self) -> None:
        self._drawn: defaultdict[Hashable, list[int]] = defaultdict(list)
        self._cases: dict[int, Case] = {}
        self._places: dict[int, int] = {}  # How many kinds each lot is drawn for.

    def add(self, entry: SampleEntry) -> None:
        lot = entry.lot
        if lot in self._cases:  # Like an audit, it goes by the first record of a round.
            return
        self._cases[lot], self._places[lot] = entry.case, len(entry.kinds)
        for kind in entry.kinds:
            drawn = self._drawn[kind]
            if len(drawn) < (MOST_ROUNDS if kind is _ANY else _MOST_OF_A_KIND):
                heappush(drawn, lot)
            else:
                self._drop(heappushpop(drawn, lot))

    def cases(self) -> list[Case]:
        return [self._cases[lot] for lot in sorted(self._cases, reverse=True)]

    def _drop(self, lot: int) -> None:
        self._places[lot] -= 1
        if not self._places[lot]:
            del self._places[lot], self._cases[lot]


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
        yield whose, best_bonus(cards, _FURTHER)


_MOST_RULESETS = 20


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
        """What would choose each ruleset: its name, unless another has it too."""
        names = Counter(name for name, _ in self.seen)
        return [name if names[name] == 1 else digest for name, digest in self.seen]

    def start(self, ruleset: Ruleset) -> House:
        cap, *others = self._caps
        return House(ruleset.rules, OWN if others else cap)
