"""The form that describes an export: its controls for a profile, and the profile that it sends.

What the form has no control for, as in a profile that was written by hand, is kept as it was.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace
from werkzeug.datastructures import MultiDict

from russian_poker.i18n.formatter import Value
from russian_poker.i18n.message import say, say_as
from russian_poker.labels import label_for, read_name, usual_label
from russian_poker.rows.cells import BLANKS
from russian_poker.rows.fields import FIELDS, PAYMENTS, Cells, field_named, name_key
from russian_poker_backoffice.desk.names import FIELD_NAMES, LABEL_NAMES, MEANINGS
from russian_poker_backoffice.logs.profile import Profile
from russian_poker_backoffice.names import label_name, sort_key
from russian_poker_backoffice.profile_draft.survey import Survey, SurveyedColumn

# What a column can be, besides a field.
EITHER_DRAW, IGNORED, LABEL = "draw+sixth_card", "ignored", "label:"
# What a word can be, besides a meaning. A browser cannot tell an empty choice from none.
SKIPPED, UNDECIDED = "skipped", "?"

TABLE_AMOUNTS = "max_payout", "min_ante", "max_ante"
_OPTIONS = "house", "encoding", "decimal", "lang", "day_starts", "up_card"
_COMPARED = "dealer", "player", "table"
_CARD_PARTS = "ranks", "suits"
_USUAL_ROLES = (
    (say("The round"), ("round_id", "dealer_cards", "dealer_draws", "round_ruling")),
    (
        say("The box"),
        (
            *("box", "player", "ante", "bonus", "cards", "discard", "draw", "sixth_card"),
            *(EITHER_DRAW, "bet", "insurance", "buy_game"),
        ),
    ),
    (say("What was paid"), PAYMENTS),
)


class Vocabulary(NamedTuple):
    """An export's own words for a field, or its signs for ranks or suits."""

    key: str
    headers: Sequence[str]
    meanings: Mapping[str, str]  # By word.
    choices: Mapping[str, Value]


def role_of(column: SurveyedColumn, profile: Profile) -> str:
    """Returns the choice that stands for what the profile takes a column to be."""
    key = name_key(column.header)

    def naming(named: Mapping[str, Sequence[str]]) -> list[str]:
        return sorted(name for name in named if key in map(name_key, named[name]))

    labels = [f"{LABEL}{name}" for name in naming(profile.labels)]
    ignored = IGNORED * (key in map(name_key, profile.ignore))
    own = field_named(column.header) or ""
    own = "" if own in profile.columns else own
    return "+".join(naming(profile.columns)) or "".join(labels[:1]) or ignored or own


def roles_to_offer(current: str) -> list[tuple[Value, Mapping[str, Value]]]:
    """Returns what a column can be, in groups, each under its heading."""
    fields: dict[str, Value] = {name: FIELD_NAMES.get(name, name) for name in FIELDS}
    fields[EITHER_DRAW] = say_as("a column", "cards drawn, or the sixth card")
    labels: dict[str, Value] = {f"{LABEL}{name}": each for name, each in LABEL_NAMES.items()}
    own = current if current.startswith(LABEL) and current not in labels else LABEL
    labels[own] = say_as("a column", "a note, to keep with the round")
    usual = [(heading, {name: fields.pop(name) for name in each}) for heading, each in _USUAL_ROLES]
    neither = {"": say("Choose..."), IGNORED: say_as("a column", "not needed: leave it out")}
    return [("", neither), *usual, (say("When and where"), labels), (say("Less usual"), fields)]


def vocabularies(survey: Survey, profile: Profile) -> list[Vocabulary]:
    """Returns the words and signs that the profile explains, and those that still need it."""
    roles = {column.header: role_of(column, profile) for column in survey.columns}
    found = []
    for key, choices in MEANINGS.items():
        headers = [header for header, role in roles.items() if role == key]
        if key in _CARD_PARTS:
            unknown, known = survey.signs.get(key, {}), profile.cards.get(key, {})
        elif headers:
            unknown, known = survey.words.get(key, {}), profile.values.get(key, {})
        else:
            continue
        skipped = {word.casefold() for each in headers for word in profile.skip.get(each, ())}
        undecided = {word: UNDECIDED for word in unknown if word.casefold() not in skipped}
        others = {each: each for each in known.values() if each not in choices}
        found.append(Vocabulary(key, headers, {**undecided, **known}, {**choices, **others}))
    return found


