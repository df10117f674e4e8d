"""What is said of a finding, in words that need no statistics."""

from collections.abc import Iterator

from russian_poker.engine.summary.log import LogSummary
from russian_poker.engine.summary.luck import Luck
from russian_poker.engine.summary.patterns import Pattern
from russian_poker.game.audit.verdicts import BoxVerdict
from russian_poker.papers.reports.findings import Finding, Lead
from russian_poker.papers.reports.names import causes_name
from russian_poker.papers.statements.names import label_name
from russian_poker.papers.values import Beside, in_currency, signed
from russian_poker.words.message import Message, say, say_count, sentences
from russian_poker.words.voice import Value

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
}


def outlook(summary: LogSummary) -> Iterator[Message]:
    """How to take the findings, or that there are none."""
    if not summary.audits.by_key():
        yield say("No one was compared with anyone: --by dealer --by player does that.")
    elif summary.patterns or summary.screens:
        yield say("These counts say where to look, and not why they came about.")
    else:
        yield say("No one has more mispaid rounds or better cards than chance explains.")
    if summary.screens:
        yield say("A log that holds only chosen rounds, such as big wins, can look lucky honestly.")


def title(finding: Finding) -> Value:
    return Beside([*dict.fromkeys(map(_who, finding.leads))], "; ")


def account_of(finding: Finding) -> Iterator[Message]:
    """What each lead counted, and then the money, in which no box is counted twice."""
    is_shared = len({*map(_who, finding.leads)}) > 1
    for lead in finding.leads:
        counted = sentences(_counted(lead), _chance(lead.p))
        yield say("{field}: {detail}", field=_who(lead), detail=counted) if is_shared else counted
    money = []
    for kind, sums in finding.sums.items():
        amounts = [
            Beside([signed(amount), *filter(None, [currency])])
            if isinstance(kind, Luck)
            else in_currency(abs(amount), currency)
            for currency, amount in sums.items()
        ]
        money.append(_SUMS[kind].with_values(amounts=Beside(amounts, "; ")))
    if finding.causes:
        causes = [
            say_count(
                "{cause} ({count} box)", "{cause} ({count} boxes)", boxes, cause=causes_name(each)
            )
            for each, boxes in finding.causes.most_common()
        ]
        money.append(say("Causes: {causes}.", causes=Beside(causes, "; ")))
    yield sentences(*money)


def _who(lead: Lead) -> Value:
    one, *other = (Beside((label_name(key), value)) for key, value in lead.who.items())
    return say("{one} with {other}", one=one, other=other[0]) if other else one


def _counted(lead: Lead) -> Message:
    usual = say("about {number}", number=round(lead.expected))
    if lead.expected < 1:
        usual = say("fewer than one")
    if isinstance(lead, Pattern):
        counted = _COUNTS[lead.direction].with_values(times=lead.mispaid, count=lead.rounds)
    else:
        counted = _COUNTS[lead.kind].with_values(times=lead.lucky, count=lead.of)
    return counted.with_values(usual=usual)


def _chance(p: float) -> Message:
    one_in = int(round(1 / p, 1 - len(str(int(1 / p)))))
    if one_in > 1_000_000:
        return say("Chance alone would do this in less than one log in a million.")
    return say("Chance alone would do this in about one log in {many}.", many=one_in)
