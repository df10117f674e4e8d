"""A draft of a profile. What is not sure stays a comment, so an unread draft misreads nothing."""

import re
from collections.abc import Iterator, Sequence
from textwrap import wrap

from russian_poker.i18n.formatter import Formatter
from russian_poker.i18n.message import Listed, Message, Quoted, say
from russian_poker.labels import usual_label
from russian_poker.rows.amounts import readings_of
from russian_poker.rows.cells import BETS, BLANKS, FLAGS
from russian_poker.rows.fields import AMOUNTS, FIELDS, PAYMENTS, FieldKind, field_named
from russian_poker_backoffice.logs.profile import RUSSIAN_RANKS, RUSSIAN_SUITS, Profile
from russian_poker_backoffice.logs.spreadsheets.header import SUPPLIED, is_a_status
from russian_poker_backoffice.names import label_name
from russian_poker_backoffice.profile_draft.survey import Survey, SurveyedColumn
from russian_poker_backoffice.toml import toml_line, toml_value

_VALUES_SHOWN = 3
_MOST_WORDS = 12
_OUR_WORDS = {FieldKind.BET: BETS, FieldKind.FLAG: FLAGS, FieldKind.WORD: {}}


def draft_of(survey: Survey, profile: Profile) -> str:
    draft = _Draft(survey, profile)
    parts = [draft.opening(), draft.options(), draft.ignored(), draft.supplied(), draft.columns()]
    parts += [draft.labels(), draft.words(), draft.skipped(), draft.signs()]
    return "\n\n".join(filter(None, map("\n".join, parts))) + "\n"


