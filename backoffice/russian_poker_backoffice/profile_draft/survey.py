"""A look at an export that cannot yet be read: its columns, and what each probably holds."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice
from typing import NamedTuple

from russian_poker.documents.problems import MALFORMED, Problem
from russian_poker.game.cards import HAND_SIZE
from russian_poker.i18n.message import say
from russian_poker.labels import usual_label
from russian_poker.rows.cells import BLANKS, cards_in
from russian_poker.rows.fields import FIELDS, FieldKind
from russian_poker_backoffice.logs.profile import RUSSIAN_RANKS, RUSSIAN_SUITS, CardSigns, Profile
from russian_poker_backoffice.logs.spreadsheets.header import (
    MOST_ROWS_ABOVE,
    Guess,
    Header,
    guess,
    joined_cells,
    likeliest_header,
)
from russian_poker_backoffice.logs.spreadsheets.sheet import Row, Sheet
from russian_poker_backoffice.names import as_label

_ROWS_SURVEYED = 20_000
_MOST_VALUES = 50
_RUSSIAN_SIGNS = CardSigns(RUSSIAN_RANKS, RUSSIAN_SUITS)


class SurveyedColumn(NamedTuple):
    """A column, or five side by side that hold a card each."""

    headers: Sequence[str]
    values: Sequence[str]  # The first that differ.
    guess: Guess | None = None


class Survey(NamedTuple):
    header: Header
    columns: Sequence[SurveyedColumn]  # Those that the profile does not yet name.
    has_russian_cards: bool


def survey_of(sheets: Iterable[Sheet], profile: Profile) -> Survey:
    header, rows = max((_top(sheet, profile) for sheet in sheets), key=lambda top: top[0].likeness)
    if shape := header.other_shape():
        raise Problem(MALFORMED, shape)
    if len(header.names) < HAND_SIZE:
        raise Problem(MALFORMED, say("There is no header among this file's first rows."))
    values = _values(header, rows)
    named = header.columns_of([*chain(*profile.labels.values()), *profile.ignore, *profile.extra])
    own = {at: Guess(field, True) for field, columns in header.fields.items() for at in columns}
    columns = [
        SurveyedColumn([name], values[at], own.get(at))
        for at, name in enumerate(header.names)
        if name and at not in named and not (at in own and own[at].field in profile.columns)
    ]
    has_russian_cards = not profile.signs and any(
        _RUSSIAN_SIGNS.are_cards(text) and not cards_in(text) for text in chain(*values)
    )
    return Survey(header, _with_guesses([*_hands_joined(columns)], header), has_russian_cards)


def _top(sheet: Sheet, profile: Profile) -> tuple[Header, list[Row]]:
    rows = [*islice(sheet.rows, _ROWS_SURVEYED)]
    header = likeliest_header(rows[:MOST_ROWS_ABOVE], profile)
    below = [row for row in rows if row.number > header.row.number]
    # Totals and repeats of the header would only mislead.
    return header, [
        row for row in below if _RUSSIAN_SIGNS.holds_cards(joined_cells(row.cells))
    ] or below


def _values(header: Header, rows: Iterable[Row]) -> list[list[str]]:
    values: list[dict[str, None]] = [{} for _ in header.names]
    for row in rows:
        for seen, cell in zip(values, row.cells, strict=False):
            if cell and len(seen) < _MOST_VALUES:
                seen[cell] = None
    return [[as_label(" ".join(text.split())) for text in seen] for seen in values]


def _hands_joined(columns: Sequence[SurveyedColumn]) -> Iterator[SurveyedColumn]:
    for holds_a_card, group in groupby(columns, _holds_a_card):
        run = [*group]
        while holds_a_card and len(run) >= HAND_SIZE:
            five, run = run[:HAND_SIZE], run[HAND_SIZE:]
            hand = " ".join(column.values[0] for column in five)
            is_dealers = any(word in five[0].headers[0].lower() for word in ("dealer", "дилер"))
            field = "dealer_cards" if is_dealers else "cards"
            yield SurveyedColumn(
                [column.headers[0] for column in five], [hand], Guess(field, False)
            )
        yield from run


def _holds_a_card(column: SurveyedColumn) -> bool:
    cards = [_RUSSIAN_SIGNS.as_ours(text) for text in column.values if text not in BLANKS]
    return not column.guess and bool(cards) and all(len(cards_in(text)) == 1 for text in cards)


def _with_guesses(columns: Sequence[SurveyedColumn], header: Header) -> list[SurveyedColumn]:
    """Returns the columns with guesses. None is sure if another column has as good a claim."""
    guesses = [column.guess or _guess(column, header) for column in columns]
    sure = Counter(each.field for each in guesses if each and each.is_sure)
    settled = []
    for column, each in zip(columns, guesses, strict=True):
        if each and not column.guess:
            is_beaten = not each.is_sure and sure[each.field] == 1
            each = None if is_beaten else Guess(each.field, each.is_sure and sure[each.field] == 1)
        settled.append(column._replace(guess=each))
    return settled


def _guess(column: SurveyedColumn, header: Header) -> Guess | None:
    [name] = column.headers
    guessed = None if usual_label(name) else guess(name, header.fields)
    are_cards = any(map(_RUSSIAN_SIGNS.holds_cards, column.values))
    if are_cards and not (guessed and FIELDS[guessed.field].kind is FieldKind.CARDS):
        return Guess("dealer_cards" if usual_label(name) == "dealer" else "cards", False)
    return guessed
