"""Every route against the plain build: one worker on one core, and the client on another."""

import os
import subprocess
import time
from pathlib import Path

from benchmarks.turns import show
from benchmarks.workloads import ROUNDS
from tests.support.service import EXAMPLES, serving

SERVER_CORE, CLIENT_CORE = map(str, sorted(os.sched_getaffinity(0))[:2])
ON_SERVER_CORE = ("taskset", "-c", SERVER_CORE)
API_KEY = "key-0"  # Always sent. A service with no keys ignores it.

_AUTHORIZATION = f"Authorization: Bearer {API_KEY}"
_OTHER_POSTS = [
    *(("/v1/settlements", name) for name in ("one box", "six boxes", "inline ruleset")),
    *(("/v1/settlements", name) for name in ("ruled", "lunar", "bad shape", "broken rule")),
    ("/v1/settlements?format=text", "four boxes"),
    ("/v1/settlements?format=html", "four boxes"),
    *(("/v1/audits", name) for name in ("one box rightly paid", "six boxes rightly paid")),
    *(("/v1/audits", name) for name in ("mispaid", "careless")),
    ("/v1/rounds/next", "in progress"),
    ("/v1/check", "one hand"),
    ("/v1/hands/player", "player's hand"),
    ("/v1/hands/dealer", "dealer's hand"),
]
_OTHER_BATCHES = [
    *(("/v1/settlements", name) for name in ("one box", "six boxes", "inline ruleset")),
    *(("/v1/settlements", name) for name in ("ruled", "lunar", "bad shape", "broken rule")),
    *(("/v1/audits", name) for name in ("one box rightly paid", "six boxes rightly paid")),
    *(("/v1/audits", name) for name in ("mispaid", "careless")),
]
_GETS = [
    "/v1/rulesets",
    "/v1/rulesets/classic",
    "/v1/rulesets/lunar-poker?format=html",
    "/healthz",
    "/metrics",
    "/openapi.yaml",
    "/",
    "/docs",
]
_REFUSED = ("bad shape", "broken rule")


def wrk(
    url: str, bodies: Path | None, seconds: int, *, refused: bool = False, connections: int = 16
) -> float:
    """Requests a second."""
    script = Path(__file__).with_name("rotate.lua")
    load = [
        "wrk",
        "-t1",
        f"-c{connections}",
        f"-d{seconds}s",
        "-s",
        str(script),
        "-H",
        _AUTHORIZATION,
        url,
    ]
    arguments = ["taskset", "-c", CLIENT_CORE, *load, *(["--", str(bodies)] if bodies else [])]
    output = subprocess.run(arguments, capture_output=True, text=True, check=True).stdout
    requests, microseconds, not_ok, failed = map(int, output.splitlines()[-1].split())
    if failed or not_ok != (requests if refused else 0):
        raise RuntimeError(f"{url} did not answer as it should:\n{output}")
    return requests / microseconds * 1e6


def batch(url: str, rounds: Path, times: int, query: str = "") -> float:
    """Rounds a second, from the first byte sent to the last byte read."""
    post = ["curl", "-sSf", "-o", os.devnull, "-H", _AUTHORIZATION, "--data-binary", f"@{rounds}"]
    started = time.perf_counter()
    for _ in range(times):
        subprocess.run(["taskset", "-c", CLIENT_CORE, *post, f"{url}/batch{query}"], check=True)
    return times * ROUNDS / (time.perf_counter() - started)


def bench_routes(workloads: dict[str, Path], baseline: float) -> None:
    print("\nOther routes and inputs; one run each")
    with serving(prefix=ON_SERVER_CORE, RULESETS=EXAMPLES / "rulesets") as ours:
        for path, name in _OTHER_POSTS:
            rate = wrk(ours.url + path, workloads[name], 2, refused=name in _REFUSED)
            show(f"{path}, {name}", rate, baseline)
        for path, name in _OTHER_BATCHES:
            show(f"{path}/batch, {name}", batch(ours.url + path, workloads[name], 2), baseline)
        for path in _GETS:
            show(f"GET {path}", wrk(ours.url + path, None, 1), baseline)
