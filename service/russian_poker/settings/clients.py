"""The service's callers: their keys, and the rules that each is approved for."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from russian_poker.game.ruleset import Rulebook
from russian_poker.i18n.escaping import quote
from russian_poker.schemas.ruleset import ApprovedRulebook

KEY = re.compile("[!-~]+")
_DIGEST = re.compile("sha256:[0-9a-f]{64}")


class ClientsError(ValueError):
    """A fault in the file of clients. It never quotes a key."""


class Client(NamedTuple):
    name: str | None = None  # Keys from a plain list are those of one client with no name.
    keys: tuple[str, ...] = ()
    rulesets: tuple[str, ...] | None = None  # Names and digests. With None, any rules will do.

    def view_of(self, rulebook: Rulebook) -> Rulebook:
        """Returns the rulebook as this client knows it."""
        return rulebook if self.rulesets is None else ApprovedRulebook(rulebook, self.rulesets)


def clients_of(document: dict[str, Any]) -> tuple[Client, ...]:
    """Returns the clients of a decoded TOML file, in which each is a table."""
    if not document or not all(isinstance(table, dict) for table in document.values()):
        raise ClientsError('each client must be a table, such as [riga] with keys = ["KEY"].')
    clients = tuple(_client(name, table) for name, table in document.items())
    owners: dict[str, Client] = {}
    for client in clients:
        for key in client.keys:
            if (owner := owners.setdefault(key, client)) is not client:
                raise ClientsError(f"[{owner.name}] and [{client.name}] have a key in common.")
    return clients


def check_rulesets_exist(clients: Iterable[Client], rulebook: Rulebook) -> None:
    for client in clients:
        for listed in client.rulesets or ():
            if listed not in rulebook and not _DIGEST.fullmatch(listed):
                raise ClientsError(
                    f"[{client.name}] lists {quote(listed)}, which is neither a known ruleset "
                    'nor "sha256:" and 64 hexadecimal digits.'
                )


def _client(name: str, table: dict[str, Any]) -> Client:
    # A misspelt `rulesets` would otherwise approve everything.
    if "keys" not in table or table.keys() - {"keys", "rulesets"}:
        raise ClientsError(f'[{name}] must have "keys", may have "rulesets", and nothing else.')
    for field, value in table.items():
        if not isinstance(value, list) or not all(isinstance(each, str) for each in value):
            raise ClientsError(f'[{name}] must give {field} as a list: {field} = ["A", "B"].')
    keys = tuple(key.strip() for key in table["keys"])
    if not all(map(KEY.fullmatch, keys)):
        raise ClientsError(f"[{name}] must have ASCII keys without spaces.")
    if "rulesets" not in table:
        return Client(name, keys)
    return Client(name, keys, tuple(listed.strip().lower() for listed in table["rulesets"]))
