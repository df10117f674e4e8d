"""Statements and refusals as plain text."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import starmap

from russian_poker.documents.answers import Answer
from russian_poker.documents.problems import Problem
from russian_poker.game.faults import Fault
from russian_poker.i18n.escaping import isolated
from russian_poker.i18n.formatter import ENGLISH, Formatter, Value
from russian_poker.i18n.message import say
from russian_poker.rendering.formatters import FACES, TextFormatter
from russian_poker.rendering.text import (
    WIDTH,
    bullet,
    pad_right,
    spread,
    stacked_table,
    table,
    width_of,
    wrap,
)
from russian_poker.statements.balances import Balances
from russian_poker.statements.boxes import BoxSection, Choice, Entry
from russian_poker.statements.cards import ROW_LABELS, CardRow
from russian_poker.statements.names import ITEMS
from russian_poker.statements.statement import FACT_LABELS, MEASURES, Statement, statement_of
from russian_poker.version import __version__


def statement_text(
    answer: Answer,
    lang: str = ENGLISH,
    box: int | None = None,
    *,
    from_log: bool = False,
    in_conflict: bool = False,
) -> str:
    """Returns a statement as text. `statement_of` explains the options."""
    statement = statement_of(answer, box, from_log=from_log, in_conflict=in_conflict)
    return "\n".join(_layout_of(lang).lines(statement)) + "\n"


def refusal_text(problem: Problem, lang: str = ENGLISH) -> str:
    formatter = Formatter.of(lang)
    title = wrap(f"{formatter(problem.kind.title)} ({problem.kind.status}).")
    reasons = error_lines(problem.errors, lang) or [wrap(formatter(problem.detail), 2)]
    return "\n".join([title, *reasons]) + "\n"


def error_lines(faults: Sequence[Fault], lang: str = ENGLISH) -> list[str]:
    """Returns a bullet for each fault, with cards and amounts as the input spells them."""
    formatter = Formatter.of(lang)
    return [
        bullet(f"{formatter(fault.detail)} [{formatter(_code_and_place(fault))}]")
        for fault in faults
    ]


def _code_and_place(fault: Fault) -> Value:
    if fault.path:
        return say("{code} at {pointer}", code=fault.code, pointer=isolated(fault.pointer))
    return say("{code} at the top", code=fault.code)


class _Layout:
    """A statement in one language, whose columns are as wide as that language's labels."""

    def __init__(self, lang: str) -> None:
        self._formatter = TextFormatter.of(lang)
        self._margin = self._width_for(*FACT_LABELS, *ROW_LABELS) + 2
        self._names = self._width_for(*ITEMS.values()) + 2
        self._measures = self._paragraph(MEASURES)
        # A log has the same few tables, stakes and results in round after round.
        self._fact = lru_cache(maxsize=1024)(self._labelled)
        self._widest: Callable[..., int] = lru_cache(maxsize=1024)(self._width_for)
        self._entry = lru_cache(maxsize=4096)(self._entry_lines)
        self._row: Callable[..., str] = lru_cache(maxsize=4096)(self._row_line)

    def lines(self, statement: Statement) -> list[str]:
        formatter = self._formatter
        title = f"{formatter(statement.title)} {formatter(statement.round_id)}"
        lines = [spread(title, f"russian-poker {__version__}"), "=" * WIDTH]
        if headline := statement.headline:
            first, *others = headline.sentences
            lines.append(wrap(f"{formatter(headline.status).upper()} {formatter(first)}"))
            lines += map(self._paragraph, others)
            lines += [*self._bullets(headline.reasons), ""]
        if statement.notices:
            lines += [*map(self._paragraph, statement.notices), ""]
        lines += starmap(self._fact, [*statement.facts, *statement.labels])
        lines += ["", *map(self._cards, statement.dealer), *self._bullets(statement.faults)]
        for section in statement.boxes:
            lines += self._box(section)
        if statement.balances:
            lines += ["", *self._balances(statement.balances)]
        lines += ["=" * WIDTH, *map(self._paragraph, statement.footnotes), self._measures]
        return lines + [spread(formatter(name), digest) for name, digest in statement.digests]

    def _width_for(self, *values: Value) -> int:
        return max([width_of(self._formatter(value)) for value in values])

    def _paragraph(self, words: Value) -> str:
        return wrap(self._formatter(words))

    def _bullets(self, sentences: Iterable[Value]) -> list[str]:
        return [bullet(self._formatter(sentence)) for sentence in sentences]

    def _labelled(self, name: Value, value: Value) -> str:
        label, text, margin = self._formatter(name), self._formatter(value), self._margin
        return wrap(text, margin, label) if width_of(label) < margin else wrap(f"{label} {text}")

    def _cards(self, row: CardRow) -> str:
        formatter = self._formatter
        shown = formatter.cards(row.cards)
        for card, mark in row.marks.items():
            if mark == "offending":
                shown = shown.replace(FACES[card], f"[{FACES[card]}]")
        if row.caption:
            shown = f"{shown}  {formatter(row.caption)}".lstrip()
        return wrap(shown, self._margin, formatter(row.label))

    def _box(self, section: BoxSection) -> list[str]:
        formatter = self._formatter
        lines = [
            "",
            spread(formatter(section.title), formatter(section.outcome).upper()),
            "-" * WIDTH,
        ]
        if section.next_step:
            lines += [self._paragraph(section.next_step), *map(self._choice, section.choices), ""]
        lines += map(self._cards, [*section.dealt, section.hand] if section.hand else section.dealt)
        lines += [*map(self._paragraph, section.remarks), "", *self._entries(section.entries)]
        if finding := section.finding:
            lines += ["", self._paragraph(finding.sentence), *self._bullets(finding.remarks)]
        return lines

    def _choice(self, choice: Choice) -> str:
        working = [wrap(self._formatter(step), self._margin + 2) for step in choice.working]
        return "\n".join([self._labelled(choice.name, choice.debt), *working])

    def _entries(self, entries: Sequence[Entry]) -> list[str]:
        width = self._widest(*[entry.stake for entry in entries])
        return [self._entry(entry, width) for entry in entries]

    def _entry_lines(self, entry: Entry, stake_width: int) -> str:
        row = self._row(entry.name, entry.stake, stake_width, entry.result, entry.amount)
        return (
            f"{row}\n{wrap(self._formatter(entry.note), 4, width=WIDTH - 10)}"
            if entry.note
            else row
        )

    def _row_line(self, name: Value, stake: Value, width: int, result: Value, amount: Value) -> str:
        formatter = self._formatter
        staked = formatter(stake).rjust(width)
        start = f"{pad_right(formatter(name), self._names)}{staked}  {formatter(result)}"
        return spread(start, formatter(amount))

    def _balances(self, balances: Balances) -> Iterator[str]:
        rows = [[*map(self._formatter, row)] for row in balances.cells]
        first, *others = lines = table(rows, names=1)
        if "\n" not in "".join(lines):
            yield from [first, "-" * WIDTH, *others]
        else:
            for block in stacked_table(rows, names=1):
                yield from ["-" * WIDTH, *block]
        if balances.note:
            yield self._paragraph(balances.note)


_layout_of = cache(_Layout)
