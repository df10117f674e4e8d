"""Refusals, as RFC 9457 problems."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, NamedTuple

from russian_poker.game.legality.findings import Finding, Gap, Path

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


class Error(NamedTuple):
    code: str
    pointer: str
    detail: str


class Problem(Exception):
    def __init__(self, kind: Kind, detail: str, errors: Sequence[Error] = ()) -> None:
        super().__init__(kind, detail, errors)
        self.kind = kind
        self.detail = detail
        self.errors = errors

    def document(self) -> dict[str, Any]:
        status, name, title = self.kind
        found = {"errors": [error._asdict() for error in self.errors]} if self.errors else {}
        return {
            "type": f"/problems/{name}",
            "title": title,
            "status": status,
            "detail": self.detail,
            **found,
        }


def refusal(kind: Kind, errors: Iterable[Error]) -> Problem:
    first, *rest = listed = [*islice(errors, MOST_ERRORS)]
    more = f" See errors for {len(rest)} more." if rest else ""
    return Problem(kind, first.detail + more, listed)


def refusal_of(findings: Sequence[Finding], document: object) -> Problem:
    """A gap in the record makes the request invalid, whatever else is wrong with the round."""
    gaps_first = sorted(findings, key=lambda finding: not isinstance(finding.code, Gap))
    kind = INVALID if isinstance(gaps_first[0].code, Gap) else RULE_VIOLATION
    return refusal(kind, errors_of(gaps_first, document))


def errors_of(findings: Sequence[Finding], document: object) -> list[Error]:
    return [
        Error(finding.code, pointer(_within(document, finding.path)), finding.detail)
        for finding in findings[:MOST_ERRORS]
    ]


def pointer(path: Path) -> str:
    steps = "".join("/" + str(step).replace("~", "~0").replace("/", "~1") for step in path)
    return steps.encode(errors="replace").decode()  # A caller's key may hold half a surrogate pair.


def _within(document: Any, path: Path) -> Path:
    """Cards sent as one string have no index to point at, so the path stops at the string."""
    if not isinstance(path[-1], int):
        return path
    for step in path[:-1]:
        document = document[step]
    return path[:-1] if isinstance(document, str) else path
