"""Finds the client behind a request's key, and that client's own engine."""

from functools import cache
from hashlib import sha256

from flask import Request

from russian_poker.documents.problems import UNAUTHORIZED, Problem
from russian_poker.engine import Engine
from russian_poker.i18n.message import say
from russian_poker.settings import Settings
from russian_poker.settings.clients import Client

_ANYONE = Client()


class Access:
    def __init__(self, settings: Settings) -> None:
        self._is_open = not settings.clients
        # By digest, so that the time of a look-up tells nothing of any key.
        self._clients = {_digest(key): client for client in settings.clients for key in client.keys}
        # Each is built when it is first needed, so that a reload is quick with any number.
        self.engine_of = cache(lambda client: Engine(client.view_of(settings.rulebook)))

    def client_of(self, request: Request) -> Client:
        """Returns the request's client, or refuses it for want of a known key."""
        if self._is_open:
            return _ANYONE
        scheme, _, key = request.environ.get("HTTP_AUTHORIZATION", "").partition(" ")
        client = self._clients.get(_digest(key.strip()))
        if scheme.lower() != "bearer" or client is None:
            raise Problem(UNAUTHORIZED, say("Send a known API key as: Authorization: Bearer KEY"))
        return client


def _digest(key: str) -> bytes:
    return sha256(key.encode()).digest()
