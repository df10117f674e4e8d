"""How one worker treats a live table while it is busy or besieged, and whether it leaks."""

import json
import subprocess
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from random import Random

from benchmarks.routes import ON_SERVER_CORE
from benchmarks.workloads import long_log, write_lines
from tests.support.dealing import random_round
from tests.support.service import Service, example, serving

_HEAD = b"POST /v1/settlements HTTP/1.1\r\nHost: localhost\r\n"


def bench_resilience(folder: Path, workloads: dict[str, Path]) -> None:
    print("\nOne worker under strain")
    with serving(prefix=ON_SERVER_CORE) as service:
        for route, workload in [("settlements", "four boxes"), ("audits", "mispaid")]:
            rounds = write_lines(folder / "batch.jsonl", long_log(workloads[workload], 10_000))
            _beside_a_batch(service, route, rounds)
        _under_siege(service)
        _memory(service)


def _slowest(service: Service, going: Callable[[], bool]) -> str:
    round, times = example("round.json"), []
    while going():
        started = time.perf_counter()
        if service.settle(round).status != 200:
            raise RuntimeError("A good request was refused.")
        times.append(time.perf_counter() - started)
        time.sleep(0.01)
    return f"the slowest of {len(times)} requests took {max(times) * 1000:.0f} ms"


def _beside_a_batch(service: Service, route: str, rounds: Path) -> None:
    post = ["curl", "-sSf", "--data-binary", f"@{rounds}", f"{service.url}/v1/{route}/batch"]
    with subprocess.Popen(post, stdout=subprocess.DEVNULL) as curl:
        print(f"Beside 10,000 {route}, {_slowest(service, lambda: curl.poll() is None)}.")
    if curl.returncode:
        raise RuntimeError("The batch was refused.")


def _under_siege(service: Service) -> None:
    idle = [b""] * 100
    stalled = [_HEAD, _HEAD + b"Content-Length: 900\r\n\r\n{"] * 50
    lingering = [_HEAD + b"Connection: close\r\nContent-Length: 2\r\n\r\n{}"] * 5
    with ExitStack() as stack:
        started = time.perf_counter()
        sockets = [stack.enter_context(service.connect()) for _ in idle + stalled + lingering]
        for connection, sent in zip(sockets, idle + stalled + lingering, strict=True):
            connection.sendall(sent)
        slowest = _slowest(service, lambda: time.perf_counter() < started + 5)
        for connection in sockets:
            while connection.recv(4096):
                pass
        dropped = time.perf_counter() - started
    print(f"With 100 idle, 100 stalled and 5 lingering connections, {slowest}.")
    print(f"All of those were dropped within {dropped:.1f} s.")


def _memory(service: Service) -> None:
    rng = Random()
    rounds = [random_round(rng, "classic", 4) for _ in range(2000)]
    status = Path(f"/proc/{service.workers()[0]}/status")
    sizes = []
    for sent in range(1, 200_001):
        ruleset = {
            "extends": "classic",
            "name": f"house {sent}",
            "pay_table": {"royal_flush": 100 + sent},
        }
        changes = {"round_id": sent, "ruleset": ruleset, "table": {"max_payout": f"{sent}.25"}}
        if service.settle(json.dumps(rounds[sent % len(rounds)] | changes)).status != 200:
            raise RuntimeError("A good request was refused.")
        if sent % 40_000 == 0:
            kilobytes = status.read_text().split("VmRSS:")[1].split()[0]
            sizes.append(f"{int(kilobytes) / 1024:.1f}")
    print(f"After each 40,000 requests, each with a new ruleset: {', '.join(sizes)} MB.")
