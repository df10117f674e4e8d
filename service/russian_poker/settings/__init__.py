"""Settings from the environment, each checked before anything starts."""

import math
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from russian_poker.documents.codec import decode_toml
from russian_poker.documents.problems import Problem
from russian_poker.game.ruleset import Rulebook
from russian_poker.i18n.escaping import printable, quote
from russian_poker.i18n.message import Listed, Message, say
from russian_poker.rulebook import RulebookError, load_rulebook
from russian_poker.settings.clients import (
    KEY,
    Client,
    ClientsError,
    check_rulesets_exist,
    clients_of,
)

PREFIX = "RUSSIAN_POKER_"
MOST_PROCESSES = 256

_KEY_SOURCES = ("CLIENTS_FILE", "API_KEYS_FILE", "API_KEYS")
_NAMES = (
    *("BIND", "WORKERS", "RULESETS", *_KEY_SOURCES),
    *("MAX_BATCH_ROUNDS", "BATCH_WAIT", "READ_TIMEOUT", "IDLE_TIMEOUT"),
)
# What Kubernetes sets for a Service named russian-poker, or russian-poker-anything.
_SERVICE_LINK = re.compile(
    r"(\w+_)?(SERVICE_HOST=.*|SERVICE_PORT(_\w+)?=\d+|PORT=\w+://.*|PORT_\d+_(TCP|UDP|SCTP)\w*=.*)"
)
_ADDRESS = re.compile(r"(?:[A-Za-z0-9.-]+|\[[0-9A-Fa-f:.]+\]):([0-9]{1,5})")


class SettingError(Exception):
    """A wrong setting, named in one line. Errors that only `serve` meets are in English alone."""

    def __init__(self, message: Message | str) -> None:
        super().__init__(message)
        self.message = message

    def __str__(self) -> str:
        return printable(str(self.message))


class Settings(NamedTuple):
    bind: str
    workers: int
    rulebook: Rulebook
    clients: tuple[Client, ...]
    max_batch_rounds: int
    batch_wait: int
    read_timeout: int
    idle_timeout: int


def read_settings(
    environ: Mapping[str, str], bind: str | None = None, workers: int | None = None
) -> Settings:
    """Returns the settings. The command line's `bind` and `workers` win over the environment."""
    rulebook = read_rulebook(environ)
    source = "--bind"
    if bind is None:
        source, bind = f"{PREFIX}BIND", environ.get(f"{PREFIX}BIND", "127.0.0.1:8000")
    return Settings(
        _address(source, bind),
        workers or _workers(environ),
        rulebook,
        read_clients(environ, rulebook),
        max_batch_rounds=_number(environ, f"{PREFIX}MAX_BATCH_ROUNDS", 10_000, 0, 100_000),
        batch_wait=_number(environ, f"{PREFIX}BATCH_WAIT", 300, 0, 3600),
        read_timeout=_number(environ, f"{PREFIX}READ_TIMEOUT", 10, 1, 600),
        # Above the 600 seconds for which Google's load balancers keep a connection.
        idle_timeout=_number(environ, f"{PREFIX}IDLE_TIMEOUT", 620, 1, 7200),
    )


def read_rulebook(environ: Mapping[str, str], folder: Path | None = None) -> Rulebook:
    """Returns the known rulesets. The command line's `folder` wins over the environment."""
    _refuse_unknown_names(environ)
    variable = "--rulesets" if folder else f"{PREFIX}RULESETS"
    named = environ.get(variable)
    if named is not None and not named.strip():
        raise SettingError(
            say("{variable} is set but empty: name a folder, or unset it.", variable=variable)
        )
    try:
        return load_rulebook(Path(named) if named else folder, may_be_empty=not named)
    except RulebookError as error:
        message = say("{variable}: {fault}", variable=variable, fault=error.message)
        raise SettingError(message) from None


