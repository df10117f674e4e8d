"""Statements and refusals as plain text."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from russian_poker.formats.documents.problems import Problem
from russian_poker.formats.results import Answer
from russian_poker.game.faults import Fault
from russian_poker.papers.statements.balances import Balances
from russian_poker.papers.statements.boxes import BoxSection, Entry
from russian_poker.papers.statements.cards import CardRow
from russian_poker.papers.statements.columns import WIDTH, spread, table, width_of, wrap
from russian_poker.papers.statements.statement import MEASURES, statement_of
from russian_poker.papers.statements.wording import FACES, faces
from russian_poker.version import __version__
from russian_poker.words.text import isolated

_MARGIN = 16
_MEASURES = wrap(MEASURES)


def statement_text(answer: Answer) -> str:
    statement = statement_of(answer)
    title = f"{statement.title} {statement.round_id}"
    lines = [spread(title, f"russian-poker {__version__}"), "=" * WIDTH]
    if headline := statement.headline:
        lines.append(wrap(" ".join([f"{headline.status.upper()}.", *headline.sentences])))
        lines += [*_bullets(headline.reasons), ""]
    if statement.notices:
        lines += [*map(wrap, statement.notices), ""]
    lines += [_labelled(name, value) for name, value in [*statement.facts, *statement.labels]]
    lines += ["", *map(_cards, statement.dealer)]
    lines += _bullets(fault.sentence for fault in statement.faults)
    for section in statement.boxes:
        lines += _box(section)
    if statement.balances:
        lines += ["", *_balances(statement.balances)]
    lines += ["=" * WIDTH, _MEASURES]
    lines += [f"{name:<9}{digest}" for name, digest in statement.digests]
    return "\n".join(lines) + "\n"


def refusal_text(problem: Problem) -> str:
    reasons = error_lines(problem.errors) or [wrap(str(problem.detail), 2)]
    return "\n".join([f"{problem.kind.title} ({problem.kind.status}).", *reasons]) + "\n"


def error_lines(faults: Sequence[Fault]) -> list[str]:
    """For whoever must mend the input, so cards and amounts stay as the input spells them."""
    return _bullets(
        f"{fault.detail} [{fault.code} at {isolated(fault.pointer) or 'the top'}]"
        for fault in faults
    )


def _bullets(sentences: Iterable[str]) -> list[str]:
    return [wrap(sentence, 4, "  - ") for sentence in sentences]


def _labelled(label: str, text: str) -> str:
    return wrap(text, _MARGIN, label) if width_of(label) < _MARGIN else wrap(f"{label} {text}")


def _cards(row: CardRow) -> str:
    shown = faces(row.cards)
    for card, mark in row.marks.items():
        if mark == "offending":
            shown = shown.replace(FACES[card], f"[{FACES[card]}]")
    return wrap(f"{shown}  {row.caption}".strip(), _MARGIN, row.label)


def _box(section: BoxSection) -> list[str]:
    lines = ["", spread(section.title, section.outcome.upper()), "-" * WIDTH]
    lines += map(_cards, [*section.dealt, section.hand] if section.hand else section.dealt)
    lines += [*map(wrap, section.remarks), "", *_entries(section.entries)]
    if finding := section.finding:
        remarks = [remark.sentence for remark in finding.remarks]
        lines += ["", wrap(finding.sentence), *_bullets(remarks)]
    if section.next_step:
        lines += ["", wrap(section.next_step), *_entries(section.rulings)]
    return lines


def _entries(entries: Sequence[Entry]) -> list[str]:
    stake_width = max([len(entry.stake) for entry in entries], default=0)
    return [_entry(entry, stake_width) for entry in entries]


@lru_cache(maxsize=1024)
def _entry(entry: Entry, stake_width: int) -> str:
    row = spread(f"{entry.name:<20}{entry.stake:>{stake_width}}  {entry.result}", entry.amount)
    return f"{row}\n{wrap(entry.note, 4, width=WIDTH - 10)}" if entry.note else row


def _balances(balances: Balances) -> Iterator[str]:
    total = [balances.total] if balances.total else []
    heading, *rows = table([balances.heading, *balances.rows, *total], names=1)
    yield from [heading, "-" * WIDTH, *rows]
    if balances.note:
        yield wrap(balances.note)
