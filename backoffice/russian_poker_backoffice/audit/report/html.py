"""The report on a log as one self-contained page, with a limit to the length of each list."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from russian_poker.batches.repeats import Recurrence
from russian_poker.batches.summary import Currency
from russian_poker.game.audit.verdicts import Verdict
from russian_poker.game.money import Amount
from russian_poker.game.names import MEASURE_NAMES
from russian_poker.i18n.formatter import ENGLISH, Formatter
from russian_poker.i18n.message import Listed, Message
from russian_poker.rendering.formatters import Joined, signed
from russian_poker.rendering.html import csp_for, jinja_environment, read_style_sheet
from russian_poker.statements.boxes import NO_CAUSE
from russian_poker_backoffice.audit.report import decisions, findings, names, sentences
from russian_poker_backoffice.audit.report.columns import COLUMNS, HTML_COLUMNS
from russian_poker_backoffice.audit.report.groups import Group, rankings, results
from russian_poker_backoffice.audit.report.log import LARGEST, LogReport
from russian_poker_backoffice.audit.report.rounds import BoxReport, place_name
from russian_poker_backoffice.audit.summary import Tally, causes_of
from russian_poker_backoffice.logs.refusals import refusal_of

_MOST_GROUPS = 15
_MOST_CURRENCIES = 40
_MOST_DEBTS = 2000
_MOST_TO_CHECK = 100
_MOST_BOXES = 10
_MOST_ON_FIRST_SHEET = 3
_MOST_DEALERS = 100
_MOST_MONTHS_ACROSS = 6
_STEPS = [digit * 10.0**power for power in range(-7, 0) for digit in (1, 2, 2.5, 5)]

_STYLE = read_style_sheet(__package__, "report.css")


def report_html(report: LogReport, lang: str = ENGLISH) -> str:
    # It is rendered once, so optimizing the templates would cost more than it saves.
    environment = jinja_environment(__package__, lang).overlay(optimized=False)
    environment.filters.update(_FILTERS, as_in_json=Formatter.of(lang))
    summary = report.summary
    currencies = dict(sorted(sentences.currencies(summary), key=_is_clean)[:_MOST_CURRENCIES])
    return environment.get_template("report.html", globals=_CONSTANTS).render(
        report=report,
        summary=summary,
        verdicts={verdict.value: summary.batch.verdicts[verdict] for verdict in Verdict},
        currencies=currencies,
        overall=summary.audits.overall,
        largest=_largest(report, currencies),
        debts=report.debts.tables(currencies, _MOST_DEBTS),
        results=[*results(summary, _MOST_GROUPS, currencies)],
        rankings=[*rankings(summary, _MOST_GROUPS)],
        causes=sentences.causes(summary),
    )


def _largest(report: LogReport, currencies: Iterable[Currency]) -> list[BoxReport]:
    """Returns the largest mispayments. Currencies cannot be compared, so they take turns."""
    in_turn = chain.from_iterable(zip_longest(*(report.mispaid[each] for each in currencies)))
    return [*islice(filter(None, in_turn), _MOST_ON_FIRST_SHEET)]


def _is_clean(each: tuple[Currency, Tally]) -> bool:
    return not (each[1].mispaid_boxes or each[1].irregular_boxes)


class Axis(NamedTuple):
    """A chart's axis of rates, from zero in round steps."""

    step: float
    steps: int

    @classmethod
    def fitting(cls, groups: Sequence[Group]) -> "Axis":
        """Returns the shortest axis that shows the groups.

        Wide ranges, and groups with few rounds, may run off its end, so as not to flatten the rest.
        """
        reliable = [group for group in groups if group.mispaid and not group.has_few_rounds]
        reach = max(min(group.likely[1], 2 * group.rate) for group in reliable or groups)
        step = next(step for step in _STEPS if 4 * step >= reach)
        return cls(step, next(steps for steps in (2, 3, 4) if steps * step >= reach))

    @property
    def end(self) -> float:
        return self.step * self.steps

    def at(self, rate: float) -> str:
        """Returns a rate's position along the axis, as an SVG length."""
        return f"{min(rate / self.end, 1):.2%}"

    def ticks(self) -> list[tuple[str, Message]]:
        rates = [self.step * count for count in range(self.steps + 1)]
        return [(self.at(rate), names.per_hundred(_plainly(100 * rate))) for rate in rates]


def _plainly(number: float) -> str:
    """Returns the number to three digits, and never with an exponent."""
    return format(Decimal(f"{number:.3g}"), "f")


_FILTERS = {
    "causes_name": names.causes_name,
    "causes_of": causes_of,
    "head": lambda items, most: [*islice(items, most)],
    "joined": Joined,
    "listed": Listed,
    "money": Amount,
    "percent": names.percent,
    "place": place_name,
    "share": lambda part, whole: f"{part / whole:.2%}",
    "signed": signed,
}
_CONSTANTS = {
    "style": _STYLE,
    "policy": csp_for(_STYLE),
    "decisions": decisions,
    "findings": findings,
    "sentences": sentences,
    "box_columns": {name: COLUMNS[name] for name in HTML_COLUMNS},
    "kinds": names.KINDS,
    "unnamed": names.UNNAMED,
    "in_conflict": names.IN_CONFLICT,
    "sum_names": names.SUMS,
    "measure_names": MEASURE_NAMES,
    "no_cause": NO_CAUSE,
    "refusal_of": refusal_of,
    "Recurrence": Recurrence,
    "axis_for": Axis.fitting,
    "most": LARGEST,
    "most_dealers": _MOST_DEALERS,
    "most_months_across": _MOST_MONTHS_ACROSS,
    "most_boxes": _MOST_BOXES,
    "most_to_check": _MOST_TO_CHECK,
}
