"""What standard error says of how a log was read, and of the options that would read more of it."""

import shlex

from russian_poker.formats.rows.sheets.layout import MOST_LABELS, Layout
from russian_poker.game.faults import Fault
from russian_poker.papers.reports.refused import RefusedRounds
from russian_poker.papers.statements.columns import wrap
from russian_poker.words.text import isolated

_SUPPLIED_BY = {
    "/ruleset": "--set ruleset=NAME",
    "/table": "--set max_payout=AMOUNT",
    "/table/max_payout": "--set max_payout=AMOUNT",
}


def labels_note(layout: Layout) -> str:
    """So that a column which should have been a field does not pass unnoticed."""
    lists = {
        "Columns read as labels": [layout.headers[at] for at in sorted(layout.labels.values())],
        f"Columns left out, being doubled or past the first {MOST_LABELS} labels": layout.unread,
    }
    return "".join(
        wrap(f"{title}: {', '.join(map(isolated, headers))}.") + "\n"
        for title, headers in lists.items()
        if headers
    )


def options_note(refusals: RefusedRounds) -> str:
    """A refusal of JSON is worded for HTTP too, and so names no option."""
    faults = [reason for each in refusals if isinstance(reason := each.first[0].reason, Fault)]
    advice = {
        "To allow fields that are the log's own": [
            f"--extra {isolated(shlex.quote(str(fault.path[-1])[:128]))}"
            for fault in faults
            if fault.code == "unknown_field"
        ],
        "To supply what the log leaves out": [
            _SUPPLIED_BY[fault.pointer]
            for fault in faults
            if fault.code == "missing_field" and fault.pointer in _SUPPLIED_BY
        ],
    }
    return "".join(
        f"{purpose}: {' '.join(dict.fromkeys(options))}\n"
        for purpose, options in advice.items()
        if options
    )
