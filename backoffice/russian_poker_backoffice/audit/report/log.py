"""`LogReport`, which collects all that is reported of a log as its rounds are read."""

from array import array
from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from russian_poker.batches.repeats import Recurrence
from russian_poker.batches.summary import Currency, is_totalled
from russian_poker.documents.answers import Operation, RefusedRound
from russian_poker.documents.problems import Problem
from russian_poker.game.faults import Fault
from russian_poker.game.money import Money
from russian_poker.game.ruleset import Rulebook
from russian_poker.i18n.formatter import Value
from russian_poker.i18n.message import Message, say, say_count, sentences
from russian_poker.moments import Moment
from russian_poker.rendering.formatters import Joined
from russian_poker_backoffice.audit.details import AuditDetails, RulesetName
from russian_poker_backoffice.audit.report.dealers import Dealers
from russian_poker_backoffice.audit.report.debts import Debts
from russian_poker_backoffice.audit.report.findings import Finding, gather_findings
from russian_poker_backoffice.audit.report.names import day_name
from russian_poker_backoffice.audit.report.rounds import (
    BoxReport,
    BoxToCheck,
    Place,
    RoundReport,
    facts_of,
    has_boxes_to_list,
)
from russian_poker_backoffice.audit.screens import PLAYER
from russian_poker_backoffice.audit.summary import LogSummary
from russian_poker_backoffice.logs.notes import ReadingNotes
from russian_poker_backoffice.logs.profile import Profile
from russian_poker_backoffice.logs.refusals import refusal_of
from russian_poker_backoffice.names import likeness_key, sort_key
from russian_poker_backoffice.storage import DiskList

LARGEST = 20  # How many entries a list shows, unless `--all` is given.
_MOST_KEPT = {Recurrence.CONFLICT: 10_000, Recurrence.REUSED_ID: 5, Recurrence.REPEAT: 0}
_MOST_NAMES = 100
_MOST_LABEL_COLUMNS = 200
_MOST_RECENT_NAMES = 50_000
_MOST_REFUSAL_KINDS = 30
_MOST_EXAMPLES = 5  # Of each kind of refusal.
_LINES_IN_A_FILE = 2**40


class Input(NamedTuple):
    """A file that was read."""

    name: str
    rounds: int
    reading_notes: ReadingNotes
    failure: Sequence[Message]  # Why it could not be read whole, if it could not.
    digest: str | None  # None unless every byte was read.


class SecondRecord(NamedTuple):
    """A round id that came a second time, and both of its places."""

    round_id: str | None
    earlier: Place
    later: Place