def table_key(profile: Profile) -> str:
    """Returns the label under which the profile has, or would have, each table's own values."""
    return label_for("table", [*profile.when]) or "table"


def tables_in(survey: Survey, profile: Profile) -> list[str]:
    """Returns the tables that the export has, if one column names them."""
    label = label_for("table", [*profile.labels])
    columns = [each for each in survey.columns if role_of(each, profile) == f"{LABEL}{label}"]
    names = columns[0].values if len(columns) == 1 else ()
    return sorted({read_name(name) for name in names if name not in BLANKS}, key=sort_key)


def new_tables(tables: Iterable[str], profile: Profile) -> list[str]:
    """Returns the tables that a profile does not list, if it tells tables apart at all."""
    listed = profile.when.get(table_key(profile))
    return [name for name in tables if listed and name not in listed]


def profile_from(form: MultiDict[str, str], before: Profile) -> Profile:
    """Returns the profile as it was typed, which `read_profile` has yet to check."""
    options: dict[str, Any] = {
        name: form[name].strip() or None for name in _OPTIONS if name in form
    }
    profile = replace(before, **options)
    if "header" not in form:  # The file could not be read, so only its encoding was asked.
        return profile
    profile = _with_columns(profile, form)
    profile = _with_words(profile, form)
    return _with_tables(profile, form)


def _with_columns(profile: Profile, form: MultiDict[str, str]) -> Profile:
    columns, labels, filled = defaultdict(list), defaultdict(list), set()
    ignore = form.getlist("ignore")  # Those with no header.
    for header, role in zip(form.getlist("header"), form.getlist("role"), strict=False):
        if role == IGNORED:
            ignore.append(header)
        elif role.startswith(LABEL):
            labels[role.removeprefix(LABEL) or label_name(header)].append(header)
        elif role:
            for field in role.split("+"):
                columns[field].append(header)
        if header not in form.getlist("empty"):
            filled.add(role.removeprefix(LABEL))
    for field, headers in profile.columns.items():  # Its order of cards may not be the file's.
        if sorted(headers) == sorted(columns.get(field, ())):
            columns[field] = [*headers]
    others = [key for key in profile.by if (usual_label(key) or key) not in _COMPARED]
    by = [key for key in (*_COMPARED, *others) if label_for(key, [*filled])]
    sheets = form.getlist("sheet")
    return replace(profile, columns=columns, labels=labels, ignore=ignore, by=by, sheet=sheets)


def _with_words(profile: Profile, form: MultiDict[str, str]) -> Profile:
    skip = defaultdict(list)
    for header, word in zip(form.getlist("skip.column"), form.getlist("skip.word"), strict=False):
        if header:
            skip[header].append(word.strip())
    meanings: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for key in MEANINGS:
        words = map(str.strip, form.getlist(f"word.{key}"))
        for word, meaning in zip(words, form.getlist(f"meaning.{key}"), strict=False):
            if word and meaning == SKIPPED and key in profile.columns:
                skip[profile.columns[key][0]].append(word)
            elif word and meaning not in (UNDECIDED, SKIPPED):
                meanings[key][word] = meaning
    values = {field: words for field, words in profile.values.items() if field not in MEANINGS}
    values |= {field: meanings[field] for field in profile.columns if field in meanings}
    cards = {part: meanings[part] for part in _CARD_PARTS if part in meanings}
    return replace(profile, values=values, cards=cards, skip=skip)


def _with_tables(profile: Profile, form: MultiDict[str, str]) -> Profile:
    def typed(prefix: str, before: Cells) -> Cells:
        fields = (field for field in FIELDS if f"{prefix}.{field}" in form)
        given = {**before, **{field: form[f"{prefix}.{field}"].strip() for field in fields}}
        return {field: text for field, text in given.items() if text}

    key = table_key(profile)
    listed = profile.when.get(key, {})
    tables = {
        name: typed(f"table.{at}", listed.get(name, {}))
        for at, name in enumerate(form.getlist("table"))
        if name.strip()
    }
    if blank := typed("table.blank", listed.get("", {})):  # Without these, its rounds are refused.
        tables[""] = blank
    when = {label: values for label, values in profile.when.items() if label != key}
    # Once tables differ, all are listed, so that next month a new one can be asked about.
    if any(tables.values()) and label_for(key, [*profile.labels]):
        when[key] = tables
    return replace(profile, set=typed("set", profile.set), when=when)