def read_clients(environ: Mapping[str, str], rulebook: Rulebook | None) -> tuple[Client, ...]:
    """Returns those who may call, or none if the service is open to all.

    Each ruleset that they list by name must be in `rulebook`, if one is given.
    """
    given = [PREFIX + name for name in _KEY_SOURCES if PREFIX + name in environ]
    if not given:
        return ()
    variable, *others = given
    if others:
        raise SettingError(f"{variable} and {others[0]} are both set: unset one.")
    if variable == f"{PREFIX}API_KEYS":
        return (Client(keys=_keys(variable, environ[variable])),)
    try:
        file = Path(environ[variable]).read_bytes()
    except OSError as error:  # Without the path, which may be a key in the wrong variable.
        why = error.strerror
        raise SettingError(f"{variable} names no file that can be read: {why}.") from None
    if variable == f"{PREFIX}API_KEYS_FILE":
        lines = file.decode("utf-8-sig", "replace").splitlines()
        listed = ",".join(line for line in lines if not line.lstrip().startswith("#"))
        return (Client(keys=_keys(variable, listed)),)
    try:
        clients = clients_of(decode_toml(file))
        if rulebook:
            check_rulesets_exist(clients, rulebook)
    except (Problem, ClientsError) as error:
        raise SettingError(f"{variable}: {error}") from None
    return clients


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)  # macOS has none.
    cores = len(affinity(0)) if affinity else os.cpu_count() or 1
    # Python does not look at a container's CPU quota. With none, the file says "max".
    with suppress(OSError, ValueError):
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_bytes().split())
        return min(cores, math.ceil(quota / period))
    return cores


def _refuse_unknown_names(environ: Mapping[str, str]) -> None:
    """Refuses a misspelt setting, since API_TOKEN for API_KEYS would leave the service open."""
    for variable, value in environ.items():
        name = variable[len(PREFIX) :]
        if not variable.upper().startswith(PREFIX) or _SERVICE_LINK.fullmatch(f"{name}={value}"):
            continue
        if variable.removeprefix(PREFIX) not in _NAMES:
            raise SettingError(_unknown_name_message(variable, name))


def _unknown_name_message(variable: str, name: str) -> Message:
    if near := get_close_matches(name.upper(), _NAMES, n=1):
        return say(
            "{variable} is unknown. Did you mean {near}?", variable=variable, near=PREFIX + near[0]
        )
    return say("{variable} is unknown. Known: {known}.", variable=variable, known=Listed(_NAMES))


def _workers(environ: Mapping[str, str]) -> int:
    variable = f"{PREFIX}WORKERS"
    if variable not in environ and environ.get("WEB_CONCURRENCY", "").strip():
        variable = "WEB_CONCURRENCY"  # gunicorn's name for it, which some hosts set.
    return _number(environ, variable, usable_cores(), 1, MOST_PROCESSES)


def _address(source: str, address: str) -> str:
    match = _ADDRESS.fullmatch(address.strip())
    if not match or int(match[1]) > 65535:
        raise SettingError(f"{source} must be HOST:PORT, like 0.0.0.0:8000, not {quote(address)}.")
    return match[0]


def _number(environ: Mapping[str, str], variable: str, default: int, low: int, high: int) -> int:
    text = environ.get(variable)
    if text is None:
        return default
    if not re.fullmatch("[0-9]{1,9}", text.strip()) or not low <= int(text) <= high:
        wanted = f"a whole number from {low} to {high}"
        raise SettingError(f"{variable} must be {wanted}, not {quote(text)}.")
    return int(text)


def _keys(source: str, text: str) -> tuple[str, ...]:
    """Splits a list of keys. No error may quote one."""
    keys = tuple(filter(None, map(str.strip, text.split(","))))
    if not keys:
        raise SettingError(f"{source} holds no key: give one, or unset it.")
    if not all(map(KEY.fullmatch, keys)):
        raise SettingError(f"{source} must hold ASCII keys without spaces, split by commas.")
    return keys
