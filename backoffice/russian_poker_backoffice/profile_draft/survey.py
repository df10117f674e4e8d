"""A look at an export that cannot yet be read: its columns, its words and its card signs."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple, TypeAlias

from russian_poker.documents.problems import MALFORMED, Problem
from russian_poker.game.cards import HAND_SIZE
from russian_poker.game.round import Ruling
from russian_poker.i18n.message import say
from russian_poker.labels import usual_label
from russian_poker.rows.amounts import DecimalMark, readings_of
from russian_poker.rows.cells import BETS, FLAGS, cards_in
from russian_poker.rows.fields import AMOUNTS, FIELDS, PAYMENTS, FieldKind
from russian_poker_backoffice.cli.inputs import opened
from russian_poker_backoffice.logs.files import content_of, is_json, sheets_of
from russian_poker_backoffice.logs.profile import CardSigns, Profile, UpCard
from russian_poker_backoffice.logs.spreadsheets.header import Header, joined_cells, likeliest_header
from russian_poker_backoffice.logs.spreadsheets.sheet import Row, Sheet
from russian_poker_backoffice.names import as_label, label_name
from russian_poker_backoffice.profile_draft.matching import (
    FOLDS,
    PLAYS,
    Match,
    SampledColumn,
    matches_for,
)

Meanings: TypeAlias = Mapping[str, str | None]  # Their words or signs, each with ours if likely.
Top: TypeAlias = tuple[Sheet, Sequence[Row]]  # A sheet and its first rows.

_ROWS_SURVEYED = 5000
_ROWS_SHOWN = 8
_MOST_WORDS = 12
_LABEL_HINTS = {"dealer": "dealer|croupier|дилер|крупье", "table": "table|стол"}

# What exports usually write. A draft offers them, and nothing assumes them.
_USUAL_SIGNS = {
    "ranks": {"Т": "A", "К": "K", "Д": "Q", "В": "J"},
    "suits": {"п": "s", "ч": "h", "б": "d", "т": "c"},
}
_USUAL_WORDS = {
    FieldKind.BET: {"yes": PLAYS, "no": FOLDS},
    FieldKind.WORD: {"void": "(отмен|аннул|cancel).*", "": "(заверш|сыгран|complete|finish).*|ok"},
    FieldKind.FLAG: {"yes": r"д|\+", "no": "н"},
}
_OUR_WORDS: Mapping[FieldKind, Iterable[str]] = {
    FieldKind.BET: BETS,
    FieldKind.WORD: Ruling,
    FieldKind.FLAG: FLAGS,
}
_RANK_AND_SUIT = re.compile(r"(1[0-4]|[^\W_]) ?([a-zа-яё]{3,}|[^\s\d,;|?])")


class SurveyedColumn(NamedTuple):
    at: int
    header: str
    values: Sequence[str]  # The first that differ.
    fields: tuple[str, ...] = ()  # Two if it holds both draws and sixth cards.
    label: str | None = None
    is_sure: bool = False
    is_given: bool = False  # By the profile, and so not a guess.


class Survey(NamedTuple):
    sheet: str | None
    sheets: Sequence[str]
    header_row: int
    rows: Sequence[Row]  # The first below the header.
    columns: Sequence[SurveyedColumn]  # Each that has a header.
    # What the profile leaves unknown in the columns of fields, be they guessed or given.
    words: Mapping[str, Meanings]  # By field.
    signs: Mapping[str, Meanings]  # Of "ranks" and of "suits".
    decimal: DecimalMark | None  # The mark that the amounts show.
    up_card: UpCard | None  # If one of the dealer's cards has a column to itself.
    needed: Sequence[str]  # The fields that an audit needs, and no column surely is.


def survey_file(file: str, profile: Profile) -> Survey:
    """Surveys a file's likeliest sheet, or raises a `Problem` if no profile could read it."""
    return survey_of(tops_of(file, profile), profile)


def tops_of(file: str, profile: Profile) -> list[Top]:
    """Returns each sheet of a file with as many of its first rows as a survey looks at."""
    with opened(file) as stream, content_of(stream) as content:
        if is_json(file, content):
            raise Problem(MALFORMED, say("This is JSON, which has no columns to describe."))
        with sheets_of(content, profile) as sheets:
            return [(sheet, [*islice(sheet.rows, _ROWS_SURVEYED)]) for sheet in sheets.each]


def survey_of(sheets: Iterable[Top], profile: Profile) -> Survey:
    tops = {sheet.name: _header_and_rest(rows, profile) for sheet, rows in sheets}
    sheet = max(tops, key=lambda name: tops[name][0].likeness)
    header, rows = tops[sheet]
    if shape := header.other_shape():
        raise Problem(MALFORMED, shape)
    if len(header.names) < HAND_SIZE:
        raise Problem(MALFORMED, say("There is no header among this file's first rows."))

    sampled = _sampled(header, rows, profile)
    given = {
        field: [sampled[at] for at in header.columns_of(headers)]
        for field, headers in profile.columns.items()
    }
    named = [*chain(*profile.columns.values(), *profile.labels.values()), *profile.ignore]
    taken = header.columns_of([*named, *profile.extra])
    guessed = matches_for([sampled[at] for at in sampled if at not in taken], given)
    matches = [*(Match(field, each, True) for field, each in given.items()), *guessed]
    return Survey(
        sheet,
        [name for name in tops if name],
        header.row.number,
        rows[:_ROWS_SHOWN],
        [*_columns(header, sampled, matches, profile)],
        {match.field: words for match in matches if (words := _unknown_words(match, profile))},
        _unknown_signs(matches, profile),
        _decimal_mark(matches),
        _up_card(matches),
        _needed(header, matches),
    )