class _Draft:
    def __init__(self, survey: Survey, profile: Profile) -> None:
        self._survey, self._profile = survey, profile
        self._formatter = Formatter.of(profile.lang)
        self._guessed = [(column.guess, column) for column in survey.columns if column.guess]
        others = [column for column in survey.columns if not column.guess]
        self._usual = [column for column in others if usual_label(column.headers[0])]
        self._unknown = [column for column in others if column not in self._usual]
        sure = {guess.field for guess, _ in self._guessed if guess.is_sure}
        self._needed = [field for field in survey.header.missing("audit") if field not in sure]

    def opening(self) -> Iterator[str]:
        yield from self._comment(
            say(
                "A draft, from the header in row {row}. A line that starts with one # is not in "
                "force: check it against the values beside it, and remove the # if it is right.",
                row=str(self._survey.header.row.number),
            )
        )
        if self._needed:
            yield from self._comment(say("Still needed: {fields}.", fields=Listed(self._needed)))

    def options(self) -> Iterator[str]:
        for name in "encoding", "decimal", "lang", "sheet", "by", "round_key":
            if (value := getattr(self._profile, name)) != getattr(Profile(), name):
                yield toml_line(name, value)
        if self._profile.day_starts is not None:
            yield toml_line("day_starts", f"{self._profile.day_starts:%H:%M}")
        amounts = (
            text
            for guess, column in self._guessed
            if guess.field in AMOUNTS
            for text in column.values
        )
        marks = {
            "comma" if "," in text else "point" for text in amounts if re.search(r"[.,]\d", text)
        }
        if marks and not self._profile.decimal:
            yield from (f"# {toml_line('decimal', mark)}" for mark in sorted(marks))

    def ignored(self) -> Iterator[str]:
        if self._unknown:
            yield from self._comment(
                say(
                    "These columns are not known. One that holds money or cards stops the audit "
                    "until it is named: here to pass it over, or under [columns] or [labels]."
                )
            )
        if self._unknown or self._profile.ignore:
            yield "ignore = ["
            yield from (f"  {toml_value(header)}," for header in self._profile.ignore)
            for column in self._unknown:
                yield self._with_values(f"  # {toml_value(column.headers[0])},", column)
            yield "]"

    def supplied(self) -> Iterator[str]:
        yield self._table("set", say("For the rounds that have none."))
        yield from (toml_line(field, value) for field, value in self._profile.set.items())
        advice = {
            "ruleset": say("Such as classic. russian-poker rulesets lists them."),
            "max_payout": say("The table's cap on a box's winnings, or none."),
        }
        for field in filter(SUPPLIED.__contains__, self._needed):
            yield f"# {toml_line(field, SUPPLIED[field])}  # {self._formatter(advice[field])}"

    def columns(self) -> Iterator[str]:
        yield self._table("columns", say("Our field = their header."))
        yield from (toml_line(field, _one(each)) for field, each in self._profile.columns.items())
        for guess, column in self._guessed:
            if guess.field in PAYMENTS and field_named(column.headers[0]) != guess.field:
                yield from self._comment(
                    say(
                        "net is what the player won or lost, total_return is all that was handed "
                        "over, stakes included, and payout is the winnings alone."
                    )
                )
            line = toml_line(guess.field, _one(column.headers))
            yield self._with_values(line if guess.is_sure else f"# {line}", column)
        guessed = {guess.field for guess, _ in self._guessed}
        for field in self._needed:
            if field not in guessed and field not in SUPPLIED:
                yield f"# {toml_line(field, 'HEADER')}"

    def labels(self) -> Iterator[str]:
        yield self._table("labels", say("The label's name = their header."))
        extra = {label_name(header): [header] for header in self._profile.extra}
        labels = {**extra, **self._profile.labels}
        yield from (toml_line(name, _one(headers)) for name, headers in labels.items())
        for column in self._usual:
            [header] = column.headers
            name = usual_label(header) or ""
            name = label_name(header) if name in labels else name
            labels[name] = [header]
            yield self._with_values(toml_line(name, header), column)

    def words(self) -> Iterator[str]:
        meaning = say("Their word = ours.")
        for field, words in self._profile.values.items():
            yield self._table(f"values.{field}", meaning)
            yield from (toml_line(theirs, ours) for theirs, ours in words.items())
        for field, words_seen in self._foreign_words().items():
            is_ruling = FIELDS[field].kind is FieldKind.WORD
            advice = say('Their word = ours: "void", or "" if the round was played.')
            yield self._table(f"values.{field}", advice if is_ruling else meaning)
            yield from (f"# {toml_line(word, '?')}" for word in words_seen[:_MOST_WORDS])

    def _foreign_words(self) -> dict[str, list[str]]:
        found = {}
        for guess, column in self._guessed:
            ours = _OUR_WORDS.get(FIELDS[guess.field].kind)
            is_ours = field_named(column.headers[0]) == guess.field
            if ours or (is_a_status(column.headers[0]) and not is_ours):
                known = {*BLANKS, *(ours or ())}
                found[guess.field] = [
                    text
                    for text in column.values
                    if {text, text.lower()}.isdisjoint(known) and not (ours and readings_of(text))
                ]
        return {f: words for f, words in found.items() if words and f not in self._profile.values}

    def skipped(self) -> Iterator[str]:
        skip = self._profile.skip
        statuses = [name for name in self._survey.header.others.values() if is_a_status(name)]
        if skip or statuses:
            yield self._table("skip", say("Rows to leave out: their header = their words."))
            yield from (toml_line(header, words) for header, words in skip.items())
            yield from (f"# {toml_line(name, ['?'])}" for name in statuses if name not in skip)

    def signs(self) -> Iterator[str]:
        if self._profile.cards or self._survey.has_russian_cards:
            yield self._table("cards", say("Their signs = ours. Case matters."))
            yield from (toml_line(part, signs) for part, signs in self._profile.cards.items())
        if self._survey.has_russian_cards:
            yield f"# {toml_line('ranks', RUSSIAN_RANKS)}"
            yield f"# {toml_line('suits', RUSSIAN_SUITS)}"

    def _table(self, name: str, meaning: Message) -> str:
        return f"[{name}]  # {self._formatter(meaning)}"

    def _comment(self, message: Message) -> list[str]:
        return wrap(self._formatter(message), 96, initial_indent="## ", subsequent_indent="## ")

    def _with_values(self, line: str, column: SurveyedColumn) -> str:
        values = Listed([*map(Quoted, column.values[:_VALUES_SHOWN])])
        shown = values if column.values else say("Always empty.")
        return f"{line}  # {self._formatter(shown)}"


def _one(headers: Sequence[str]) -> str | Sequence[str]:
    return headers[0] if len(headers) == 1 else headers
