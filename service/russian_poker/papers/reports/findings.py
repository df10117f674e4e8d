"""What is worth a look: the patterns and screens, each with the boxes that it rests on."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from heapq import merge
from itertools import combinations, groupby
from operator import attrgetter
from typing import TypeAlias

from russian_poker.engine.summary.causes import CauseSet, causes_of
from russian_poker.engine.summary.log import LogSummary
from russian_poker.engine.summary.luck import Luck, value_of
from russian_poker.engine.summary.patterns import Pattern
from russian_poker.engine.summary.screens import Screen
from russian_poker.engine.summary.tally import Currency
from russian_poker.game.audit.verdicts import BoxVerdict
from russian_poker.game.money import Money
from russian_poker.papers.reports.rounds import BoxReport, Exhibit
from russian_poker.papers.reports.shelf import Shelf

Lead: TypeAlias = Pattern | Screen


class Finding:
    """The leads that name the same people, or rest on the same rounds."""

    def __init__(self, number: int, exhibits: Shelf[Exhibit]) -> None:
        self.number = number
        self.leads: list[Lead] = []
        self.boxes = 0
        self.sums: defaultdict[BoxVerdict | Luck, dict[Currency, Money]] = defaultdict(dict)
        self.causes: Counter[CauseSet] = Counter()
        self._exhibits = exhibits

    def add(self, exhibit: Exhibit) -> None:
        sums, currency = self.sums[exhibit.kind], exhibit.round.currency
        sums[currency] = sums.get(currency, 0) + exhibit.amount
        self.boxes += 1
        if exhibit.causes:
            self.causes[exhibit.causes] += 1
        self._exhibits.add(exhibit, self.number)

    def exhibits(self) -> Iterator[Exhibit]:
        return self._exhibits.under(self.number)


def gather_findings(
    summary: LogSummary, at_issue: Shelf[BoxReport], lucky: Shelf[Exhibit]
) -> list[Finding]:
    """The strongest first."""
    leads: list[Lead] = [*summary.patterns, *summary.screens]
    leads.sort(key=attrgetter("p"))

    def matches() -> Iterator[tuple[Exhibit, list[int]]]:
        mispaid = _mispaid(at_issue) if summary.patterns else ()
        screened = lucky.by_key() if summary.screens else ()
        return _matched(merge(mispaid, screened, key=_round), leads)

    exhibits = Shelf[Exhibit]()
    findings: list[Finding] = []
    finding_of: list[Finding] = []
    kin = _on_the_same_rounds(matches()) if leads[1:] else {}
    first_about: dict[frozenset[tuple[str, str]], int] = {}
    for at, lead in enumerate(leads):
        earlier = min(first_about.setdefault(frozenset(lead.who.items()), at), kin.get(at, at))
        if earlier == at:
            findings.append(Finding(len(findings) + 1, exhibits))
        finding_of.append(findings[-1] if earlier == at else finding_of[earlier])
        finding_of[at].leads.append(lead)
    for exhibit, matched in matches():
        for finding in dict.fromkeys(finding_of[at] for at in matched):
            finding.add(exhibit)
    return findings


def _mispaid(at_issue: Shelf[BoxReport]) -> Iterator[Exhibit]:
    for place, round, box in at_issue.by_key():
        if box.difference:
            causes = causes_of(box)
            yield Exhibit(
                place, round, box.box, box.player, box.verdict, box.difference, causes=causes
            )


def _matched(
    exhibits: Iterator[Exhibit], leads: Sequence[Lead]
) -> Iterator[tuple[Exhibit, list[int]]]:
    """Each exhibit that some leads rest on, with their places in the list."""
    searches = {(*lead.who,) for lead in leads}
    places = {(_kind(lead), (*lead.who,), *lead.who.values()): at for at, lead in enumerate(leads)}
    for each in exhibits:
        labels, player = each.round.labels, each.player
        sought = [
            (each.kind, keys, *(value_of(key, labels, player) or "" for key in keys))
            for keys in searches
        ]
        if matched := [places[lead] for lead in sought if lead in places]:
            yield each, matched


def _on_the_same_rounds(matches: Iterator[tuple[Exhibit, list[int]]]) -> dict[int, int]:
    """For a lead, the first earlier one with which it shares over half of the rounds of each."""
    rounds: Counter[int] = Counter()
    shared: Counter[tuple[int, int]] = Counter()
    for _, of_a_round in groupby(matches, lambda match: _round(match[0])):
        leads = sorted({at for _, matched in of_a_round for at in matched})
        rounds.update(leads)
        shared.update(combinations(leads, 2))
    return {
        later: earlier
        for (earlier, later), both in sorted(shared.items(), reverse=True)
        if 2 * both > max(rounds[earlier], rounds[later])
    }


def _kind(lead: Lead) -> BoxVerdict | Luck:
    return lead.direction if isinstance(lead, Pattern) else lead.kind


def _round(exhibit: Exhibit) -> tuple[str, int]:
    """Returns a key that is the round's own, and sorts by time."""
    return exhibit.round.moment.sort_key, exhibit.round.number
