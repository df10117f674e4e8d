"""What each column of a sheet holds, and what must be mended before it can be read."""

import re
import shlex
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from itertools import islice
from typing import NamedTuple

from russian_poker.formats.documents.problems import MALFORMED, Problem
from russian_poker.formats.logs.options import LogOptions, as_label
from russian_poker.formats.results import Operation
from russian_poker.formats.rows.names import FIELD_BY_FOLDED_NAME, PAYMENTS, field_named, folded
from russian_poker.formats.rows.sheets.header import NEEDED, Header
from russian_poker.words.text import printable, quote

MOST_LABELS = 20

# A column with one of these in its name may well hold that field, and leaving it out moves money.
_TELLTALES = {
    "blind": ("blind",),
    "bonus": ("bonus", "sidebet"),
    "dealer_bonus": ("dealerbonus",),
    "sixth_card": ("sixth", "6th"),
    "discard": ("discard", "exchange"),
    "insurance": ("insur",),
    "buy_game": ("buygame", "boughtgame"),
    "ruling": ("ruling",),
}


class Layout(NamedTuple):
    headers: Sequence[str]  # As the file has them.
    fields: Mapping[str, int]  # Each one's column.
    labels: Mapping[str, int]
    unread: Sequence[str]  # The headers of labels that are doubled, or past the most allowed.


def layout_of(header: Header, options: LogOptions, operation: Operation) -> Layout:
    if not any(header.fields):
        raise Problem(
            MALFORMED,
            "Read as a spreadsheet, this has no header with round_id, box and bet. "
            "If they have other names, give each as --column FIELD=HEADER.",
        )
    headers = [" ".join(cell.split()) for cell in header.cells]
    fields = {field: at for at, field in enumerate(header.fields) if field}
    others = {at: name for at, name in enumerate(headers) if name and not header.fields[at]}
    if faults := [
        *_doubled(header, fields),
        *_near_misses(others.values(), fields, options),
        *_missing(fields, options, operation),
    ]:
        found = ", ".join(map(quote, islice(filter(None, headers), 50)))
        raise Problem(MALFORMED, "\n".join([*faults, f"Row {header.row} has {found}."]))
    labels = _labels(others, options.by)
    return Layout(
        headers, fields, labels, [others[at] for at in others if at not in labels.values()]
    )


def _labels(columns: Mapping[int, str], by: Sequence[str]) -> dict[str, int]:
    """Named as JSON would name them, but for those in `--by`, which also are the first in."""
    asked_for = {folded(key): key for key in by}
    labels: dict[str, int] = {}
    for at, header in sorted(columns.items(), key=lambda each: folded(each[1]) not in asked_for):
        name = asked_for.get(folded(header)) or as_label(re.sub("[ -]+", "_", header.lower()))
        if len(labels) < MOST_LABELS:
            labels.setdefault(name, at)
    return labels


def _doubled(header: Header, fields: Mapping[str, int]) -> Iterator[str]:
    for field, last in fields.items():
        if (first := header.fields.index(field)) != last:
            both = f"{quote(header.cells[first])} and {quote(header.cells[last])}"
            yield f"The columns {both} are both {field}: remove or rename one."


def _near_misses(
    headers: Iterable[str], fields: Mapping[str, int], options: LogOptions
) -> Iterator[str]:
    extras = {*map(folded, options.extras)}
    for header in headers:
        # A field's own name is here only if --column has put another column in its place.
        if folded(header) in extras or field_named(header):
            continue
        if field := _nearest_field(folded(header)[:64], fields):
            typed = printable(shlex.quote(header))
            yield (
                f"The column {quote(header)} looks like {field}: give --column {field}={typed} "
                f"if it is, or --extra {typed} if it is a label."
            )


def _nearest_field(name: str, present: Mapping[str, int]) -> str | None:
    misspelt = get_close_matches(name, FIELD_BY_FOLDED_NAME, n=1, cutoff=0.8)
    jumbled = [each for each in FIELD_BY_FOLDED_NAME if sorted(each) == sorted(name)]
    hinted = [
        field
        for field, words in _TELLTALES.items()
        if field not in present and any(word in name for word in words)
    ]
    return next(map(field_named, [*misspelt, *jumbled, *hinted]), None)


def _missing(fields: Mapping[str, int], options: LogOptions, operation: Operation) -> Iterator[str]:
    for field, header in options.columns.items():
        if field not in fields:
            yield f"There is no column {quote(header)}, which --column names for {field}."
    given = {*fields, *options.columns}
    for field in (*NEEDED, "ante"):
        if field not in given:
            yield f"No column is {field}: name it with --column {field}=HEADER."
    for field, value in ("ruleset", "NAME"), ("max_payout", "AMOUNT (or none)"):
        if field not in given and field not in options.supplied:
            yield f"No column is {field}: give --set {field}={value}, or name it with --column."
    if operation == "audit" and given.isdisjoint(PAYMENTS):
        yield "No column is net, total_return or payout: name one, as in --column net=HEADER."
