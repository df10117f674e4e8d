"""Files of rounds, cut into parcels small enough to hand to another process."""

import sys
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import click

from russian_poker.documents.problems import Problem
from russian_poker.logs.files import content_of
from russian_poker.logs.reader import RoundText, in_groups, read_rounds


class Parcel(NamedTuple):
    file: str
    first_index: int
    pieces: Sequence[RoundText]
    failure: str | None = None  # Why the file cannot be read any further.


def read_parcels(files: Sequence[str]) -> Iterator[Parcel]:
    index = 0
    for file in files:
        name = "<stdin>" if file == "-" else click.format_filename(file)
        failures: list[str] = []
        for pieces in in_groups(
            _read(file, failures), most_rounds=400, most_characters=1024 * 1024
        ):
            yield Parcel(name, index, pieces)
            index += len(pieces)
        yield from (Parcel(name, index, [], failure) for failure in failures)


def _read(file: str, failures: list[str]) -> Iterator[RoundText]:
    """Ends without raising, so that the rounds before a failure are still answered."""
    if file == "-" and sys.stdin is None:
        failures.append("Standard input is closed.")
        return
    try:
        with click.open_file(file, "rb") as stream, content_of(stream) as content:
            yield from read_rounds(content.stream.read)
    except OSError as error:
        failures.append(f"{error.strerror}.")
    except Problem as problem:
        failures.append(problem.detail)
