"""Reads JSON and TOML with no float and no repeated key, and writes JSON."""

import json
import tomllib
from collections import Counter
from collections.abc import Mapping
from decimal import Decimal, InvalidOperation
from typing import Any, NoReturn

import msgspec

from russian_poker.documents.problems import MALFORMED, Problem
from russian_poker.i18n.message import Quoted, say

MAX_ROUND_BYTES = 64 * 1024

encode = msgspec.json.Encoder().encode

# By the decoder's own reason, which is always in English.
_NOT_JSON = {
    "Expecting value": say("This is not JSON. Expecting value at line {line}, column {column}."),
    "Expecting ',' delimiter": say(
        "This is not JSON. Expecting ',' delimiter at line {line}, column {column}."
    ),
    "Expecting ':' delimiter": say(
        "This is not JSON. Expecting ':' delimiter at line {line}, column {column}."
    ),
    "Expecting property name enclosed in double quotes": say(
        "This is not JSON. Expecting property name enclosed in double quotes "
        "at line {line}, column {column}."
    ),
    "Unterminated string starting at": say(
        "This is not JSON. Unterminated string starting at line {line}, column {column}."
    ),
    "Invalid control character at": say(
        "This is not JSON. Invalid control character at line {line}, column {column}."
    ),
    "Extra data": say("This is not JSON. Extra data at line {line}, column {column}."),
}
_NOT_JSON_FALLBACK = say("This is not JSON. It cannot be read at line {line}, column {column}.")


def encode_line(document: object) -> bytes:
    return encode(document) + b"\n"


def decode(body: bytes) -> object:
    try:
        return parse(body.decode(json.detect_encoding(body)))
    except UnicodeDecodeError as error:
        detail = say(
            "Byte {byte} is not {encoding}. Save the file as UTF-8.",
            byte=error.start + 1,
            encoding=error.encoding.upper(),
        )
        raise Problem(MALFORMED, detail) from None


def parse(text: str, first_line: int = 1) -> object:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        detail = _NOT_JSON.get(error.msg, _NOT_JSON_FALLBACK).with_values(
            line=first_line + error.lineno - 1, column=error.colno
        )
    except RecursionError:
        detail = say("The JSON is nested too deeply.")
    except (ValueError, InvalidOperation):
        detail = say("A number is too long or too large to read.")
    raise Problem(MALFORMED, detail)


def decode_toml(file: bytes) -> dict[str, Any]:
    """Reads a TOML file. It may be in UTF-16, as PowerShell's `>` saves a command's output."""
    try:
        return tomllib.loads(file.decode(json.detect_encoding(file)), parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        why = say("This is not TOML in UTF-8: {error}.", error=str(error))
        raise Problem(MALFORMED, why) from None


def as_sent(values: object) -> object:
    """Returns Python values as they would arrive over HTTP, a float as its shortest decimal."""
    try:
        return parse(json.dumps(values, default=_serializable))
    except (TypeError, ValueError, RecursionError) as error:
        raise Problem(
            MALFORMED, say("This cannot be written as JSON: {reason}.", reason=str(error))
        ) from None


def as_received(document: dict[str, Any]) -> dict[str, Any]:
    """Returns a document with only the types that `json.loads` would give."""
    return msgspec.json.decode(encode(document), type=dict[str, Any])


def _serializable(value: object) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Decimal):  # Written out, unless that would take a gigabyte.
        return f"{value:f}" if abs(value.adjusted()) < 100 else str(value)
    raise Problem(
        MALFORMED,
        say("This cannot be written as JSON: it holds a {type}.", type=type(value).__name__),
    )


def _object_with_unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise Problem(MALFORMED, say("The key {key} is repeated in one object.", key=Quoted(key)))
    return members


def _refuse_constant(name: str) -> NoReturn:
    raise Problem(MALFORMED, say("{name} is not a JSON number.", name=name))


_DECODER = json.JSONDecoder(
    parse_float=Decimal, parse_constant=_refuse_constant, object_pairs_hook=_object_with_unique_keys
)
