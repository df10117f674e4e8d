"""The files that people write by hand: rulesets and profiles."""

import json
import tomllib
from decimal import Decimal
from typing import Any

from russian_poker.formats.documents.problems import MALFORMED, Problem
from russian_poker.words.message import say


def decode_toml(file: bytes) -> dict[str, Any]:
    """With no float in it. PowerShell's `>` saves what `fit` or `profile` prints as UTF-16."""
    try:
        return tomllib.loads(file.decode(json.detect_encoding(file)), parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        why = say("This is not TOML in UTF-8: {error}.", error=str(error))
        raise Problem(MALFORMED, why) from None
