"""How an export reads under a profile, and what must be mended before it is audited."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path

from msgspec.structs import replace

from russian_poker.documents.problems import Problem
from russian_poker.game.ruleset import Rulebook
from russian_poker.i18n.message import Listed, Quoted, say
from russian_poker.labels import calls_it_a_gaming_day
from russian_poker.rows.fields import FIELDS, PAYMENTS, Cells, FieldKind, name_key
from russian_poker.rows.reader import RowReader
from russian_poker_backoffice.desk.outcome import Notice
from russian_poker_backoffice.desk.profile_form import (
    UNDECIDED,
    new_tables,
    role_of,
    table_key,
    tables_in,
    vocabularies,
)
from russian_poker_backoffice.desk.trial import FirstRows, Trial
from russian_poker_backoffice.logs.profile import Profile
from russian_poker_backoffice.logs.refusals import Cure, Refusal, refusal_of
from russian_poker_backoffice.logs.spreadsheets.header import is_a_letter
from russian_poker_backoffice.profile_draft.draft import drafted
from russian_poker_backoffice.profile_draft.survey import survey_of

_USUAL_RULES = "classic"
_SHARE_TO_FIT = 0.8  # Of a profile's columns, for it to be of the same kind of export.
_FEE = re.compile(r"\b(fee|плата за)\b", re.IGNORECASE)  # A fee is worked out, and never read.


class Review:
    """Raises a `Problem` if the export's columns cannot be found.

    With `suggests`, the profile is first given our guess at whatever it leaves open. `tables` are
    any that the export is known to have, beyond its first rows.
    """

    def __init__(
        self,
        export: Path,
        profile: Profile,
        rulebook: Rulebook,
        tables: Sequence[str] = (),
        *,
        suggests: bool = False,
    ) -> None:
        self.rows, self._rulebook = FirstRows(export, profile), rulebook
        self.survey = survey = survey_of(self.rows.tops, profile)
        self.profile = self._suggested(profile) if suggests else profile
        self.roles = {column.at: role_of(column, self.profile) for column in survey.columns}
        self.guessed = {
            column.at
            for column in survey.columns
            if not column.is_sure and self.roles[column.at] != role_of(column, profile)
        }
        words = self.profile.values, self.profile.cards
        self.has_guessed_words = words != (profile.values, profile.cards)
        self.vocabularies = vocabularies(survey, self.profile)
        seen: dict[str, Cells] = {name: {} for name in [*tables_in(survey, self.profile), *tables]}
        self.tables = seen | {**self.profile.when.get(table_key(self.profile), {})}

        wrong = [*map(Notice.of, chain(self._joined_wrongly(), self._wrong_values()))]
        self.trial = Trial() if wrong else self._tried(self.profile)
        self.correct_by_measure = {
            field: self._correct(each)
            for field, each in (_in_each_measure(self.profile) if self.trial.boxes else ())
        }
        self.lacks_day_start = not self.profile.day_starts and any(
            map(calls_it_a_gaming_day, self.profile.labels.get("date", ()))
        )
        missing = [*map(Notice.of, self._missing_values())]
        doubts = chain(self._new_tables(), self._unknown_words(), self._other_measure())
        self.is_wrong, self.has_terms = bool(wrong), not missing
        self.can_run = not (wrong or missing) and bool(self.trial.boxes)
        self.notices = [*wrong, *missing, *map(Notice.of, doubts), *self.trial.notices]

    def _suggested(self, given: Profile) -> Profile:
        # Pricing the players' choices is slow, so it is done only if it is asked for.
        profile = replace(drafted(self.survey, given, unsure=True), up_card=given.up_card)
        if given.columns:  # The form has been answered, so this was left open on purpose.
            profile = replace(profile, decimal=given.decimal)
        else:
            unknown = (each.header for each in self.survey.columns if not role_of(each, profile))
            profile = replace(profile, ignore=[*profile.ignore, *filter(_FEE.search, unknown)])
            if "ruleset" in self.survey.needed:
                profile = replace(profile, set={"ruleset": _USUAL_RULES, **profile.set})
        if given.columns.keys().isdisjoint(PAYMENTS):  # Headers cannot tell the measures apart.
            return max([profile, *dict(_in_each_measure(profile)).values()], key=self._correct)
        return profile

    def _tried(self, profile: Profile) -> Trial:
        """Returns a trial, with stand-ins for any terms that are yet to be given."""
        terms = {"ruleset": _USUAL_RULES, "max_payout": "none", **profile.set}
        return self.rows.tried(replace(profile, set=terms), self._rulebook)

    def _correct(self, profile: Profile) -> int:
        return self._tried(profile).correct

    def _joined_wrongly(self) -> Iterator[Refusal]:
        for field, headers in self.profile.columns.items():
            if len(headers) > 1 and FIELDS[field].kind not in (FieldKind.TEXT, FieldKind.CARDS):
                why = say("Only one column can be this: {field}.", field=field)
                yield from (Refusal(why, Cure.DECLARE_COLUMN, column=each) for each in headers)

    def _wrong_values(self) -> Iterator[Refusal]:
        reader = RowReader(self._rulebook, self.profile.decimal)
        for _, fields in self.profile.supplied():
            try:
                reader.round_fields(fields)
            except Problem as problem:
                for fault in problem.errors:
                    field, detail = str(fault.path[0]), refusal_of(fault.detail).cause
                    why = say("Check the value of {field}. {detail}", field=field, detail=detail)
                    yield Refusal(why, Cure.SUPPLY, field=field)

    def _missing_values(self) -> Iterator[Refusal]:
        for field, why in {
            "ruleset": say("Choose the rules that the tables played by."),
            "max_payout": say(
                "Give the maximum payout, for all tables or for each. If there is no limit, "
                "write “none”."
            ),
        }.items():
            each_has_it = self.tables and all(field in own for own in self.tables.values())
            if not (field in self.profile.set or field in self.roles.values() or each_has_it):
                yield Refusal(why, Cure.SUPPLY, field=field)

    def _new_tables(self) -> Iterator[Refusal]:
        for name in new_tables(self.tables, self.profile):
            why = say("The table {name} is new. Check its maximum payout.", name=Quoted(name))
            yield Refusal(why, Cure.SUPPLY)

    def _unknown_words(self) -> Iterator[Refusal]:
        for each in self.vocabularies:
            if words := [Quoted(word) for word, its in each.meanings.items() if its == UNDECIDED]:
                why = say("Say what these mean: {words}.", words=Listed(words))
                yield Refusal(why, Cure.WORDS if each.headers else Cure.SIGNS, field=each.key)

    def _other_measure(self) -> Iterator[Refusal]:
        counts = self.correct_by_measure
        field = max(counts, key=counts.__getitem__, default="")
        if field and (correct := counts[field]) > self.trial.correct:
            why = say(
                "This column seems to be {field}. Of the first {boxes} boxes, {then} "
                "would then be paid rightly, and now only {now} are.",
                field=field,
                boxes=len(self.trial.boxes),
                then=correct,
                now=self.trial.correct,
            )
            [header] = (self.profile.columns[it][0] for it in counts if it in self.profile.columns)
            yield Refusal(why, Cure.DECLARE_COLUMN, column=header)


def fitting_profiles(export: Path, saved: Mapping[str, Profile]) -> dict[str, Profile]:
    """Returns the saved profiles that are of this kind of export, the best fit first."""
    shares = {name: _share_of_columns(export, profile) for name, profile in saved.items()}
    best_first = sorted(shares, key=lambda name: -shares[name])
    return {name: saved[name] for name in best_first if shares[name] >= _SHARE_TO_FIT}


def _share_of_columns(export: Path, profile: Profile) -> float:
    """Returns the share of the columns that a profile names which the export has."""
    named = chain(*profile.columns.values(), *profile.labels.values(), profile.ignore)
    wanted = {name_key(header) for header in named if not is_a_letter(header)}
    try:
        survey = survey_of(FirstRows(export, replace(profile, sheet=())).tops, profile)
    except Problem:
        return 0
    return len(wanted & {name_key(each.header) for each in survey.columns}) / (len(wanted) or 1)


def _in_each_measure(profile: Profile) -> Iterator[tuple[str, Profile]]:
    """Yields each measure, and the profile with its one column of payments read as that."""
    if len(measures := profile.columns.keys() & PAYMENTS) == 1:
        rest = {**profile.columns}
        headers = rest.pop(measures.pop())
        for field in PAYMENTS:
            yield field, replace(profile, columns={**rest, field: headers})
