"""Which column is which field, and what a row lacks to be the header."""

import re
import shlex
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from difflib import get_close_matches
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

from russian_poker.documents.answers import Operation
from russian_poker.i18n.escaping import printable
from russian_poker.i18n.message import Listed, Message, Quoted, one_of, say
from russian_poker.labels import ROUND_KEY, label_for
from russian_poker.rows.fields import FIELDS, PAYMENTS, field_named, name_key
from russian_poker_backoffice.logs.profile import Profile
from russian_poker_backoffice.logs.refusals import Cure, Refusal
from russian_poker_backoffice.logs.spreadsheets.sheet import Row

MOST_ROWS_ABOVE = 100
NEEDED = ("round_id", "box", "ante", "cards", "bet")
SUPPLIED = {"ruleset": "NAME", "max_payout": "AMOUNT"}  # Needed too, but --set can give them.

DRAWS = ("draw", "sixth_card")  # One column may be both, since only a draw has a discard.

_EVENTS = {"event", "eventtype", "action", "operation", "событие", "действие", "операция"}


def _names_in(listed: str) -> list[str]:
    return [name_key(name) for name in listed.split(",") if name]


_USUAL = {header: name for name, field in FIELDS.items() for header in _names_in(field.headers)}
# The longest first, so that "dealer bonus" is tried before "bonus". "Round status" is a status.
_HINTS = sorted(
    ((hint, name) for name, field in FIELDS.items() for hint in _names_in(field.hints)),
    key=lambda each: (each[1] == "round_id", -len(each[0])),
)
_OURS = {name_key(name): name for name in FIELDS}


class Guess(NamedTuple):
    field: str
    is_sure: bool


class Header:
    """A row, taken as the header."""

    def __init__(self, row: Row, profile: Profile) -> None:
        self.row, self._profile = row, profile
        self.names = [" ".join(cell[:1000].split()) for cell in row.cells]
        self._columns = defaultdict(list)
        for at, name in enumerate(self.names):
            self._columns[name_key(name)].append(at)
        named = chain(*profile.columns.values(), *profile.labels.values(), profile.ignore)
        taken = self.columns_of([*named, *profile.extra])
        own = {field_named(name): [name] for at, name in enumerate(self.names) if at not in taken}
        self._headers = {field: own[field] for field in own if field} | {**profile.columns}
        self.fields = {
            field: columns
            for field, names in self._headers.items()
            if (columns := self.columns_of(names))
        }

    def columns_of(self, names: Iterable[str]) -> list[int]:
        return [at for name in names for at in self._columns.get(name_key(name), ())]

    @property
    def others(self) -> dict[int, str]:
        """The columns that have a name, and are no field."""
        taken = {*chain(*self.fields.values())}
        return {at: name for at, name in enumerate(self.names) if name and at not in taken}

    @property
    def is_header(self) -> bool:
        """Whether it is plainly a header, though it may lack something."""
        return self.fields.keys() >= {"round_id", "box", "bet"}

    @property
    def likeness(self) -> tuple[int, ...]:
        words = sum(not any(map(str.isdigit, name[:1])) for name in {*self.names} if name)
        return self.is_header, len(self.fields) > 1 and len(self.fields), words

    def needs(self, operation: Operation) -> list[Message]:
        """Returns all that must be mended before the rows below it can be read."""
        needs = [*self._absent(), *self._doubled(), *self._missing(operation)]
        if not needs or not self.names:
            return needs
        names = Listed([Quoted(name) for name in self.names if name][:50])
        found = say("Row {row} has {headers}.", row=str(self.row.number), headers=names)
        shape = self.other_shape()
        return [shape, found] if shape else [*needs, found]

    def _absent(self) -> Iterator[Message]:
        profile = self._profile
        named = chain(*profile.columns.values(), *profile.labels.values())
        ignored = (name for name in profile.ignore if not is_a_letter(name))
        for name in dict.fromkeys([*named, *ignored, *profile.skip]):
            if not self.columns_of([name]):
                cause = say("There is no column {header}.", header=Quoted(name))
                advice = say("It is named by --column or the profile.")
                yield Refusal(cause, Cure.FORGET_COLUMN, advice, column=name).message
        round_key = () if profile.round_key == ROUND_KEY else profile.round_key
        for source, keys in ("round_key", round_key), ("[when]", profile.when):
            for key in keys:
                if not label_for(key, [*profile.labels, *self.others.values()]):
                    cause = say("There is no label {label}.", label=Quoted(key))
                    advice = say("It is named by {key} in the profile.", key=source)
                    yield Refusal(cause, Cure.LABEL, advice).message

    def _doubled(self) -> Iterator[Message]:
        field_at: dict[int, str] = {}
        for field, names in self._headers.items():
            for first, *others in filter(None, (self.columns_of([name]) for name in names)):
                if others:
                    cause = say(
                        "The columns {one} and {other} are both {field}: remove or rename one.",
                        one=Quoted(self.names[first]),
                        other=Quoted(self.names[others[0]]),
                        field=field,
                    )
                    yield Refusal(cause, column=self.names[first], field=field).message
                elif (
                    (other := field_at.setdefault(first, field)) != field
                    and len(names) == 1
                    and {field, other} != {*DRAWS}
                ):
                    cause = say(
                        "The column {header} is named for both {one} and {other}.",
                        header=Quoted(self.names[first]),
                        one=other,
                        other=field,
                    )
                    yield Refusal(cause, Cure.DECLARE_COLUMN, column=self.names[first]).message

    def _missing(self, operation: Operation) -> Iterator[Message]:
        for field in self.missing(operation):
            names = one_of(PAYMENTS if field in PAYMENTS else [field])
            cause = say("No column is {field}.", field=names)
            if field in SUPPLIED:
                cure, option = Cure.SUPPLY, f"{field}={SUPPLIED[field]}"
                advice = say("Give --set {option}, or name it with --column.", option=option)
            else:
                cure, option = Cure.MATCH_FIELD, self._option_for(field)
                advice = say("Name it, as in --column {option}.", option=option)
            yield Refusal(cause, cure, advice, field=field).message

    def missing(self, operation: Operation) -> list[str]:
        given = {*self._headers, *(SUPPLIED.keys() & self._profile.supplied_fields)}
        lacks_payment = operation == "audit" and given.isdisjoint(PAYMENTS)
        lacking = [field for field in (*NEEDED, *SUPPLIED) if field not in given]
        return [*lacking, *PAYMENTS[:lacks_payment]]

    def _option_for(self, field: str) -> str:
        named = ((guess(name, self.fields), name) for name in self.others.values())
        likely = (name for guessed, name in named if guessed and guessed.field == field)
        return f"{field}={shell_quoted(next(likely, 'HEADER'))}"

    def other_shape(self) -> Message | None:
        """Returns why no naming of its columns could make it readable, if that is so."""
        if "ante" in self.fields:
            return None
        unnumbered = [re.sub(r"\d+", "", name) for name in self.names]
        antes = [each for each in map(guess, unnumbered) if each and each.field == "ante"]
        if len(antes) > 1 and not any(map(_is_a_box, self.names)):
            return say(
                "This file seems to have a row for each round, with its boxes side by side. "
                "A row for each box is needed: export it again in that form."
            )
        if not antes and not _EVENTS.isdisjoint(self._columns):
            return say(
                "This file seems to have a row for each event. A row for each box is needed, with "
                "its cards, stakes and payment side by side: export it again in that form."
            )
        return None


