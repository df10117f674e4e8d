"""The groups of one key, ranked by how often they were mispaid or by what the house made."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from russian_poker.batches.summary import Currency
from russian_poker.i18n.formatter import Value
from russian_poker.i18n.message import say, say_count
from russian_poker.statements.names import label_name
from russian_poker_backoffice.audit.chance import likely_rates
from russian_poker_backoffice.audit.report.names import value_name
from russian_poker_backoffice.audit.summary import FEW_ROUNDS, LogSummary, Tally
from russian_poker_backoffice.names import sort_key


class Group(NamedTuple):
    """The rounds that share one value of a key, such as one dealer's."""

    name: Value
    tallies: Mapping[Currency, Tally]
    worth_a_look: bool = False

    @property
    def rounds(self) -> int:
        return sum(tally.rounds for tally in self.tallies.values())

    @property
    def mispaid(self) -> int:
        return sum(tally.mispaid_rounds for tally in self.tallies.values())

    @property
    def rate(self) -> float:
        return self.mispaid / max(self.rounds, 1)

    @property
    def likely(self) -> tuple[float, float]:
        """The range in which the true rate lies, at 95%."""
        return likely_rates(self.mispaid, self.rounds)

    @property
    def has_few_rounds(self) -> bool:
        return self.rounds < FEW_ROUNDS and not self.worth_a_look

    @property
    def tier(self) -> tuple[bool, bool]:
        """A sort key that puts groups with a finding first, and those with few rounds last."""
        return not self.worth_a_look, self.has_few_rounds


class Ranking(NamedTuple):
    """One key's groups, by how often they were mispaid."""

    key: Value
    groups: list[Group]  # The last may be all those that were left over.
    everyone: Group
    values: int  # How many different values the key has.


def rankings(summary: LogSummary, most: int | None) -> Iterable[Ranking]:
    """Yields a ranking for each key of `--by`.

    The `most` groups that it names are chosen by the low end of their likely rates, so that one
    mistake in one round does not outrank a habit.
    """
    named = {each for pattern in summary.patterns for each in pattern.who.items()}
    for key, tallies in summary.audits.by_key().items():
        by_value: defaultdict[str | None, dict[Currency, Tally]] = defaultdict(dict)
        for (currency, value), tally in tallies.items():
            by_value[value][currency] = tally
        groups = [
            Group(value_name(key, value), own, (key, value) in named)
            for value, own in sorted(by_value.items(), key=lambda each: sort_key(each[0]))
        ]
        groups.sort(key=lambda each: (each.tier, -each.likely[0], -each.rounds))
        room = most if most and len(groups) > most + 1 else len(groups)
        shown = sorted(groups[:room], key=lambda each: (each.tier, -each.rate))
        if rest := groups[room:]:
            shown.append(_combined(say_count("{count} other", "{count} others", len(rest)), rest))
        yield Ranking(label_name(key), shown, _combined(say("All"), groups), len(groups))


class Results(NamedTuple):
    """What the house made from each of one key's groups."""

    key: Value
    rows: Sequence[tuple[Value, Currency, Tally]]
    left_out: int


def results(
    summary: LogSummary, most: int | None, currencies: Collection[Currency]
) -> Iterable[Results]:
    """Yields, for each key, the `most` groups in each currency with which the house did worst."""
    for key, tallies in summary.audits.by_key().items():
        by_currency: defaultdict[Currency, list[tuple[str | None, Tally]]] = defaultdict(list)
        for (currency, value), tally in tallies.items():
            by_currency[currency].append((value, tally))
        rows = [
            (value_name(key, value), currency, tally)
            for currency in currencies
            for value, tally in sorted(by_currency[currency], key=_worst_first)[:most]
        ]
        yield Results(label_name(key), rows, len(tallies) - len(rows))


def _worst_first(group: tuple[str | None, Tally]) -> tuple[int, str]:
    return group[1].house_paid, sort_key(group[0])


def _combined(name: Value, groups: Iterable[Group]) -> Group:
    tallies: defaultdict[Currency, Tally] = defaultdict(Tally)
    for group in groups:
        for currency, tally in group.tallies.items():
            tallies[currency] += tally
    return Group(name, tallies)
