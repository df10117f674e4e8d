"""Settings from the environment, each checked before anything starts."""

import math
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from russian_poker.game.ruleset import Rulebook
from russian_poker.rulebook import RulebookError, load_rulebook
from russian_poker.text import printable, quote

PREFIX = "RUSSIAN_POKER_"
MOST_PROCESSES = 256

_NAMES = ("BIND", "WORKERS", "RULESETS", "API_KEYS", "MAX_BATCH_ROUNDS", "READ_TIMEOUT")
_ADDRESS = re.compile(r"(?:[A-Za-z0-9.-]+|\[[0-9A-Fa-f:.]+\]):([0-9]{1,5})")


class SettingError(Exception):
    """The message is one line that names the setting."""


class Settings(NamedTuple):
    bind: str
    workers: int
    rulebook: Rulebook
    api_keys: tuple[str, ...]
    max_batch_rounds: int
    read_timeout: int


def read_settings(environ: Mapping[str, str], bind: str | None, workers: int | None) -> Settings:
    """`bind` and `workers` come from the command line, which wins over the environment."""
    rulebook = read_rulebook(environ)
    source = "--bind"
    if bind is None:
        source, bind = f"{PREFIX}BIND", environ.get(f"{PREFIX}BIND", "127.0.0.1:8000")
    return Settings(
        _address(source, bind),
        workers or _number(environ, "WORKERS", usable_cores(), 1, MOST_PROCESSES),
        rulebook,
        _api_keys(environ),
        _number(environ, "MAX_BATCH_ROUNDS", 10_000, 0, 100_000),
        _number(environ, "READ_TIMEOUT", 10, 1, 600),
    )


def read_rulebook(environ: Mapping[str, str]) -> Rulebook:
    _refuse_misspellings(environ)
    folder = environ.get(f"{PREFIX}RULESETS")
    if folder is not None and not folder.strip():
        raise SettingError(f"{PREFIX}RULESETS is set but empty: name a folder, or unset it.")
    try:
        return load_rulebook(Path(folder) if folder else None)
    except RulebookError as error:
        raise SettingError(f"{PREFIX}RULESETS: {printable(str(error))}") from None


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)  # macOS has none.
    cores = len(affinity(0)) if affinity else os.cpu_count() or 1
    # Python does not look at a container's CPU quota. With none, the file says "max".
    with suppress(OSError, ValueError):
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        return min(cores, math.ceil(quota / period))
    return cores


def _refuse_misspellings(environ: Mapping[str, str]) -> None:
    """API_KEY for API_KEYS would leave the service open. Other names are Kubernetes' own."""
    for variable in environ:
        name = variable.removeprefix(PREFIX)
        if name == variable or name in _NAMES:
            continue
        for nearest in get_close_matches(name.upper(), _NAMES, n=1, cutoff=0.8):
            raise SettingError(f"{printable(variable)} is unknown. Did you mean {PREFIX}{nearest}?")


def _address(source: str, address: str) -> str:
    match = _ADDRESS.fullmatch(address.strip())
    if not match or int(match[1]) > 65535:
        raise SettingError(f"{source} must be HOST:PORT, like 0.0.0.0:8000, not {quote(address)}.")
    return match[0]


def _number(environ: Mapping[str, str], name: str, default: int, low: int, high: int) -> int:
    text = environ.get(PREFIX + name)
    if text is None:
        return default
    if not re.fullmatch("[0-9]{1,9}", text.strip()) or not low <= int(text) <= high:
        wanted = f"a whole number from {low} to {high}"
        raise SettingError(f"{PREFIX}{name} must be {wanted}, not {quote(text)}.")
    return int(text)


def _api_keys(environ: Mapping[str, str]) -> tuple[str, ...]:
    text = environ.get(f"{PREFIX}API_KEYS")
    if text is None:
        return ()
    keys = tuple(filter(None, map(str.strip, text.split(","))))
    if not keys:
        raise SettingError(f"{PREFIX}API_KEYS is set but empty: give a key, or unset it.")
    if not all(re.fullmatch("[!-~]+", key) for key in keys):
        raise SettingError(f"{PREFIX}API_KEYS must be ASCII keys without spaces, split by commas.")
    return keys
