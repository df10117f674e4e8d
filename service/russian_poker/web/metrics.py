"""Prometheus metrics, summed over all workers. No label ever holds a caller's text."""

import os
from collections.abc import Iterable, Iterator, Mapping
from itertools import count, product
from platform import python_version
from types import SimpleNamespace

from prometheus_client import generate_latest
from prometheus_client.metrics_core import GaugeMetricFamily

from russian_poker.documents.answers import Answer, Operation, Settled
from russian_poker.documents.problems import INTERNAL, KINDS, Problem
from russian_poker.game.audit.verdicts import Verdict
from russian_poker.game.faults import Fault, Violation
from russian_poker.game.showdown import Outcome
from russian_poker.version import __version__, build_digest
from russian_poker.web.counters import Counter, Histogram, SharedCounts

UNMATCHED = "unmatched"
ABANDONED = 499  # nginx's status for a client that left before the end of its answer.

_METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "other")
_CODES = {200, 206, 304, 308, 412, ABANDONED} | {kind.status for kind in KINDS}
_STATUSES = (*map(str, sorted(_CODES)), "other")
_ALERTED_STATUSES = ("200", "400", "401", "403", "422", "500", "503")
_RESULTS = {"settle": ["settled", "refused", "failed"], "audit": [*Verdict, "refused", "failed"]}


class Metrics:
    """All that /metrics shows. `routes` gives the method of each route's template."""

    def __init__(self, routes: Mapping[str, str]) -> None:
        free = count()
        self._routes = dict.fromkeys([*routes, UNMATCHED])
        self._requests = Counter(
            free,
            "http_requests",
            "Requests answered.",
            route=self._routes,
            method=_METHODS,
            status=_STATUSES,
        )
        self._requests.shown_at_zero = {
            (*route, status) for route, status in product(routes.items(), _ALERTED_STATUSES)
        }
        self._duration = Histogram(
            free,
            "http_request_duration_seconds",
            "Time from a request's headers to its answer.",
            route=self._routes,
        )
        self._lag = Histogram(
            free, "event_loop_lag_seconds", "How long a request would have waited to be noticed."
        )
        self._rounds = Counter(
            free,
            "rounds",
            "Rounds, in batches too.",
            operation=_RESULTS,
            result=["settled", *_RESULTS["audit"]],
        )
        self._rounds.shown_at_zero = {
            (operation, result) for operation, results in _RESULTS.items() for result in results
        }
        self._boxes = Counter(free, "boxes", "Boxes settled, not counting audits.", outcome=Outcome)
        self._caps = Counter(free, "cap_adjustments", "Settled boxes that the cap reduced.")
        self._violations = Counter(
            free,
            "violations",
            "Broken rules, refused or audited.",
            operation=[*_RESULTS, "next"],
            code=Violation,
        )
        self._lost_lines = Counter(free, "log_lines_lost", "Lines that the log would not take.")
        self._counts = SharedCounts(size=next(free))
        self.failed_reloads: set[str] = set()  # The master sets this before it forks new workers.

    def count_request(self, route: str, method: str, status: int, seconds: float) -> None:
        labels = (
            route if route in self._routes else UNMATCHED,
            method if method in _METHODS else "other",
            str(status) if status in _CODES else "other",
        )
        increments = self._duration.increments(labels[:1], seconds)
        self._counts.add([(self._requests.cells[labels], 1), *increments])

    def count_rounds(self, operation: Operation, answers: Iterable[Answer | Problem]) -> None:
        increments: dict[int, int] = {}  # Added up first, since shared memory is slow to write.
        for answer in answers:
            for cell in self._cells_of(operation, answer):
                increments[cell] = increments.get(cell, 0) + 1
        self._counts.add(increments.items())

    def count_violations_in_play(self, faults: Iterable[Fault]) -> None:
        self._counts.add((cell, 1) for cell in self._cells_of_faults("next", faults))

    def count_lag(self, seconds: float) -> None:
        self._counts.add(self._lag.increments((), seconds))

    def count_lost_line(self) -> None:
        self._counts.add([(self._lost_lines.cells[()], 1)])

    def scrape(self, *, multiprocess: bool) -> bytes:
        """Returns Prometheus's text. `multiprocess` says that other processes share the port."""
        totals = self._counts.totals()
        build = GaugeMetricFamily(
            "russian_poker_build_info", "Always 1.", labels=["version", "build", "python"]
        )
        build.add_metric([__version__, build_digest(), python_version()], 1)
        reload = GaugeMetricFamily(
            "russian_poker_last_reload_failed", "1 while the old ones are kept.", labels=["of"]
        )
        for files in "rulesets", "api_keys":
            reload.add_metric([files], files in self.failed_reloads)
        counted = [each for each in vars(self).values() if isinstance(each, Counter | Histogram)]
        families = [build, reload, *(each.family(totals) for each in counted)]
        if multiprocess and not self._counts.inherited:
            # Workers that share no counts must not look like one series that jumps about.
            for family in families:
                for sample in family.samples:
                    sample.labels["worker"] = str(os.getpid())
        return generate_latest(SimpleNamespace(collect=lambda: families))

    def _cells_of(self, operation: Operation, answer: Answer | Problem) -> Iterator[int]:
        if isinstance(answer, Settled):
            yield self._rounds.cells[operation, "settled"]
            for box in answer.settlement.boxes:
                yield self._boxes.cells[box.showdown.outcome,]
                if box.totals.cap_adjustment:
                    yield self._caps.cells[()]
            return
        if isinstance(answer, Problem):
            result, faults = "failed" if answer.kind is INTERNAL else "refused", answer.errors
        else:
            result, faults = answer.audit.verdict, answer.violations
        yield self._rounds.cells[operation, result]
        yield from self._cells_of_faults(operation, faults)

    def _cells_of_faults(self, operation: str, faults: Iterable[Fault]) -> list[int]:
        codes = [fault.code for fault in faults if isinstance(fault.code, Violation)]
        return [self._violations.cells[operation, code] for code in codes]
