"""Bytes to JSON values and back, with no float and no repeated key on the way."""

import json
from collections import Counter
from collections.abc import Mapping
from decimal import Decimal, InvalidOperation
from typing import Any, NoReturn

import msgspec

from russian_poker.formats.documents.problems import MALFORMED, Problem
from russian_poker.words.text import quote

MAX_ROUND_BYTES = 64 * 1024

encode = msgspec.json.Encoder().encode


def encode_line(document: object) -> bytes:
    return encode(document) + b"\n"


def decode(body: bytes) -> object:
    try:
        return parse(body.decode(json.detect_encoding(body)))
    except UnicodeDecodeError as error:
        detail = f"Byte {error.start + 1} is not {error.encoding.upper()}. Save the file as UTF-8."
        raise Problem(MALFORMED, detail) from None


def parse(text: str, first_line: int = 1) -> object:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        place = f"line {first_line + error.lineno - 1}, column {error.colno}"
        detail = f"This is not JSON. {error.msg.removesuffix(' at')} at {place}."
    except RecursionError:
        detail = "The JSON is nested too deeply."
    except (ValueError, InvalidOperation):
        detail = "A number is too long or too large to read."
    raise Problem(MALFORMED, detail)


def as_sent(values: object) -> object:
    """Python's values as they would arrive over HTTP: a float by its shortest spelling."""
    try:
        return parse(json.dumps(values, default=_plain))
    except (TypeError, ValueError, RecursionError) as error:
        raise Problem(MALFORMED, f"This cannot be written as JSON: {error}.") from None


def as_received(document: dict[str, Any]) -> dict[str, Any]:
    """With nothing in it but what `json.loads` would give."""
    return msgspec.json.decode(encode(document), type=dict[str, Any])


def _plain(value: object) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Decimal):  # Written out, unless that would take a gigabyte.
        return f"{value:f}" if abs(value.adjusted()) < 100 else str(value)
    raise TypeError(f"it holds a {type(value).__name__}")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise Problem(MALFORMED, f"The key {quote(key)} is repeated in one object.")
    return members


def _constant(name: str) -> NoReturn:
    raise Problem(MALFORMED, f"{name} is not a JSON number.")


_DECODER = json.JSONDecoder(
    parse_float=Decimal, parse_constant=_constant, object_pairs_hook=_object
)
