"""Files of rounds, cut into parcels small enough to hand to another process."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import click

from russian_poker.wire.problems import Problem
from russian_poker.wire.reader import Piece, read_pieces

_MOST_ROUNDS = 400
_MOST_CHARACTERS = 1024 * 1024


class Parcel(NamedTuple):
    file: str
    first_index: int
    pieces: Sequence[Piece]
    failure: str | None = None  # Why the file cannot be read beyond these pieces.


def read_parcels(files: Sequence[str]) -> Iterator[Parcel]:
    index = 0
    for file in files:
        name = "<stdin>" if file == "-" else click.format_filename(file)
        pieces: list[Piece] = []
        size, failure = 0, None
        try:
            with click.open_file(file, "rb") as stream:
                for piece in read_pieces(stream.read):
                    pieces.append(piece)
                    size += len(piece.text)
                    if len(pieces) == _MOST_ROUNDS or size > _MOST_CHARACTERS:
                        yield Parcel(name, index, pieces)
                        index, pieces, size = index + len(pieces), [], 0
        except OSError as error:
            failure = f"{error.strerror}."
        except Problem as problem:
            failure = problem.detail
        yield Parcel(name, index, pieces, failure)
        index += len(pieces)
