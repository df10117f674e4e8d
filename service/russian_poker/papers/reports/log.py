"""All that is said of a log: its summary, and a bounded number of its rounds by name."""

from bisect import insort
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from russian_poker.engine.summary.brief import AuditBrief, RulesetName
from russian_poker.engine.summary.log import LogSummary
from russian_poker.engine.summary.register import Recurrence
from russian_poker.engine.summary.totals import Currency
from russian_poker.formats.results import Operation, RefusedRound
from russian_poker.formats.rows.account import Account
from russian_poker.papers.reports.refused import RefusedRounds
from russian_poker.papers.reports.rounds import BoxReport, Place, RoundReport
from russian_poker.papers.reports.spreadsheet import Spreadsheet
from russian_poker.words.message import Words

LARGEST = 20
_MOST_KEPT = {Recurrence.CONFLICT: 10_000, Recurrence.REUSED_ID: 5, Recurrence.REPEAT: 0}
_MOST_NAMES = 100
_LINES_IN_A_FILE = 2**40


class Input(NamedTuple):
    name: str
    rounds: int
    account: Account
    failure: Sequence[Words]  # Why it could not be read whole, if it could not.


class SecondRecord(NamedTuple):
    """A round id that came a second time."""

    round_id: str | None
    earlier: Place
    later: Place


class LogReport:
    def __init__(
        self, operation: Operation, by: Sequence[str] = (), sheet: Spreadsheet | None = None
    ) -> None:
        self.summary = LogSummary(operation, by)
        self.inputs: list[Input] = []
        self.refusals = RefusedRounds()
        self.second_records: dict[Recurrence, list[SecondRecord]] = {
            each: [] for each in Recurrence
        }
        self.mispaid: defaultdict[Currency, list[BoxReport]] = defaultdict(list)
        self.irregular: defaultdict[Currency, list[BoxReport]] = defaultdict(list)
        self.rulesets: dict[RulesetName, int] = {}  # The rounds under each.
        self.labels: set[str] = set()  # To offer in place of a key that no round has.
        self._sheet = sheet
        self._files: dict[str, int] = {}
        self._rounds_before = 0

    @property
    def whole(self) -> bool:
        return not any(each.failure for each in self.inputs)

    def add_input(self, name: str, account: Account, failure: Sequence[Words]) -> Input:
        """Closes a file, whose rounds have all been added."""
        if not failure and not account.adds_up:
            raise ArithmeticError("The fates of a file's rows do not add up to its rows.")
        self.inputs.append(Input(name, self.summary.rounds - self._rounds_before, account, failure))
        self._rounds_before = self.summary.rounds
        return self.inputs[-1]

    def add(self, round: RoundReport) -> bool:
        """Returns False for an audit that is not totalled, being a repeat or a conflict."""
        brief, (file, line) = round.brief, round.place
        number = self._files.setdefault(file, len(self._files))
        earlier = self.summary.add(brief, number * _LINES_IN_A_FILE + line)
        if isinstance(brief, AuditBrief):
            if earlier:
                self._note_recurrence(round, brief, *earlier)
                if earlier[0] is not Recurrence.REUSED_ID:
                    return False
            self._note_names(brief)
            if brief.discrepancies:
                self._note_discrepancies(round)
        elif isinstance(brief, RefusedRound):
            self.refusals.add(round.place, brief)
        return True

    def _note_recurrence(
        self, round: RoundReport, brief: AuditBrief, recurrence: Recurrence, place: int
    ) -> None:
        if len(kept := self.second_records[recurrence]) < _MOST_KEPT[recurrence]:
            file, line = divmod(place, _LINES_IN_A_FILE)
            kept.append(
                SecondRecord(brief.round_id, Place([*self._files][file], line), round.place)
            )

    def _note_names(self, brief: AuditBrief) -> None:
        ruleset = brief.ruleset
        if (rounds := self.rulesets.get(ruleset, 0)) or len(self.rulesets) < _MOST_NAMES:
            self.rulesets[ruleset] = rounds + 1
        if self.summary.by and len(self.labels) < _MOST_NAMES:
            self.labels.update(brief.labels)

    def _note_discrepancies(self, round: RoundReport) -> None:
        for each in round.discrepancies():
            largest = (self.mispaid if each.box.difference else self.irregular)[each.round.currency]
            insort(largest, each, key=_largest_first)
            del largest[LARGEST:]
            if self._sheet:
                self._sheet.add(each, self.summary.by)


def _largest_first(each: BoxReport) -> tuple[int, str]:
    return -each.box.at_issue, each.round.round_id or ""
