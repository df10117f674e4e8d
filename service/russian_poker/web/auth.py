"""The optional API keys."""

from collections.abc import Iterable
from hashlib import sha256
from hmac import compare_digest

from russian_poker.documents.problems import UNAUTHORIZED, Problem
from russian_poker.i18n.message import say


class ApiKeys:
    def __init__(self, keys: Iterable[str]) -> None:
        # Digests are all one length, so the time taken does not tell a key's length either.
        self._digests = [sha256(key.encode()).digest() for key in keys]

    def check(self, authorization: str) -> None:
        scheme, _, key = authorization.partition(" ")
        given = sha256(key.strip().encode()).digest()
        matches = sum(compare_digest(given, digest) for digest in self._digests)
        if scheme.lower() != "bearer" or not matches:
            raise Problem(UNAUTHORIZED, say("Send a known API key as: Authorization: Bearer KEY"))
