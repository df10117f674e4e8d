"""Refusals, as RFC 9457 problems."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, NamedTuple

from msgspec.structs import replace

from russian_poker.game.faults import Fault, Path

MOST_ERRORS = 50


class Kind(NamedTuple):
    status: int
    name: str
    title: str


MALFORMED = Kind(400, "malformed-request", "The request cannot be read")
UNAUTHORIZED = Kind(401, "unauthorized", "An API key is needed")
NOT_FOUND = Kind(404, "not-found", "Not found")
METHOD_NOT_ALLOWED = Kind(405, "method-not-allowed", "Method not allowed")
TIMED_OUT = Kind(408, "timeout", "The request took too long to arrive")
TOO_LARGE = Kind(413, "too-large", "The request is too large")
INVALID = Kind(422, "invalid-request", "The request is not valid")
RULE_VIOLATION = Kind(422, "rule-violation", "The round breaks its rules")
HEADERS_TOO_LARGE = Kind(431, "headers-too-large", "The headers are too large")
INTERNAL = Kind(500, "internal-error", "The service failed")


class Problem(Exception):
    """A refusal. `document()` gives it as the service would."""

    def __init__(self, kind: Kind, detail: str, errors: Sequence[Fault] = ()) -> None:
        super().__init__(kind, detail, errors)
        self.kind = kind
        self.detail = detail
        self.errors = errors

    def __str__(self) -> str:
        return self.detail

    def document(self) -> dict[str, Any]:
        status, name, title = self.kind
        found = {"errors": [*map(fault_document, self.errors)]} if self.errors else {}
        return {
            "type": f"/problems/{name}",
            "title": title,
            "status": status,
            "detail": self.detail,
            **found,
        }


def fault_document(fault: Fault) -> dict[str, str]:
    return {"code": str(fault.code), "pointer": fault.pointer, "detail": fault.detail}


def refusal(kind: Kind, faults: Iterable[Fault]) -> Problem:
    first, *rest = listed = [*islice(faults, MOST_ERRORS)]
    more = f" See errors for {len(rest)} more." if rest else ""
    return Problem(kind, first.detail + more, listed)


def refusal_of(faults: Sequence[Fault], document: object) -> Problem:
    """A gap in the record makes the request invalid, whatever else is wrong with the round."""
    gaps_first = sorted(faults, key=lambda fault: not fault.is_gap)
    kind = INVALID if gaps_first[0].is_gap else RULE_VIOLATION
    return refusal(kind, located(gaps_first, document))


def located(faults: Sequence[Fault], document: object) -> list[Fault]:
    """The first faults, each with a path that leads somewhere in the document as it was sent."""
    return [replace(fault, path=_within(document, fault.path)) for fault in faults[:MOST_ERRORS]]


def _within(document: Any, path: Path) -> Path:
    """Cards sent as one string have no index to point at, so the path stops at the string."""
    if not isinstance(path[-1], int):
        return path
    for step in path[:-1]:
        document = document[step]
    return path[:-1] if isinstance(document, str) else path
