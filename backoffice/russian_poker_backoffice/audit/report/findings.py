"""The findings under "Worth a look": how they are gathered, and how they are worded.

An anomaly is a pattern of mispayment or a run of luck that chance does not explain. A finding is
one or more anomalies, with the boxes that they rest on.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from heapq import merge
from itertools import combinations, groupby
from operator import attrgetter
from typing import TypeAlias

from russian_poker.batches.summary import Currency
from russian_poker.game.audit.verdicts import BoxVerdict
from russian_poker.game.money import Money
from russian_poker.i18n.formatter import Value
from russian_poker.i18n.message import Message, say, say_count, sentences
from russian_poker.labels import usual_label
from russian_poker.rendering.formatters import Joined, in_currency, signed
from russian_poker.statements.names import label_name
from russian_poker_backoffice.audit.patterns import Pattern
from russian_poker_backoffice.audit.report.dealers import Dealers
from russian_poker_backoffice.audit.report.names import causes_name, percent, value_name
from russian_poker_backoffice.audit.report.rounds import DEALER, BoxReport, BoxToCheck
from russian_poker_backoffice.audit.screens import Luck, Screen, value_of
from russian_poker_backoffice.audit.summary import CauseSet, LogSummary, causes_of
from russian_poker_backoffice.storage import DiskList

Anomaly: TypeAlias = Pattern | Screen

_FEW_ROUNDS = 100
_COUNTS = {
    BoxVerdict.OVERPAID: say_count(
        "Overpaid in {times} of {count} round, where others would have {usual}.",
        "Overpaid in {times} of {count} rounds, where others would have {usual}.",
        0,
    ),
    BoxVerdict.UNDERPAID: say_count(
        "Underpaid in {times} of {count} round, where others would have {usual}.",
        "Underpaid in {times} of {count} rounds, where others would have {usual}.",
        0,
    ),
    Luck.STRONG_DEALS: say_count(
        "Three of a kind or better was dealt to {times} of {count} box, "
        "where a fair deck gives {usual}.",
        "Three of a kind or better was dealt to {times} of {count} boxes, "
        "where a fair deck gives {usual}.",
        0,
    ),
    Luck.STRONG_DEALER_HANDS: say_count(
        "The dealer was dealt three of a kind or better in {times} of {count} round, "
        "where a fair deck gives {usual}.",
        "The dealer was dealt three of a kind or better in {times} of {count} rounds, "
        "where a fair deck gives {usual}.",
        0,
    ),
    Luck.LUCKY_BLUFFS: say_count(
        "A bet on less than ace-king met no game in {times} of {count} round, "
        "where the best honest play gives {usual}.",
        "A bet on less than ace-king met no game in {times} of {count} rounds, "
        "where the best honest play gives {usual}.",
        0,
    ),
    Luck.LUCKY_FOLDS: say_count(
        "A folded pair or better would have lost in {times} of {count} round, "
        "where the cards in view give {usual}.",
        "A folded pair or better would have lost in {times} of {count} rounds, "
        "where the cards in view give {usual}.",
        0,
    ),
}
_SUMS = {
    BoxVerdict.OVERPAID: say("The overpayments come to {amounts}."),
    BoxVerdict.UNDERPAID: say("The underpayments come to {amounts}."),
    Luck.STRONG_DEALS: say(
        "The players' net on those boxes is {amounts}. Watch the shuffle and the deal."
    ),
    Luck.STRONG_DEALER_HANDS: say(
        "The players' net against those hands is {amounts}. Watch the shuffle and the deal."
    ),
    Luck.LUCKY_BLUFFS: say(
        "The players' net on those bets is {amounts}. "
        "Watch whether the dealer's cards could be seen."
    ),
    Luck.LUCKY_FOLDS: say(
        "The players' net on those folds is {amounts}. "
        "Watch whether the dealer's cards could be seen."
    ),
}


class Finding:
    """The anomalies that name the same people, or rest on the same rounds."""

    def __init__(self, number: int, boxes: DiskList[BoxToCheck]) -> None:
        self.number = number
        self.anomalies: list[Anomaly] = []
        self.box_count = 0
        self.sums: defaultdict[BoxVerdict | Luck, dict[Currency, Money]] = defaultdict(dict)
        self.causes: Counter[CauseSet] = Counter()
        self.rounds_by_dealer: Counter[str] = Counter()  # "" stands for none.
        self._boxes = boxes
        self._last_round = 0

    def add(self, box: BoxToCheck) -> None:
        """Adds a box. Those of one round must come together."""
        if box.round.number != self._last_round:
            self._last_round = box.round.number
            self.rounds_by_dealer[box.round.label(DEALER)] += 1
        sums, currency = self.sums[box.kind], box.round.currency
        sums[currency] = sums.get(currency, 0) + box.amount
        self.box_count += 1
        if box.causes:
            self.causes[box.causes] += 1
        self._boxes.add(box, self.number)

    def boxes_to_check(self) -> Iterator[BoxToCheck]:
        return self._boxes.under(self.number)


def gather_findings(
    summary: LogSummary, at_issue: DiskList[BoxReport], lucky: DiskList[BoxToCheck]
) -> list[Finding]:
    """Groups the summary's anomalies into findings, the strongest first."""
    anomalies: list[Anomaly] = [*summary.patterns, *summary.screens]
    anomalies.sort(key=attrgetter("p"))

    def matches() -> Iterator[tuple[BoxToCheck, list[int]]]:
        mispaid = _mispaid(at_issue) if summary.patterns else ()
        screened = lucky.by_key() if summary.screens else ()
        return _matched(merge(mispaid, screened, key=_round_key), anomalies)

    boxes = DiskList[BoxToCheck]()
    findings: list[Finding] = []
    finding_of: list[Finding] = []
    overlaps = _on_the_same_rounds(matches()) if anomalies[1:] else {}
    first_about: dict[frozenset[tuple[str, str]], int] = {}
    for at, anomaly in enumerate(anomalies):
        earlier = min(
            first_about.setdefault(frozenset(anomaly.who.items()), at), overlaps.get(at, at)
        )
        if earlier == at:
            findings.append(Finding(len(findings) + 1, boxes))
        finding_of.append(findings[-1] if earlier == at else finding_of[earlier])
        finding_of[at].anomalies.append(anomaly)
    for box, matched in matches():
        for finding in dict.fromkeys(finding_of[at] for at in matched):
            finding.add(box)
    return findings


