"""A pause costs passes of the event loop, so only long jobs take one, and each takes a few."""

import time
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from threading import Barrier, get_ident

from russian_poker.web import scheduling
from russian_poker.web.body import Body, read_body


def test_a_body_that_arrives_late_is_no_long_job_but_one_read_in_parts_is(monkeypatch):
    class Late(BytesIO):
        def read(self, size):
            clock[0] += 1
            return super().read(size)

    clock, pauses = [0], []
    monkeypatch.setattr(scheduling, "pause_for_others", lambda: pauses.append(1))
    monkeypatch.setattr(time, "perf_counter", lambda: clock[0])
    assert read_body({"wsgi.input": Late(b"{}"), "CONTENT_LENGTH": "2"}, 99) == b"{}"
    assert not pauses
    body = Body({"wsgi.input": Late(b"{}"), "CONTENT_LENGTH": "2"}, 99)
    assert body.read(1) + body.read(1) == b"{}"
    assert pauses


def test_a_pause_is_no_longer_in_a_crowd_than_beside_one_other(monkeypatch):
    def passes_of_longest(jobs):
        all_pausing, passes = Barrier(jobs), {}

        def sleep(_):
            passes[get_ident()] = passes.get(get_ident(), 0) + 1
            if passes[get_ident()] == 1:
                all_pausing.wait(30)

        monkeypatch.setattr(time, "sleep", sleep)
        with ThreadPoolExecutor(jobs) as pool:
            for _ in range(jobs):
                pool.submit(scheduling.pause_for_others)
        return max(passes.values())

    assert passes_of_longest(1) < passes_of_longest(2) == passes_of_longest(30)
