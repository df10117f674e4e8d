"""Which of the search's changes the log really bears out, and what it leaves open."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise, zip_longest
from typing import Any, Literal, TypeAlias

from msgspec import Struct

from russian_poker.game.hands import PAYING_CATEGORIES
from russian_poker.game.ruleset import contradictions
from russian_poker_backoffice.fit.cases import House
from russian_poker_backoffice.fit.evidence import Evidence
from russian_poker_backoffice.fit.settings import Count, Price, Setting, settings_of

FEWEST_ROUNDS = 3
LOOSENED_ONE_IN = 100

Doubt: TypeAlias = Literal["too_few_rounds", "spoils_as_many", "only_loosens"]


class Change(Struct, frozen=True):
    """A setting's new value, and what it explains while every other change is in force."""

    setting: Setting
    old: Any
    new: Any
    boxes: int  # Those that it explains, in so many rounds.
    rounds: int
    spoiled: int  # Rounds.
    example: str | None
    doubt: Doubt | None


class Findings(Struct, frozen=True):
    start: House
    house: House
    searched: int  # Rounds.
    changes: Sequence[Change]
    held_back: Sequence[Change]
    undecided: Sequence[Setting]


# Like `map`, but perhaps on several cores.
Map: TypeAlias = Callable[[Callable[[Setting], Any], Iterator[Setting]], Iterable[Any]]


def findings_of(evidence: Evidence, start: House, each: Map = map) -> Findings:
    """Undoes each change that has too little support, and finds the settings left undecided."""
    settings = settings_of(start)
    held_back: dict[str, Change] = {}

    def changed() -> list[Setting]:
        return [one for one in settings if one.of(evidence.house) != one.of(start)]

    def take_back(change: Change) -> bool:
        """Undoes a doubtful change, and returns whether it did.

        A hand stays in a table, on any evidence, for as long as a worse one is there.
        """
        without = change.setting.put(evidence.house, change.old)
        if not change.doubt or contradictions(without.rules):
            return False
        evidence.adopt(without)
        if change.rounds > change.spoiled:
            held_back[change.setting.name] = change
        return True

    def last_step(setting: Setting) -> Change:
        back = setting.step_back(setting.of(evidence.house), setting.of(start))
        return _weighed(evidence, setting, back, until_sure=True)

    while True:
        # Taking one change back may leave another with too little to explain.
        if sum(take_back(last_step(setting)) for setting in changed()):
            continue
        _fill_guesses(evidence, start, settings)
        changes = [*each(partial(_weighed_against, evidence, start), iter(changed()))]
        if not any(map(take_back, changes)):
            break
    guessed = [change.setting for change in changes if change.doubt]
    rest = [one for one in settings if one.name not in held_back]
    are_open = zip(rest, each(partial(_is_undecided, evidence), iter(rest)), strict=True)
    undecided = [one for one, is_open in are_open if is_open or one in guessed]
    sure = [change for change in changes if not change.doubt]
    return Findings(
        start, evidence.house, len(evidence.cases), sure, [*held_back.values()], undecided
    )


def _weighed_against(evidence: Evidence, start: House, setting: Setting) -> Change:
    return _weighed(evidence, setting, setting.of(start))


def _weighed(evidence: Evidence, setting: Setting, old: Any, until_sure: bool = False) -> Change:
    """Counts what the setting's value explains and spoils, compared with `old`.

    `until_sure` stops at enough rounds, for a change whose figures are not yet wanted.
    """
    new, many = setting.of(evidence.house), len(evidence.cases) / LOOSENED_ONE_IN
    explained: list[int] = []
    boxes = spoiled = were_legal = 0
    for at, now, without in evidence.compared(setting.put(evidence.house, old)):
        spoiled += now.explained < without.explained
        if now.explained > without.explained:
            explained.append(at)
            boxes += now.explained - without.explained
            were_legal += not without.faults
            is_enough = len(explained) - spoiled >= FEWEST_ROUNDS
            if until_sure and is_enough and (were_legal or len(explained) >= many):
                break

    doubt: Doubt | None = None
    if len(explained) < many and not were_legal and not _sets_a_price(evidence, setting, explained):
        doubt = "only_loosens"
    elif len(explained) < FEWEST_ROUNDS:
        doubt = "too_few_rounds"
    elif len(explained) <= spoiled:
        doubt = "spoils_as_many"
    clean = (at for at in explained if evidence.judgements[at].is_clean)
    example = evidence.cases[next(clean, explained[0])].name if explained else None
    return Change(setting, old, new, boxes, len(explained), spoiled, example, doubt)


def _sets_a_price(evidence: Evidence, setting: Setting, rounds: Sequence[int]) -> bool:
    """Returns whether the rounds need this very number, and not only that there is one."""
    value = setting.of(evidence.house)
    if not (isinstance(setting, Price) and setting.bounds and value is not None):
        return False
    other = setting.bounds.low + (value == setting.bounds.low)
    return evidence.gain(setting.put(evidence.house, other), rounds) < 0


def _fill_guesses(evidence: Evidence, start: House, settings: Sequence[Setting]) -> None:
    """Raises a new hand's odds to those of the hand below it, where that spoils nothing."""
    for worse, entry in pairwise(settings):
        if entry.key in PAYING_CATEGORIES and worse.option == entry.option and not entry.of(start):
            odds, floor = entry.of(evidence.house), worse.of(evidence.house)
            if odds and floor and odds < floor:
                raised = entry.put(evidence.house, floor)
                if not any(_spoils(evidence, raised)):
                    evidence.adopt(raised)


def _is_undecided(evidence: Evidence, setting: Setting) -> bool:
    """Returns whether another value would spoil nothing."""
    house, value = evidence.house, setting.of(evidence.house)
    if isinstance(setting, Price):
        return value is not None and not any(_spoils(evidence, setting.put(house, value + 1)))
    if isinstance(setting, Count):
        # No log shows that a limit is not looser, so it is enough that one side of it was met.
        beside = filter(None, [setting.tried(house, each) for each in setting.beside(value)])
        return not any(map(any, zip_longest(*(_spoils(evidence, each) for each in beside))))
    others = filter(None, [setting.tried(house, each) for each in setting.others(value)])
    return any(not any(_spoils(evidence, other)) for other in others)


def _spoils(evidence: Evidence, other: House) -> Iterator[bool]:
    return (then.explained < now.explained for _, now, then in evidence.compared(other))