def outlook(summary: LogSummary) -> Iterator[Message]:
    """Yields advice on how to read the findings, or says that there are none."""
    if not summary.audits.by_key():
        yield say("Dealers and players were not compared, since the audit was not asked to.")
    elif summary.patterns or summary.screens:
        yield say("These counts say where to look, and not why they came about.")
    else:
        yield say("No one has more mispaid rounds or better cards than chance explains.")
        if summary.rounds < _FEW_ROUNDS:
            yield say("With so few rounds, that says little.")
    if summary.screens:
        yield say("A log that holds only chosen rounds, such as big wins, can look lucky honestly.")


def title(finding: Finding) -> Value:
    return Joined([*dict.fromkeys(map(_who, finding.anomalies))], "; ")


def paragraphs(finding: Finding, dealers: Dealers) -> Iterator[Message]:
    """Yields what each anomaly counted, and then the money, in which no box counts twice."""
    is_shared = len({*map(_who, finding.anomalies)}) > 1
    for anomaly in finding.anomalies:
        counted = sentences(_counted(anomaly), _chance(anomaly.p))
        yield (
            say("{field}: {detail}", field=_who(anomaly), detail=counted) if is_shared else counted
        )
    money = []
    for kind, sums in finding.sums.items():
        amounts = [
            Joined([signed(amount), *filter(None, [currency])])
            if isinstance(kind, Luck)
            else in_currency(abs(amount), currency)
            for currency, amount in sums.items()
        ]
        money.append(_SUMS[kind].with_values(amounts=Joined(amounts, "; ")))
    if finding.causes:
        causes = [
            say_count(
                "{cause} ({count} box)", "{cause} ({count} boxes)", boxes, cause=causes_name(each)
            )
            for each, boxes in finding.causes.most_common()
        ]
        money.append(say("Causes: {causes}.", causes=Joined(causes, "; ")))
    yield sentences(*money)
    yield from _main_dealer(finding, dealers)


