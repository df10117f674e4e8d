"""Finds the client behind a request's key, and gives the request that client's own engine."""

from functools import cache
from hashlib import sha256

from flask import request

from russian_poker.documents.problems import UNAUTHORIZED, Problem
from russian_poker.engine import Engine
from russian_poker.i18n.message import say
from russian_poker.settings import Settings
from russian_poker.settings.clients import Client
from russian_poker.web.request_log import record_of

_ENGINE = "russian_poker.engine"
_ANYONE = Client()


class Access:
    def __init__(self, settings: Settings) -> None:
        self._is_open = not settings.clients
        # By digest, so that the time of a look-up tells nothing of any key.
        self._clients = {_digest(key): client for client in settings.clients for key in client.keys}
        # Each is built when it is first needed, so that a reload is quick with any number.
        self._engine_of = cache(lambda client: Engine(client.view_of(settings.rulebook)))

    def admit(self) -> None:
        """Gives a request under /v1 its engine, or refuses it for want of a known key."""
        if request.path.startswith("/v1/"):
            client = _ANYONE if self._is_open else self._client()
            environ = request.environ
            record_of(environ).client = client.name
            environ[_ENGINE] = self._engine_of(client)

    def _client(self) -> Client:
        scheme, _, key = request.headers.get("Authorization", "").partition(" ")
        client = self._clients.get(_digest(key.strip()))
        if scheme.lower() != "bearer" or client is None:
            raise Problem(UNAUTHORIZED, say("Send a known API key as: Authorization: Bearer KEY"))
        return client


def client_engine() -> Engine:
    """Returns the engine of this request's client. The routes have no other."""
    engine: Engine = request.environ[_ENGINE]
    return engine


def _digest(key: str) -> bytes:
    return sha256(key.encode()).digest()
