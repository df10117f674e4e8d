"""Prometheus metrics, summed over all workers. No label ever holds a caller's text."""

from collections.abc import Iterable, Iterator
from functools import cache
from platform import python_version

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from russian_poker.audit.verdicts import Verdict
from russian_poker.documents.problems import Problem
from russian_poker.game.faults import Violation
from russian_poker.game.showdown import Outcome
from russian_poker.results import Answer, Operation, Settled
from russian_poker.version import __version__

_METHODS = frozenset({"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"})
_SECONDS = (0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 2.5, 10)

_requests = Counter(
    "russian_poker_http_requests", "Requests answered.", ["route", "method", "status"]
)
_duration = Histogram(
    "russian_poker_http_request_duration_seconds",
    "Time from a request's headers to its answer.",
    ["route"],
    buckets=_SECONDS,
)
_rounds = Counter("russian_poker_rounds", "Rounds, in batches too.", ["operation", "result"])
_boxes = Counter("russian_poker_boxes", "Boxes settled, not counting audits.", ["outcome"])
_caps = Counter("russian_poker_cap_adjustments", "Settled boxes that the cap reduced.")
_violations = Counter("russian_poker_violations", "Broken rules, refused or audited.", ["code"])
_build = Gauge(
    "russian_poker_build_info", "Always 1.", ["version", "python"], multiprocess_mode="max"
)
_build.labels(__version__, python_version()).set(1)

# Each series starts at zero, or Prometheus would miss the step from nothing to the first count.
_ROUNDS = {
    (operation, result): _rounds.labels(operation, result)
    for operation, results in {"settle": ["settled"], "audit": [*Verdict]}.items()
    for result in [*results, "refused"]
}
_BOXES = {outcome: _boxes.labels(outcome) for outcome in Outcome}
_VIOLATIONS: dict[str, Counter] = {code: _violations.labels(code) for code in Violation}


def count_request(route: str, method: str, status: int, seconds: float) -> None:
    requests, duration = _series(route, method if method in _METHODS else "other", status)
    requests.inc()
    duration.observe(seconds)


@cache
def _series(route: str, method: str, status: int) -> tuple[Counter, Histogram]:
    return _requests.labels(route, method, status), _duration.labels(route)


def count_rounds(operation: Operation, answers: Iterable[Answer | Problem]) -> None:
    """Adds up first, since each step of a counter is a locked write to a shared file."""
    steps: dict[Counter, int] = {}
    for answer in answers:
        for counter in _counters(operation, answer):
            steps[counter] = steps.get(counter, 0) + 1
    for counter, step in steps.items():
        counter.inc(step)


def _counters(operation: Operation, answer: Answer | Problem) -> Iterator[Counter]:
    if isinstance(answer, Settled):
        yield _ROUNDS[operation, "settled"]
        for box in answer.settlement.boxes:
            yield _BOXES[box.showdown.outcome]
            if box.totals.cap_adjustment:
                yield _caps
        return
    if isinstance(answer, Problem):
        result, errors = "refused", answer.errors
    else:
        result, errors = answer.audit.verdict, answer.violations
    yield _ROUNDS[operation, result]
    yield from (_VIOLATIONS[error.code] for error in errors if error.code in _VIOLATIONS)


def scrape() -> bytes:
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
