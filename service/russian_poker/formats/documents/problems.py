"""Refusals, as RFC 9457 problems."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, NamedTuple

from msgspec.structs import replace

from russian_poker.game.faults import Fault, Path, Violation
from russian_poker.words.message import Words

MOST_ERRORS = 50


class Kind(NamedTuple):
    status: int
    name: str
    title: str
    meaning: str


MALFORMED = Kind(
    400,
    "malformed-request",
    "The request cannot be read",
    "It is not JSON, repeats a key, is cut short, or asks for an unknown format.",
)
UNAUTHORIZED = Kind(
    401,
    "unauthorized",
    "An API key is needed",
    "This service has keys. Send one as Authorization: Bearer KEY.",
)
NOT_FOUND = Kind(
    404, "not-found", "Not found", "There is no such route or ruleset, or batches are turned off."
)
METHOD_NOT_ALLOWED = Kind(
    405, "method-not-allowed", "Method not allowed", "The Allow header lists the route's methods."
)
TIMED_OUT = Kind(
    408, "timeout", "The request took too long to arrive", "The body came too slowly. Try again."
)
TOO_LARGE = Kind(
    413, "too-large", "The request is too large", "A round or a batch is over its limit."
)
URI_TOO_LONG = Kind(414, "uri-too-long", "The URI is too long", "A round belongs in the body.")
UNSUPPORTED_ENCODING = Kind(
    415,
    "unsupported-encoding",
    "The content coding is not supported",
    "Send the body as it is, or with Content-Encoding: gzip.",
)
INVALID = Kind(
    422,
    "invalid-request",
    "The request is not valid",
    "A value is wrong or missing, or money depends on a card that the record does not show.",
)
RULE_VIOLATION = Kind(
    422,
    "rule-violation",
    "The round breaks its rules",
    "It could not have been played as recorded. Mend the record, or close it with a ruling.",
)
HEADERS_TOO_LARGE = Kind(
    431, "headers-too-large", "The headers are too large", "They are too long, or too many."
)
INTERNAL = Kind(
    500, "internal-error", "The service failed", "Nothing was settled. Please report this."
)
BUSY = Kind(
    503,
    "busy",
    "The service is busy",
    "A batch waited too long for its turn. Send it again after Retry-After seconds.",
)
KINDS = (
    *(MALFORMED, UNAUTHORIZED, NOT_FOUND, METHOD_NOT_ALLOWED, TIMED_OUT, TOO_LARGE, URI_TOO_LONG),
    *(UNSUPPORTED_ENCODING, INVALID, RULE_VIOLATION, HEADERS_TOO_LARGE, INTERNAL, BUSY),
)


class Problem(Exception):
    """A refusal. `document()` gives it as the service would."""

    def __init__(self, kind: Kind, detail: Words, errors: Sequence[Fault] = ()) -> None:
        super().__init__(kind, detail, errors)
        self.kind = kind
        self.detail = detail
        self.errors = errors

    def __str__(self) -> str:
        return str(self.detail)

    def document(self) -> dict[str, Any]:
        status, name, title, _ = self.kind
        found = {"errors": [*map(fault_document, self.errors)]} if self.errors else {}
        return {
            "type": f"/problems/{name}",
            "title": title,
            "status": status,
            "detail": str(self.detail),
            **found,
        }


def fault_document(fault: Fault) -> dict[str, str]:
    return {"code": str(fault.code), "pointer": fault.pointer, "detail": str(fault.detail)}


def problem_of(kind: Kind, faults: Iterable[Fault]) -> Problem:
    first, *rest = listed = [*islice(faults, MOST_ERRORS)]
    more = f" See errors for {len(rest)} more." if rest else ""
    return Problem(kind, f"{first.detail}{more}", listed)


def problem_of_record(faults: Sequence[Fault], document: object) -> Problem:
    """A gap in the record makes the request invalid, whatever else is wrong with the round."""
    gaps_first = sorted(faults, key=lambda fault: not fault.is_gap)
    kind = INVALID if gaps_first[0].is_gap else RULE_VIOLATION
    return problem_of(kind, located(gaps_first, document))


def problem_of_round(faults: Sequence[Fault], document: object) -> Problem:
    problem = problem_of_record(faults, document)
    if problem.kind is RULE_VIOLATION:
        repeated = any(fault.code is Violation.DUPLICATE_BOX for fault in faults)
        condition = ", once each box has its own number" if repeated else ""
        problem.detail = f"{problem.detail} A ruling can close the round{condition}."
    return problem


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
