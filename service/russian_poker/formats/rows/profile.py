"""What a user says about an export that the export itself leaves open."""

from collections.abc import Mapping, Sequence
from datetime import time
from typing import Any, Self

from msgspec import Struct, field
from msgspec.structs import replace

from russian_poker.formats.rows.amounts import DecimalMark
from russian_poker.formats.rows.fields import Cells, folded
from russian_poker.formats.rows.labels import ROUND_KEY
from russian_poker.formats.rows.moments import Moment, moment_of
from russian_poker.formats.rows.signs import CardSigns
from russian_poker.words.languages import ENGLISH


class Profile(Struct, frozen=True):
    """Every option of reading, under its name in a profile's file."""

    encoding: str | None = None
    decimal: DecimalMark | None = None
    lang: str = ENGLISH
    sheet: Sequence[str] = ()
    by: Sequence[str] = ()
    round_key: tuple[str, ...] = ROUND_KEY
    day_starts: time | None = None  # Given if the dates are gaming days.
    ignore: Sequence[str] = ()
    set: Cells = field(default_factory=dict)  # Fields for the rounds that have none.
    # The headers of each field or label, whose cells are joined if there are several.
    columns: Mapping[str, Sequence[str]] = field(default_factory=dict)
    labels: Mapping[str, Sequence[str]] = field(default_factory=dict)
    values: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # Their words, by field.
    skip: Mapping[str, Sequence[str]] = field(default_factory=dict)  # Their words, by header.
    cards: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    extra: Sequence[str] = ()  # Labels from the command line, which a file need not have.

    @property
    def signs(self) -> CardSigns:
        return CardSigns(self.cards.get("ranks", {}), self.cards.get("suits", {}))

    def moment_of(
        self, labels: Mapping[str, str], headers: Mapping[str, str] | None = None
    ) -> Moment:
        """Reads a round's date and time. A sheet gives the `headers` of its labels."""
        headers = headers or {name: each[0] for name, each in self.labels.items()}
        return moment_of(labels, self.day_starts, headers)

    def overruled_by(
        self, set: Cells, columns: Cells, extra: Sequence[str], **options: Any
    ) -> Self:
        """The command line wins: over an option, over a field's header and over a header's use."""
        claimed = {*map(folded, [*columns.values(), *extra])}

        def is_kept(headers: Sequence[str]) -> bool:
            return claimed.isdisjoint(map(folded, headers))

        given = replace(self, **{name: value for name, value in options.items() if value})
        return replace(
            given,
            by=(*dict.fromkeys(given.by),),
            set={**self.set, **set},
            columns={name: each for name, each in self.columns.items() if is_kept(each)}
            | {name: [header] for name, header in columns.items()},
            ignore=[header for header in self.ignore if is_kept([header])],
            extra=extra,
        )
