"""Statements and refusals as plain text."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import starmap

from russian_poker.formats.documents.problems import Problem
from russian_poker.formats.results import Answer
from russian_poker.game.faults import Fault
from russian_poker.papers.columns import WIDTH, bullet, left, spread, table, width_of, wrap
from russian_poker.papers.statements.balances import Balances
from russian_poker.papers.statements.boxes import BoxSection, Entry
from russian_poker.papers.statements.cards import ROW_LABELS, CardRow
from russian_poker.papers.statements.choices import Choice
from russian_poker.papers.statements.names import ITEMS
from russian_poker.papers.statements.statement import FACT_LABELS, MEASURES, Statement, statement_of
from russian_poker.papers.voices import FACES, TextVoice
from russian_poker.version import __version__
from russian_poker.words.languages import ENGLISH
from russian_poker.words.message import say
from russian_poker.words.text import isolated
from russian_poker.words.voice import Value, Voice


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
    voice = Voice.of(lang)
    title = wrap(f"{voice(problem.kind.title)} ({problem.kind.status}).")
    reasons = error_lines(problem.errors, lang) or [wrap(voice(problem.detail), 2)]
    return "\n".join([title, *reasons]) + "\n"


def error_lines(faults: Sequence[Fault], lang: str = ENGLISH) -> list[str]:
    """For whoever must mend the input, so cards and amounts stay as the input spells them."""
    voice = Voice.of(lang)
    return [bullet(f"{voice(fault.detail)} [{voice(_code_and_place(fault))}]") for fault in faults]


def _code_and_place(fault: Fault) -> Value:
    if fault.path:
        return say("{code} at {pointer}", code=fault.code, pointer=isolated(fault.pointer))
    return say("{code} at the top", code=fault.code)


class _Layout:
    """A statement in one language, whose columns are as wide as that language's labels."""

    def __init__(self, lang: str) -> None:
        self._voice = TextVoice.of(lang)
        self._margin = self._width_for(*FACT_LABELS, *ROW_LABELS) + 2
        self._names = self._width_for(*ITEMS.values()) + 2
        self._measures = self._paragraph(MEASURES)
        # A log has the same few tables, stakes and results in round after round.
        self._fact = lru_cache(maxsize=1024)(self._labelled)
        self._widest: Callable[..., int] = lru_cache(maxsize=1024)(self._width_for)
        self._entry = lru_cache(maxsize=4096)(self._entry_lines)
        self._row: Callable[..., str] = lru_cache(maxsize=4096)(self._row_line)

    def lines(self, statement: Statement) -> list[str]:
        voice = self._voice
        title = f"{voice(statement.title)} {voice(statement.round_id)}"
        lines = [spread(title, f"russian-poker {__version__}"), "=" * WIDTH]
        if headline := statement.headline:
            first, *others = headline.sentences
            lines.append(wrap(f"{voice(headline.status).upper()} {voice(first)}"))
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
        return lines + [spread(voice(name), digest) for name, digest in statement.digests]

    def _width_for(self, *values: Value) -> int:
        return max([width_of(self._voice(value)) for value in values])

    def _paragraph(self, words: Value) -> str:
        return wrap(self._voice(words))

    def _bullets(self, sentences: Iterable[Value]) -> list[str]:
        return [bullet(self._voice(sentence)) for sentence in sentences]

    def _labelled(self, name: Value, value: Value) -> str:
        label, text, margin = self._voice(name), self._voice(value), self._margin
        return wrap(text, margin, label) if width_of(label) < margin else wrap(f"{label} {text}")

    def _cards(self, row: CardRow) -> str:
        voice = self._voice
        shown = voice.cards(row.cards)
        for card, mark in row.marks.items():
            if mark == "offending":
                shown = shown.replace(FACES[card], f"[{FACES[card]}]")
        if row.caption:
            shown = f"{shown}  {voice(row.caption)}".lstrip()
        return wrap(shown, self._margin, voice(row.label))

    def _box(self, section: BoxSection) -> list[str]:
        voice = self._voice
        lines = ["", spread(voice(section.title), voice(section.outcome).upper()), "-" * WIDTH]
        if section.lead:
            lines += [self._paragraph(section.lead), *map(self._choice, section.choices), ""]
        lines += map(self._cards, [*section.dealt, section.hand] if section.hand else section.dealt)
        lines += [*map(self._paragraph, section.remarks), "", *self._entries(section.entries)]
        if finding := section.finding:
            lines += ["", self._paragraph(finding.sentence), *self._bullets(finding.remarks)]
        return lines

    def _choice(self, choice: Choice) -> str:
        working = [wrap(self._voice(step), self._margin + 2) for step in choice.working]
        return "\n".join([self._labelled(choice.name, choice.debt), *working])

    def _entries(self, entries: Sequence[Entry]) -> list[str]:
        width = self._widest(*[entry.stake for entry in entries])
        return [self._entry(entry, width) for entry in entries]

    def _entry_lines(self, entry: Entry, stake_width: int) -> str:
        row = self._row(entry.name, entry.stake, stake_width, entry.result, entry.amount)
        return f"{row}\n{wrap(self._voice(entry.note), 4, width=WIDTH - 10)}" if entry.note else row

    def _row_line(self, name: Value, stake: Value, width: int, result: Value, amount: Value) -> str:
        voice = self._voice
        start = f"{left(voice(name), self._names)}{voice(stake).rjust(width)}  {voice(result)}"
        return spread(start, voice(amount))

    def _balances(self, balances: Balances) -> Iterator[str]:
        heading, *rows = words = [[*map(self._voice, row)] for row in balances.cells]
        first, *others = lines = table(words, names=1)
        if "\n" not in "".join(lines):
            yield from [first, "-" * WIDTH, *others]
        else:  # What is too long to stand side by side goes one figure to a line.
            for name, *figures in rows:
                yield from ["-" * WIDTH, wrap(name)]
                named = zip(heading[1:], figures, strict=True)
                yield from (spread(f"  {label}", figure) for label, figure in named if figure)
        if balances.note:
            yield self._paragraph(balances.note)


_layout_of = cache(_Layout)
