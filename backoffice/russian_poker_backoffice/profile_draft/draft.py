"""A draft of a profile. What is not sure stays a comment, so an unread draft misreads nothing."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import starmap
from textwrap import wrap

from msgspec.structs import replace

from russian_poker.i18n.formatter import Formatter
from russian_poker.i18n.message import Listed, Message, Quoted, say
from russian_poker.rows.fields import FIELDS, PAYMENTS, FieldKind, field_named
from russian_poker_backoffice.logs.profile import Profile, option_lines, unlisted
from russian_poker_backoffice.logs.spreadsheets.header import SUPPLIED, is_a_status
from russian_poker_backoffice.profile_draft.survey import Meanings, Survey, SurveyedColumn
from russian_poker_backoffice.toml import toml_line, toml_table, toml_value

_VALUES_SHOWN = 3


def drafted(survey: Survey, profile: Profile, unsure: bool = False) -> Profile:
    """Returns the profile with what the survey is sure of or, if `unsure`, with all it suggests."""
    guessed = [it for it in survey.columns if not it.is_given and (unsure or it.is_sure)]
    fields = {field: [it.header for it in each] for field, each in _by_field(guessed).items()}
    labels = {column.label: [column.header] for column in guessed if column.label}
    profile = replace(
        profile, columns={**profile.columns, **fields}, labels={**profile.labels, **labels}
    )
    if not unsure:
        return profile
    return replace(
        profile,
        decimal=profile.decimal or survey.decimal,
        up_card=profile.up_card or survey.up_card,
        values=_with_suggestions(profile.values, survey.words),
        cards=_with_suggestions(profile.cards, survey.signs),
    )


def draft_of(survey: Survey, profile: Profile) -> str:
    """Returns a profile's file to edit, with each guess beside the values that it rests on."""
    draft = _Draft(survey, profile)
    parts = [draft.opening(), draft.options(), draft.ignored(), draft.supplied(), draft.columns()]
    parts += [draft.labels(), draft.words(), draft.skipped(), draft.signs()]
    return "\n\n".join(filter(None, ("\n".join(part).strip() for part in parts))) + "\n"