def _needed(header: Header, matches: Sequence[Match]) -> list[str]:
    payment = next((match.field for match in matches if match.field in PAYMENTS), PAYMENTS[0])
    missing = [payment if field in PAYMENTS else field for field in header.missing("audit")]
    return [it for it in missing if not any(each.field == it and each.is_sure for each in matches)]


def _header_and_rest(rows: Sequence[Row], profile: Profile) -> tuple[Header, list[Row]]:
    header = likeliest_header(rows, profile)
    return header, [row for row in rows if row.number > header.row.number]


def _sampled(header: Header, rows: Sequence[Row], profile: Profile) -> dict[int, SampledColumn]:
    signs = CardSigns(
        *(usual | {**profile.cards.get(part, {})} for part, usual in _USUAL_SIGNS.items())
    )
    # Totals and repeats of the header would only mislead.
    rows = [row for row in rows if signs.holds_cards(joined_cells(row.cells))] or rows
    return {
        at: SampledColumn(name, [as_label(row.cell(at)) for row in rows], signs)
        for at, name in enumerate(header.names)
        if name
    }


def _columns(
    header: Header, sampled: Mapping[int, SampledColumn], matches: Sequence[Match], profile: Profile
) -> Iterator[SurveyedColumn]:
    labels = {label_name(name): [name] for name in profile.extra} | {**profile.labels}
    label_at = {at: name for name in labels for at in header.columns_of(labels[name])}
    ignored, taken = header.columns_of(profile.ignore), {*labels}
    usual = {usual_label(name) for name in header.names}
    for at, each in sampled.items():
        column = SurveyedColumn(at, each.header, [" ".join(text.split()) for text in each.values])
        if own := [match for match in matches if each in match.columns]:
            fields = tuple(match.field for match in own)
            is_given = fields[0] in profile.columns
            yield column._replace(fields=fields, is_sure=own[0].is_sure, is_given=is_given)
        elif at in label_at or at in ignored:
            yield column._replace(label=label_at.get(at), is_sure=True, is_given=True)
        elif label := usual_label(each.header):
            label = label_name(each.header) if label in taken else label
            taken.add(label)
            yield column._replace(label=label, is_sure=not each.card_count)
        elif label := _hinted_label(each, taken | usual):
            taken.add(label)
            yield column._replace(label=label)
        else:
            yield column


def _hinted_label(column: SampledColumn, taken: set[str | None]) -> str | None:
    if column.card_count or column.holds(readings_of):
        return None
    hinted = (name for name, hint in _LABEL_HINTS.items() if re.search(hint, column.header.lower()))
    return next((name for name in hinted if name not in taken), None)


def _unknown_words(match: Match, profile: Profile) -> Meanings:
    kind = FIELDS[match.field].kind
    if kind not in _OUR_WORDS or match.field.startswith("ruleset"):
        return {}
    skipped = (profile.skip.get(column.header, ()) for column in match.columns)
    known = {
        *map(str.casefold, chain(_OUR_WORDS[kind], profile.values.get(match.field, ()), *skipped))
    }
    unknown = [
        text
        for column in match.columns
        for text in column.filled
        if text.casefold() not in known and (kind is FieldKind.WORD or not readings_of(text))
    ]
    usual = _USUAL_WORDS[kind]
    return {
        text: next((ours for ours in usual if re.fullmatch(usual[ours], text.lower())), None)
        for text in unknown[:_MOST_WORDS]
    }


def _unknown_signs(matches: Sequence[Match], profile: Profile) -> dict[str, Meanings]:
    signs = profile.signs
    of_cards = (each.columns for each in matches if FIELDS[each.field].kind is FieldKind.CARDS)
    texts = (text for column in chain(*of_cards) for text in column.filled)
    unread = " ".join(text for text in texts if not cards_in(signs.as_ours(text)))
    cards = _RANK_AND_SUIT.findall(unread)
    found = {
        "ranks": [rank for rank, _ in cards if not cards_in(signs.as_ours(f"{rank}s"))],
        "suits": [suit for _, suit in cards if not cards_in(signs.as_ours(f"2{suit}"))],
    }
    return {part: _with_usual_signs(found[part], part, profile) for part in found if found[part]}


def _with_usual_signs(signs: Sequence[str], part: str, profile: Profile) -> Meanings:
    """Returns signs with their usual meanings. One usual sign brings the rest of its set."""
    usual = _USUAL_SIGNS[part]
    by_letter = {sign.lower(): ours for sign, ours in usual.items()}
    meanings = {sign: by_letter.get(sign[0].lower()) for sign in signs}
    if usual.keys() & meanings:
        meanings = usual | meanings
    return {sign: meanings[sign] for sign in meanings if sign not in profile.cards.get(part, {})}


def _decimal_mark(matches: Sequence[Match]) -> DecimalMark | None:
    columns = chain(*(match.columns for match in matches if match.field in AMOUNTS))
    readings = [readings_of(text) for column in columns for text in column.filled]
    marks = {mark for each in readings if len(each) == 1 for mark in each}
    return "comma" if marks == {"comma"} else "point" if marks == {"point"} else None


def _up_card(matches: Sequence[Match]) -> UpCard | None:
    hand = (match.columns for match in matches if match.field == "dealer_cards")
    counts = [column.card_count for column in chain(*hand)]
    return "first" if counts == [1, 4] else "last" if counts == [4, 1] else None
