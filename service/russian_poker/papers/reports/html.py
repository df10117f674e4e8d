"""The report on a log as one self-contained page, whose size does not grow with the log's."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from importlib.resources import files
from typing import NamedTuple

from markupsafe import Markup

from russian_poker.engine.summary.register import Recurrence
from russian_poker.engine.summary.totals import Tally
from russian_poker.game.audit.verdicts import Verdict
from russian_poker.papers.reports import sentences
from russian_poker.papers.reports.groups import Group, rankings
from russian_poker.papers.reports.log import LARGEST, LogReport
from russian_poker.papers.statements.templating import templates_of
from russian_poker.papers.statements.wording import grouped, readable, signed, spoken
from russian_poker.version import __version__
from russian_poker.words.text import isolated

_MOST_GROUPS = 15
_MOST_CURRENCIES = 6
_MOST_BOXES = 10
_STEPS = [digit * 10.0**power for power in range(-7, 0) for digit in (1, 2, 2.5, 5)]

_STYLE = (files(__package__) / "templates" / "report.css").read_text(encoding="utf-8")
_STYLE_SOURCE = f"'sha256-{b64encode(sha256(_STYLE.encode()).digest()).decode()}'"


def report_html(report: LogReport) -> str:
    summary = report.summary
    currencies = sentences.currencies(summary)
    return _TEMPLATE.render(
        report=report,
        summary=summary,
        verdicts={verdict.value: summary.audits.verdicts[verdict] for verdict in Verdict},
        counts={each.name.lower(): summary.recurrences[each] for each in Recurrence},
        again={each.name.lower(): report.second_records[each] for each in Recurrence},
        currencies=dict(currencies[:_MOST_CURRENCIES]),
        overall=sum((tally for _, tally in currencies), Tally()),
        findings=sentences.worth_a_look(summary.patterns),
        rankings=[*rankings(summary, _MOST_GROUPS)],
        causes=sentences.causes(summary),
    )


class Axis(NamedTuple):
    """Rates from zero, in round steps."""

    step: float
    steps: int

    @classmethod
    def holding(cls, groups: Sequence[Group]) -> "Axis":
        """Wide ranges and groups with few rounds may run off the end, to flatten no other."""
        telling = [group for group in groups if group.mispaid and not group.has_few_rounds]
        reach = max(min(group.likely[1], 2 * group.rate) for group in telling or groups)
        step = next(step for step in _STEPS if 4 * step >= reach)
        return cls(step, next(steps for steps in (2, 3, 4) if steps * step >= reach))

    @property
    def end(self) -> float:
        return self.step * self.steps

    def at(self, rate: float) -> str:
        return f"{min(rate / self.end, 1):.2%}"

    def ticks(self) -> list[tuple[str, str]]:
        rates = [self.step * count for count in range(self.steps + 1)]
        return [(self.at(rate), f"{100 * rate:.3g}%") for rate in rates]


_environment = templates_of(__package__)
_environment.filters.update(
    counted=sentences.counted,
    isolated=isolated,
    money=grouped,
    number="{:,}".format,
    percent=sentences.percent,
    readable=lambda sentence: readable(str(sentence)),
    share=lambda part, whole: f"{part / whole:.2%}",
    signed=signed,
    spoken=spoken,
)
_TEMPLATE = _environment.get_template(
    "report.html",
    globals={
        "style": Markup(_STYLE),
        "policy": f"default-src 'none'; style-src {_STYLE_SOURCE}; base-uri 'none'",
        "version": __version__,
        "say": sentences,
        "grouped": grouped,
        "axis_for": Axis.holding,
        "most": LARGEST,
        "most_boxes": _MOST_BOXES,
    },
)
