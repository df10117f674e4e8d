"""The fields that a profile supplies to a round: those of `when` its labels, then of `set`."""

from collections.abc import Mapping
from functools import lru_cache

from russian_poker.documents.problems import INVALID, Problem, problem_of
from russian_poker.game.faults import Fault
from russian_poker.i18n.message import Message, Quoted, say
from russian_poker.labels import label_for, read_name
from russian_poker.rows.fields import Cells
from russian_poker_backoffice.logs.notes import ReadingNotes
from russian_poker_backoffice.logs.profile import Profile
from russian_poker_backoffice.logs.refusals import Cure, Refusal
from russian_poker_backoffice.names import likeness_key


class SuppliedFields:
    def __init__(self, profile: Profile, notes: ReadingNotes) -> None:
        self._set, self._when = profile.set, profile.when
        self._notes = notes
        notes.conditions |= {(key, value): False for key in self._when for value in self._when[key]}
        self._label_for = lru_cache(maxsize=256)(label_for)
        self._value_for = lru_cache(maxsize=1024)(self._find_value)

    def to_round(self, labels: Mapping[str, object]) -> Cells:
        """Returns the fields for a round with these labels, or raises if they are in doubt."""
        if not self._when:
            return self._set
        fields: dict[str, str] = {}
        for key in self._when:
            name = self._label_for(key, (*labels,))
            if (value := self._value_for(key, str(labels[name]) if name else "")) is None:
                continue
            self._notes.conditions[key, value] = True
            for field, text in self._when[key][value].items():
                if fields.setdefault(field, text) != text:
                    why = say(
                        "Its labels give this round two values of {field}: {one} and {other}.",
                        field=field,
                        one=Quoted(fields[field]),
                        other=Quoted(text),
                    )
                    raise _in_doubt(key, why, field)
        return {**self._set, **fields}

    def _find_value(self, key: str, text: str) -> str | None:
        """Returns the value under `when` that a label's text is. Raises if it could be one."""
        values = self._when[key]
        for spelling in read_name, _in_any_case:
            if same := [it for it in values if spelling(it) == spelling(text)]:
                return same[0]
        if values and not read_name(text):
            why = say(
                "The label {label} is blank, so the values for this round are not known. "
                "Fill it in, or give values for a label that is left blank.",
                label=Quoted(key),
            )
            raise _in_doubt(key, why)
        if alike := next((it for it in values if likeness_key(it) == likeness_key(text)), None):
            why = say(
                "The label {label} is {text}, which looks like {value} but is spelt differently. "
                "Give it values of its own.",
                label=Quoted(key),
                text=Quoted(text),
                value=Quoted(alike),
            )
            raise _in_doubt(key, why)
        return None


def _in_any_case(text: str) -> str:
    return read_name(text).casefold()


def _in_doubt(label: str, why: Message, field: str | None = None) -> Problem:
    advice = say("See [when.{label}] in the profile.", label=label)
    detail = Refusal(why, Cure.SUPPLY, advice, field=field).message
    return problem_of(INVALID, [Fault("ambiguous_label", ("labels", label), detail)])