def _main_dealer(finding: Finding, dealers: Dealers) -> Iterator[Message]:
    """Yields who dealt most of the rounds, unless the finding names a dealer already."""
    if any(usual_label(key) == DEALER for anomaly in finding.anomalies for key in anomaly.who):
        return
    rounds = finding.rounds_by_dealer
    for dealer, dealt in rounds.items():
        if dealer and 2 * dealt > rounds.total():
            yield say(
                "One dealer, {dealer}, dealt most of these rounds: {part} of {all}. "
                "That dealer's share of the whole log is {share}.",
                dealer=dealer,
                part=dealt,
                all=rounds.total(),
                share=percent(dealers.share_of(dealer)),
            )


def _mispaid(at_issue: DiskList[BoxReport]) -> Iterator[BoxToCheck]:
    for place, round, box in at_issue.by_key():
        if box.difference:
            causes = causes_of(box)
            yield BoxToCheck(
                place, round, box.box, box.player, box.verdict, box.difference, causes=causes
            )


def _matched(
    boxes: Iterator[BoxToCheck], anomalies: Sequence[Anomaly]
) -> Iterator[tuple[BoxToCheck, list[int]]]:
    """Yields each box that some anomalies rest on, with their indexes."""
    key_sets = {(*anomaly.who,) for anomaly in anomalies}
    indexes = {
        (_kind(anomaly), (*anomaly.who,), *anomaly.who.values()): at
        for at, anomaly in enumerate(anomalies)
    }
    for each in boxes:
        labels, player = each.round.labels, each.player
        candidates = [
            (each.kind, keys, *(value_of(key, labels, player) or "" for key in keys))
            for keys in key_sets
        ]
        if matched := [indexes[key] for key in candidates if key in indexes]:
            yield each, matched


def _on_the_same_rounds(matches: Iterator[tuple[BoxToCheck, list[int]]]) -> dict[int, int]:
    """Maps an anomaly to the first earlier one that shares over half of the rounds of each."""
    rounds: Counter[int] = Counter()
    shared: Counter[tuple[int, int]] = Counter()
    for _, of_a_round in groupby(matches, lambda match: _round_key(match[0])):
        anomalies = sorted({at for _, matched in of_a_round for at in matched})
        rounds.update(anomalies)
        shared.update(combinations(anomalies, 2))
    return {
        later: earlier
        for (earlier, later), both in sorted(shared.items(), reverse=True)
        if 2 * both > max(rounds[earlier], rounds[later])
    }


def _kind(anomaly: Anomaly) -> BoxVerdict | Luck:
    return anomaly.direction if isinstance(anomaly, Pattern) else anomaly.kind


def _round_key(box: BoxToCheck) -> tuple[str, int]:
    """Returns a key that is the round's own, and sorts by time."""
    return box.round.moment.sort_key, box.round.number


def _who(anomaly: Anomaly) -> Value:
    one, *other = (Joined((label_name(each[0]), value_name(*each))) for each in anomaly.who.items())
    return say("{one} with {other}", one=one, other=other[0]) if other else one


def _counted(anomaly: Anomaly) -> Message:
    usual = say("about {number}", number=round(anomaly.expected))
    if anomaly.expected < 1:
        usual = say("fewer than one")
    if isinstance(anomaly, Pattern):
        counted = _COUNTS[anomaly.direction].with_values(
            times=anomaly.mispaid, count=anomaly.rounds
        )
    else:
        counted = _COUNTS[anomaly.kind].with_values(times=anomaly.lucky, count=anomaly.of)
    return counted.with_values(usual=usual)


def _chance(p: float) -> Message:
    one_in = int(round(1 / p, 1 - len(str(int(1 / p)))))
    if one_in > 1_000_000:
        return say("Chance alone would do this in less than one log in a million.")
    return say("Chance alone would do this in about one log in {many}.", many=one_in)