class LogReport:
    """A log's summary, with the boxes, refusals and files that a report may list."""

    def __init__(
        self,
        operation: Operation,
        profile: Profile,
        profile_file: str | None = None,
        *,
        rulebook: Rulebook | None = None,
        lists_boxes: bool = False,
        lists_every_box: bool = False,
    ) -> None:
        self.summary = LogSummary(
            operation, profile.by if operation == "audit" else (), profile.up_card
        )
        self.profile, self.profile_file = profile, profile_file
        self.period = Period()
        self.lookalikes = Lookalikes(self.summary.by)
        self.dealers = Dealers(profile.day_starts)
        self.inputs: list[Input] = []
        self.refusals = RefusedRounds()
        self.second_records: dict[Recurrence, list[SecondRecord]] = {
            each: [] for each in Recurrence
        }
        # The rounds of which a different record came later. A round's number is `summary.rounds`
        # once it has been added.
        self.in_conflict: set[int] = set()
        # The largest boxes are in memory. All are on disk, if a list or a finding will need them.
        # Each DiskList's key is the time, so `by_key` gives the order of play.
        self.mispaid: defaultdict[Currency, list[BoxReport]] = defaultdict(list)
        self.irregular: defaultdict[Currency, list[BoxReport]] = defaultdict(list)
        self.at_issue = DiskList[BoxReport]()
        self.debts = Debts(self.in_conflict)
        self.unchecked = DiskList[BoxReport]()
        self._lucky = DiskList[BoxToCheck]()
        self.labels_at_issue: set[str] = set()
        # How many rounds had each ruleset, currency and cap.
        self.terms: Counter[tuple[RulesetName, Currency, Money | None]] = Counter()
        self.labels: set[str] = set()  # To offer in place of a key that no round has.
        self.rulebook = rulebook or {}
        self.ruleset_digests: defaultdict[str, set[str]] = defaultdict(set)  # By ruleset's name.
        self._lists_boxes = lists_boxes
        self._keeps_every_box = lists_every_box or bool(self.summary.by)
        self._files: dict[str, int] = {}
        self._places = array("q")  # By round: its file's number and its line, packed in one.
        self._rounds_before = 0

    @property
    def whole(self) -> bool:
        """Whether every file was read to its end."""
        return not any(each.failure for each in self.inputs)

    @property
    def holds_back_statements(self) -> bool:
        """Whether the payments seem to be read in the wrong measure, so that debts are false."""
        return self.summary.seems_in_another_measure

    @cached_property
    def findings(self) -> list[Finding]:
        return gather_findings(self.summary, self.at_issue, self._lucky)

    def differs_from_known(self, name: str, digest: str) -> bool:
        """Returns whether a built-in or installed ruleset has this name and other rules."""
        known = self.rulebook.get(name.strip().lower())
        return known is not None and known.digest != digest

    def add_input(
        self,
        name: str,
        reading_notes: ReadingNotes,
        failure: Sequence[Message],
        digest: str | None = None,
    ) -> Input:
        """Records a file, once all of its rounds have been added."""
        if not failure and not reading_notes.adds_up:
            raise ArithmeticError("The counts of a file's kinds of row do not add up.")
        rounds = self.summary.rounds - self._rounds_before
        self.inputs.append(Input(name, rounds, reading_notes, failure, digest))
        self._rounds_before = self.summary.rounds
        return self.inputs[-1]

    def add(self, round: RoundReport) -> Recurrence | None:
        """Adds a round. Returns why it is not totalled, if it is a repeat or a conflict."""
        details, (file, line) = round.details, round.place
        if self.summary.auditing:
            file_number = self._files.setdefault(file, len(self._files))
            self._places.append(file_number * _LINES_IN_A_FILE + line)
        earlier = self.summary.add(details)
        if isinstance(details, AuditDetails):
            if earlier:
                self._record_recurrence(round, details, *earlier)
                if not is_totalled(earlier):
                    return earlier[0]
            self._record_names(details)
            if self._lists_boxes and has_boxes_to_list(details):
                self._record_boxes(round, details)
        elif isinstance(details, RefusedRound):
            self.refusals.add(round.place, details)
        return None

    def _record_recurrence(
        self, round: RoundReport, details: AuditDetails, recurrence: Recurrence, earlier: int
    ) -> None:
        if recurrence is Recurrence.CONFLICT:
            self.in_conflict.add(earlier)
        if len(kept := self.second_records[recurrence]) < _MOST_KEPT[recurrence]:
            file, line = divmod(self._places[earlier - 1], _LINES_IN_A_FILE)
            kept.append(
                SecondRecord(details.round_id, Place([*self._files][file], line), round.place)
            )

    def _record_names(self, details: AuditDetails) -> None:
        self.period.add(details.moment)
        name, digest = details.ruleset
        self.ruleset_digests[name].add(digest)
        if self._lists_boxes:
            self.lookalikes.add(details)
            self.dealers.add(details)
        terms = details.ruleset, details.currency, details.cap
        if len(self.terms) < _MOST_NAMES or terms in self.terms:
            self.terms[terms] += 1
        if self.summary.by and len(self.labels) < _MOST_NAMES:
            self.labels.update(details.labels)

    def _record_boxes(self, round: RoundReport, details: AuditDetails) -> None:
        facts = facts_of(details, self.summary.rounds)
        time = facts.moment.sort_key
        for each in round.boxes(facts, details.discrepancies):
            largest = (self.mispaid if each.box.difference else self.irregular)[facts.currency]
            insort(largest, each, key=_largest_first)
            del largest[LARGEST:]
            self.debts.add(each)
            if self._keeps_every_box:
                self.at_issue.add(each, time)
            if len(self.labels_at_issue) < _MOST_LABEL_COLUMNS:
                self.labels_at_issue.update(facts.labels)
        for each in round.boxes(facts, details.unchecked):
            self.unchecked.add(each, time)
        for box in details.luck.boxes if details.luck else ():
            place = round.place_of(box.box)
            self._lucky.add(BoxToCheck(place, facts, box.box, box.player, box.kind, box.net), time)