def likeliest_header(rows: Iterable[Row], profile: Profile) -> Header:
    """Returns the row at a sheet's top that is most like a header, or else an empty one."""
    signs, top = profile.signs, islice(rows, MOST_ROWS_ABOVE + 1)
    without_cards = (row for row in top if not signs.holds_cards(joined_cells(row.cells)))
    headers = (Header(row, profile) for row in chain(without_cards, [Row(0, [])]))
    return max(headers, key=lambda header: header.likeness)


def guess(header: str, taken: Container[str] = ()) -> Guess | None:
    """Returns the field that a header probably means. A guess is offered, and never acted on."""
    return next((each for each in guesses(header) if each.field not in taken), None)


@lru_cache(maxsize=1024)
def is_a_status(header: str) -> bool:
    return any(each.field in ("round_ruling", "ruling") for each in guesses(header))


def is_a_letter(name: str) -> bool:
    """Returns whether this is how a column with no header is named, as in K:K."""
    return bool(re.fullmatch(r"([A-Z]+):\1", name.upper()))


def joined_cells(cells: Sequence[str]) -> str:
    """Joins enough of each cell to show what it is, so that a long one costs no more."""
    return " ".join([cell[:1000] for cell in cells])


def shell_quoted(header: str) -> str:
    """Returns a header as it must be typed in a shell."""
    return printable(header if header.isalnum() else shlex.quote(header[:128]))


def guesses(header: str) -> Iterator[Guess]:
    """Yields each field that a header may mean, the likeliest first."""
    name = name_key(header[:64])
    if field := field_named(name) or _USUAL.get(name):
        yield Guess(field, is_sure=True)
        return
    misspelt = get_close_matches(name, _OURS, n=1, cutoff=0.8)
    jumbled = [ours for ours in _OURS if sorted(ours) == sorted(name)]
    hinted = [field for hint, field in _HINTS if hint in name]
    for field in *map(_OURS.__getitem__, misspelt + jumbled), *hinted:
        yield Guess(field, is_sure=False)


def _is_a_box(name: str) -> bool:
    guessed = guess(name)
    return bool(guessed and guessed.field == "box" and not any(map(str.isdigit, name)))
