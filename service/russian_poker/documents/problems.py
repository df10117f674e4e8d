"""Refusals, as RFC 9457 problems."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, NamedTuple

from msgspec.structs import replace

from russian_poker.game.faults import Fault, Path, Violation
from russian_poker.i18n.formatter import ENGLISH, Formatter
from russian_poker.i18n.message import Message, say, say_count, sentences

MOST_ERRORS = 50


class ProblemKind(NamedTuple):
    """A type of problem, which has its own page at /problems/NAME."""

    status: int
    name: str
    title: Message
    meaning: Message


MALFORMED = ProblemKind(
    400,
    "malformed-request",
    say("The request cannot be read"),
    say("It is not JSON, repeats a key, is cut short, or asks for an unknown format."),
)
UNAUTHORIZED = ProblemKind(
    401,
    "unauthorized",
    say("An API key is needed"),
    say("This service has keys. Send one as Authorization: Bearer KEY."),
)
FORBIDDEN = ProblemKind(
    403,
    "forbidden",
    say("These rules are not approved"),
    say("This key may use only the rules that were approved for it. Ask whoever runs the service."),
)
NOT_FOUND = ProblemKind(
    404,
    "not-found",
    say("Not found"),
    say("There is no such route or ruleset, or batches are turned off."),
)
METHOD_NOT_ALLOWED = ProblemKind(
    405,
    "method-not-allowed",
    say("Method not allowed"),
    say("The Allow header lists the route's methods."),
)
TIMED_OUT = ProblemKind(
    408,
    "timeout",
    say("The request took too long to arrive"),
    say("The body came too slowly. Try again."),
)
TOO_LARGE = ProblemKind(
    413, "too-large", say("The request is too large"), say("A round or a batch is over its limit.")
)
URI_TOO_LONG = ProblemKind(
    414, "uri-too-long", say("The URI is too long"), say("A round belongs in the body.")
)
UNSUPPORTED_ENCODING = ProblemKind(
    415,
    "unsupported-encoding",
    say("The content coding is not supported"),
    say("Send the body as it is, or with Content-Encoding: gzip."),
)
INVALID = ProblemKind(
    422,
    "invalid-request",
    say("The request is not valid"),
    say("A value is wrong or missing, or money depends on a card that the record does not show."),
)
RULE_VIOLATION = ProblemKind(
    422,
    "rule-violation",
    say("The round breaks its rules"),
    say("It could not have been played as recorded. Mend the record, or close it with a ruling."),
)
HEADERS_TOO_LARGE = ProblemKind(
    431,
    "headers-too-large",
    say("The headers are too large"),
    say("They are too long, or too many."),
)
INTERNAL = ProblemKind(
    500,
    "internal-error",
    say("The service failed"),
    say("Nothing was settled. Please report this."),
)
BUSY = ProblemKind(
    503,
    "busy",
    say("The service is busy"),
    say("A batch waited too long for its turn. Send it again after Retry-After seconds."),
)
KINDS = (
    MALFORMED,
    UNAUTHORIZED,
    FORBIDDEN,
    NOT_FOUND,
    METHOD_NOT_ALLOWED,
    TIMED_OUT,
    TOO_LARGE,
    URI_TOO_LONG,
    UNSUPPORTED_ENCODING,
    INVALID,
    RULE_VIOLATION,
    HEADERS_TOO_LARGE,
    INTERNAL,
    BUSY,
)


class Problem(Exception):
    """A refusal. `document()` gives it as the service would."""

    lang = ENGLISH  # Of `str()`, and the default of `document()`.

    def __init__(self, kind: ProblemKind, detail: Message, errors: Sequence[Fault] = ()) -> None:
        super().__init__(kind, detail, errors)
        self.kind = kind
        self.detail = detail
        self.errors = errors

    def __str__(self) -> str:
        return Formatter.of(self.lang)(self.detail)

    def document(self, lang: str | None = None) -> dict[str, Any]:
        formatter = Formatter.of(lang or self.lang)
        errors = [fault_document(fault, formatter) for fault in self.errors]
        return {
            "type": f"/problems/{self.kind.name}",
            "title": formatter(self.kind.title),
            "status": self.kind.status,
            "detail": formatter(self.detail),
            **({"errors": errors} if errors else {}),
        }


def fault_document(fault: Fault, formatter: Formatter) -> dict[str, str]:
    return {"code": str(fault.code), "pointer": fault.pointer, "detail": formatter(fault.detail)}


def problem_of(kind: ProblemKind, faults: Iterable[Fault]) -> Problem:
    """Returns a problem that lists the first faults, of which there must be at least one."""
    first, *rest = listed = [*islice(faults, MOST_ERRORS)]
    if not rest:
        return Problem(kind, first.detail, listed)
    more = say_count("See errors for {count} more.", "See errors for {count} more.", len(rest))
    return Problem(kind, sentences(first.detail, more), listed)


def problem_of_record(faults: Sequence[Fault], document: object) -> Problem:
    """Returns the refusal of a faulty record. A gap makes it invalid, whatever else is wrong."""
    gaps_first = sorted(faults, key=lambda fault: not fault.is_gap)
    kind = INVALID if gaps_first[0].is_gap else RULE_VIOLATION
    return problem_of(kind, located(gaps_first, document))


def problem_of_round(faults: Sequence[Fault], document: object) -> Problem:
    """Returns `problem_of_record`, adding that a ruling can close a round that broke a rule."""
    problem = problem_of_record(faults, document)
    if problem.kind is RULE_VIOLATION:
        if any(fault.code is Violation.DUPLICATE_BOX for fault in faults):
            remedy = say("A ruling can close the round, once each box has its own number.")
        else:
            remedy = say("A ruling can close the round.")
        problem.detail = sentences(problem.detail, remedy)
    return problem


def why_unreadable(error: OSError) -> Message:
    """Returns why a file cannot be read. The common reasons are our own, to be translated."""
    match error:
        case FileNotFoundError():
            return say("No such file or directory.")
        case IsADirectoryError():
            return say("Is a directory.")
        case PermissionError():
            return say("Permission denied.")
    return say("The file cannot be read: {error}.", error=error.strerror or str(error))


def located(faults: Sequence[Fault], document: object) -> list[Fault]:
    """Returns the first faults, each with a path that exists in the document as it was sent."""
    return [replace(fault, path=_within(document, fault.path)) for fault in faults[:MOST_ERRORS]]


def _within(document: Any, path: Path) -> Path:
    """Drops a last index that points into a string, as when cards were sent as one."""
    if not isinstance(path[-1], int):
        return path
    for step in path[:-1]:
        document = document[step]
    return path[:-1] if isinstance(document, str) else path