class Period:
    """Collects the days that a log covers."""

    def __init__(self) -> None:
        self._first: date | str = ""
        self._last: date | str = ""
        self._least: date | str = ""
        self._greatest: date | str = ""
        self._is_sortable = True  # 01/02/2026 is in January or February, and we do not guess.
        self._has_gaming_days = False
        self._undated = 0

    def add(self, moment: Moment) -> None:
        self._has_gaming_days |= moment.is_gaming_day
        if not (day := moment.date):
            self._undated += 1
        elif day != self._last:
            self._first, self._last = self._first or day, day
            self._least = min(self._least or day, day, key=str)
            self._greatest = max(self._greatest, day, key=str)
            self._is_sortable &= not isinstance(day, str)

    @property
    def days(self) -> Value:
        """The first and last days with a dash between, or "" if no round has a date."""
        first, last = self._ends
        return first if self._least == self._greatest else Joined([first, last], " – ")

    @property
    def _ends(self) -> list[Value]:
        ends = (self._least, self._greatest) if self._is_sortable else (self._first, self._last)
        return [*map(day_name, ends)]

    def describe(self) -> Message | None:
        """Returns when the rounds were played, or None if none has a date."""
        if not self._first:
            return None
        first, last = self._ends
        if self._least == self._greatest:
            days = say("Played on {day}.", day=first)
        elif self._is_sortable:
            days = say("Played from {first} to {last}.", first=first, last=last)
        else:
            days = say(
                "The log's first date is {first}, and its last is {last}.", first=first, last=last
            )
        if self._has_gaming_days:
            days = sentences(days, say("The dates are gaming days, which run past midnight."))
        undated = say_count(
            "{count} round has no date.", "{count} rounds have no date.", self._undated
        )
        return sentences(days, undated) if self._undated else days


class Lookalike(NamedTuple):
    key: str  # The player, or a label that the report is by.
    names: Sequence[str]


class Lookalikes:
    """Finds names that are totalled apart but may be one person's, such as P-007 and p-7.

    It looks among the players, and among the values of each label that the report is by.
    """

    def __init__(self, by: Sequence[str]) -> None:
        self._keys = [*dict.fromkeys([PLAYER, *by])]
        self._recent: set[tuple[str, str]] = set()  # Saves writing a name to disk again.
        self._names = DiskList[tuple[str, str, str]]()

    def add(self, details: AuditDetails) -> None:
        for player in details.players:
            self._add(PLAYER, player)
        for key in self._keys:
            self._add(key, details.labels.get(key))

    def _add(self, key: str, name: str | None) -> None:
        if name and (key, name) not in self._recent:
            if len(self._recent) == _MOST_RECENT_NAMES:
                self._recent.clear()
            self._recent.add((key, name))
            likeness = f"{self._keys.index(key)} {likeness_key(name)}"
            self._names.add((likeness, key, name), likeness)

    def __iter__(self) -> Iterator[Lookalike]:
        for (_, key), alike in groupby(self._names.by_key(), itemgetter(0, 1)):
            if len(names := {name for _, _, name in alike}) > 1:
                yield Lookalike(key, sorted(names, key=sort_key))


class RefusalExample(NamedTuple):
    place: Place
    round_id: str | None
    reason: Fault | Problem  # The problem itself, if it has no faults to point to.


@dataclass
class RefusalKind:
    """The rounds that were refused for one reason: how many, and the first few."""

    rounds: int = 0
    first: list[RefusalExample] = field(default_factory=list)


class RefusedRounds:
    """Groups refused rounds by reason, so that each reason is reported once."""

    def __init__(self) -> None:
        self.unlisted = 0  # Rounds that came too late for any of their reasons to be kept.
        self._kinds: dict[Hashable, RefusalKind] = {}

    def add(self, place: Place, refused: RefusedRound) -> None:
        problem = refused.problem
        reasons: dict[Hashable, Fault | Problem] = {}
        for fault in problem.errors:
            fields = tuple(step for step in fault.path if isinstance(step, str))
            reasons.setdefault((fault.code, fields), fault)
        if not reasons:
            reasons[problem.kind, _wording_of(refusal_of(problem.detail).cause)] = problem

        for kind, reason in reasons.items():
            if kind not in self._kinds and len(self._kinds) < _MOST_REFUSAL_KINDS:
                self._kinds[kind] = RefusalKind()
            if refusal := self._kinds.get(kind):
                refusal.rounds += 1
                if len(refusal.first) < _MOST_EXAMPLES:
                    refusal.first.append(RefusalExample(place, refused.round_id, reason))
        self.unlisted += self._kinds.keys().isdisjoint(reasons)

    def __iter__(self) -> Iterator[RefusalKind]:
        """Yields each kind of refusal, the commonest first."""
        return iter(sorted(self._kinds.values(), key=lambda refusal: -refusal.rounds))


def _wording_of(message: Message) -> Hashable:
    """Returns a key for a message's sentences that ignores their figures and quotations."""
    inner = [value for value in message.values.values() if isinstance(value, Message)]
    return message.english, *map(_wording_of, inner)


def _largest_first(each: BoxReport) -> tuple[int, str, str]:
    return -each.box.at_issue, each.round.moment.sort_key, sort_key(each.round.round_id)