class _Draft:
    def __init__(self, survey: Survey, profile: Profile) -> None:
        self._survey, self._profile = survey, profile
        self._formatter = Formatter.of(profile.lang)
        self._open = [column for column in survey.columns if not column.is_given]

    def opening(self) -> Iterator[str]:
        yield from self._comment(
            say(
                "A draft, from the header in row {row}. A line that starts with one # is not in "
                "force: check it against the values beside it, and remove the # if it is right.",
                row=str(self._survey.header_row),
            )
        )
        if needed := self._survey.needed:
            yield from self._comment(say("Still needed: {fields}.", fields=Listed(needed)))

    def options(self) -> Iterator[str]:
        yield from option_lines(self._profile)
        for name in "decimal", "up_card":
            if (value := getattr(self._survey, name)) and not getattr(self._profile, name):
                yield f"# {toml_line(name, value)}"

    def ignored(self) -> Iterator[str]:
        if unknown := [column for column in self._open if not (column.fields or column.label)]:
            yield from self._comment(
                say(
                    "These columns are not known. One that holds money or cards stops the audit "
                    "until it is named: here to pass it over, or under [columns] or [labels]."
                )
            )
        if unknown or self._profile.ignore:
            yield "ignore = ["
            yield from (f"  {toml_value(header)}," for header in self._profile.ignore)
            for column in unknown:
                yield f"  # {toml_value(column.header)},  # {self._values([column])}"
            yield "]"

    def supplied(self) -> Iterator[str]:
        yield self._table(say("For the rounds that have none."), "set")
        advice = {
            "ruleset": say("Such as classic. russian-poker rulesets lists them."),
            "max_payout": say("The table's cap on a box's winnings, or none."),
        }
        for field in filter(SUPPLIED.__contains__, self._survey.needed):
            yield f"# {toml_line(field, SUPPLIED[field])}  # {self._formatter(advice[field])}"
        for keys, fields in self._profile.supplied():
            yield from () if keys == ("set",) else ("", toml_table(*keys))
            yield from (toml_line(*each) for each in fields.items())

    def columns(self) -> Iterator[str]:
        yield self._table(say("Our field = their header."), "columns")
        yield from starmap(toml_line, unlisted(self._profile.columns).items())
        guessed = _by_field(self._open)
        for field, columns in guessed.items():
            if field in PAYMENTS and field_named(columns[0].header) != field:
                yield from self._comment(
                    say(
                        "net is what the player won or lost, total_return is all that was handed "
                        "over, stakes included, and payout is the winnings alone."
                    )
                )
            yield self._guess(field, columns)
        named = {*guessed, *SUPPLIED}
        yield from (f"# {toml_line(it, 'HEADER')}" for it in self._survey.needed if it not in named)

    def labels(self) -> Iterator[str]:
        yield self._table(say("The label's name = their header."), "labels")
        labels = self._profile.labels
        yield from starmap(toml_line, unlisted(labels).items())
        for column in self._survey.columns:
            if column.label and column.label not in labels:
                yield self._guess(column.label, [column])

    def words(self) -> Iterator[str]:
        given, unknown = self._profile.values, self._survey.words
        for field in {**given, **unknown}:
            meaning = say("Their word = ours.")
            if FIELDS[field].kind is FieldKind.WORD:
                meaning = say('Their word = ours: "void", or "" if the round was played.')
            yield self._table(meaning, "values", field)
            yield from (toml_line(*each) for each in given.get(field, {}).items())
            yield from _suggestions(unknown.get(field, {}))

    def skipped(self) -> Iterator[str]:
        skip = self._profile.skip
        rulings = ((), ("round_ruling",), ("ruling",))
        statuses = [
            it.header for it in self._open if it.fields in rulings and is_a_status(it.header)
        ]
        if skip or statuses:
            yield self._table(say("Rows to leave out: their header = their words."), "skip")
            yield from (toml_line(header, words) for header, words in skip.items())
            yield from (f"# {toml_line(name, ['?'])}" for name in statuses if name not in skip)

    def signs(self) -> Iterator[str]:
        given, unknown = self._profile.cards, self._survey.signs
        for part in {**given, **unknown}:
            yield self._table(say("Their signs = ours. Case matters."), "cards", part)
            yield from (toml_line(*each) for each in given.get(part, {}).items())
            yield from _suggestions(unknown.get(part, {}))

    def _table(self, meaning: Message, *keys: str) -> str:
        return f"\n{toml_table(*keys)}  # {self._formatter(meaning)}"

    def _comment(self, message: Message) -> list[str]:
        return wrap(self._formatter(message), 96, initial_indent="## ", subsequent_indent="## ")

    def _guess(self, name: str, columns: Sequence[SurveyedColumn]) -> str:
        line = toml_line(name, unlisted({name: [column.header for column in columns]})[name])
        return f"{'' if columns[0].is_sure else '# '}{line}  # {self._values(columns)}"

    def _values(self, columns: Sequence[SurveyedColumn]) -> str:
        """Returns a column's first values, or the first hand that is spread over several."""
        values = columns[0].values[:_VALUES_SHOWN]
        if len(columns) > 1:
            values = [" ".join(column.values[0] for column in columns)]
        return self._formatter(Listed([*map(Quoted, values)]) if values else say("Always empty."))


def _by_field(columns: Sequence[SurveyedColumn]) -> dict[str, list[SurveyedColumn]]:
    by_field = defaultdict(list)
    for column in columns:
        for field in column.fields:
            by_field[field].append(column)
    return by_field


def _with_suggestions(
    given: Mapping[str, Mapping[str, str]], unknown: Mapping[str, Meanings]
) -> dict[str, Mapping[str, str]]:
    merged = dict(given)
    for name, meanings in unknown.items():
        if likely := {theirs: ours for theirs, ours in meanings.items() if ours is not None}:
            merged[name] = {**given.get(name, {}), **likely}
    return merged


def _suggestions(meanings: Meanings) -> Iterator[str]:
    for theirs, ours in meanings.items():
        yield f"# {toml_line(theirs, '?' if ours is None else ours)}"
