"""Writing TOML, which the standard library only reads."""

import json
import re
from collections.abc import Mapping
from datetime import time

_BARE_KEY = re.compile("[A-Za-z0-9_-]+")


def toml_line(key: str, value: object) -> str:
    return f"{_key(key)} = {toml_value(value)}"


def toml_table(*keys: str) -> str:
    """Returns the line that opens a table, such as [when.table.VIP]."""
    return f"[{'.'.join(map(_key, keys))}]"


def toml_value(value: object) -> str:
    """Returns a value as TOML on one line, whatever a user's text holds."""
    if isinstance(value, Mapping):
        pairs = ", ".join(toml_line(*each) for each in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(toml_value, value))}]"
    if isinstance(value, time):
        value = value.isoformat("seconds" if value.second else "minutes")
    text = json.dumps(value, ensure_ascii=False, default=str)  # TOML writes plain values so.
    return "".join(char if char.isprintable() else f"\\U{ord(char):08X}" for char in text)


def _key(key: str) -> str:
    return key if _BARE_KEY.fullmatch(key) else toml_value(key)
