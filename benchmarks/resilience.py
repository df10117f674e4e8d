"""How one worker treats a live table while it is busy or besieged, and whether it leaks.

`python -m benchmarks.resilience batches bomb` runs just the strains named.
"""

import gzip
import json
import os
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from random import Random

import click

from benchmarks.routes import ON_SERVER_CORE
from benchmarks.workloads import write_lines
from tests.support.dealing import random_round
from tests.support.service import Service, example, head, reply_on, serving, whole_request

_MIB = 1024 * 1024


def batches(folder: Path) -> None:
    """One emoji makes Python keep a round's whole text at four bytes a character."""
    rng = Random()
    rounds = [random_round(rng, "classic", 1) for _ in range(10_000)]
    for name, label in ("ASCII", "Zoe"), ("non-ASCII", "Zoë 🂡"):
        texts = (
            json.dumps(each | {"labels": {"by": label}}, ensure_ascii=False) for each in rounds
        )
        full = (text[:-1].ljust(16 * _MIB // len(rounds) - 8) + "}" for text in texts)
        batch = write_lines(folder / "batch.jsonl", full)
        with serving(prefix=ON_SERVER_CORE) as service:
            slowest = _beside_batches(service, "settlements", batch, 24)
            peak = _mib(service, "VmHWM")
        print(f"Beside 24 full {name} batches, {slowest}. The worker's peak was {peak:.0f} MiB.")


def mispaid(folder: Path) -> None:
    """Every known mistake is tried on each mispaid box."""
    rng = Random()
    rounds = [random_round(rng, "classic", 4) for _ in range(300)]
    for box in (box for round in rounds for box in round["boxes"]):
        box["recorded"] = {"net": "7.77"}
    batch = write_lines(folder / "batch.jsonl", map(json.dumps, rounds))
    with serving(prefix=ON_SERVER_CORE) as service:
        slowest = _beside_batches(service, "audits", batch, 2)
    print(f"Beside 2 batches with every box mispaid, {slowest}.")


def bomb(folder: Path) -> None:
    gibibyte = gzip.compress(b" " * 16 * _MIB) * 64
    with serving(prefix=ON_SERVER_CORE) as service:
        started = time.perf_counter()
        reply = service.post("/v1/audits/batch", gibibyte, {"Content-Encoding": "gzip"})
        taken, peak = time.perf_counter() - started, _mib(service, "VmHWM")
    print(
        f"A GiB in gzip got {reply.status} in {taken:.2f} s. The worker's peak was {peak:.0f} MiB."
    )


def idle(folder: Path) -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 4096), most_files))
    with serving(prefix=ON_SERVER_CORE) as service, ExitStack() as stack:
        for _ in range(1000):
            connection = stack.enter_context(service.connect())
            connection.sendall(whole_request(b"{}"))
            reply_on(connection)
        started = time.perf_counter()
        slowest = _slowest(service, lambda: time.perf_counter() < started + 2)
        service.process.terminate()
        stopping = time.perf_counter()
        service.process.wait()
        stop = time.perf_counter() - stopping
    print(f"With 1,000 idle connections, {slowest}. A stop took {stop:.1f} s.")


def stalled(folder: Path) -> None:
    silent = [b""] * 100
    halfway = [b"POST /v1/settlements HTTP/1.1\r\n", head("Content-Length: 900") + b"{"] * 50
    lingering = [head("Connection: close\r\nContent-Length: 2") + b"{}"] * 5
    with serving(prefix=ON_SERVER_CORE) as service, ExitStack() as stack:
        started = time.perf_counter()
        sockets = [stack.enter_context(service.connect()) for _ in silent + halfway + lingering]
        for connection, sent in zip(sockets, silent + halfway + lingering, strict=True):
            connection.sendall(sent)
        slowest = _slowest(service, lambda: time.perf_counter() < started + 5)
        for connection in sockets:
            while connection.recv(4096):
                pass
        dropped = time.perf_counter() - started
    print(f"With 100 silent, 100 stalled and 5 lingering connections, {slowest}.")
    print(f"All of those were dropped within {dropped:.1f} s.")


def leaks(folder: Path) -> None:
    rng = Random()
    rounds = [random_round(rng, "classic", 4) for _ in range(2000)]
    sizes = []
    with serving(prefix=ON_SERVER_CORE) as service:
        for sent in range(1, 100_001):
            odds = {"royal_flush": 100 + sent}
            ruleset = {"extends": "classic", "name": f"house {sent}", "pay_table": odds}
            changes = {"round_id": sent, "ruleset": ruleset, "table": {"max_payout": f"{sent}.25"}}
            _settle(service, rounds[sent % len(rounds)] | changes)
            if sent % 20_000 == 0:
                sizes.append(f"{_mib(service, 'VmRSS'):.1f}")
    print(f"After each 20,000 requests, each with a new ruleset: {', '.join(sizes)} MiB.")


STRAINS = {each.__name__: each for each in (batches, mispaid, bomb, idle, stalled, leaks)}


def bench_resilience(folder: Path, names: Sequence[str] = ()) -> None:
    print("\nOne worker under strain", flush=True)
    for name in names or STRAINS:
        STRAINS[name](folder)


def _settle(service: Service, round: object) -> None:
    if service.settle(round).status != 200:
        raise RuntimeError("A good request was refused.")


def _slowest(service: Service, going: Callable[[], bool]) -> str:
    """By the clock, and by the worker's own CPU time, which a busy machine does not stretch."""
    schedule = Path(f"/proc/{service.workers()[0]}/schedstat")
    round, waits = example("round.json"), []

    def clocks() -> tuple[float, float]:
        return time.perf_counter() * 1e3, int(schedule.read_text().split()[0]) / 1e6

    while going():
        before = clocks()
        _settle(service, round)
        waits.append([end - start for start, end in zip(before, clocks(), strict=True)])
        time.sleep(0.01)
    clock, cpu = map(max, zip(*waits, strict=True))
    return f"the slowest of {len(waits)} settlements took {clock:.0f} ms ({cpu:.0f} of CPU)"


def _beside_batches(service: Service, route: str, batch: Path, count: int) -> str:
    url = f"{service.url}/v1/{route}/batch"
    post = ["curl", "-sSf", "-o", os.devnull, "-X", "POST", "--upload-file", batch, url]
    with ExitStack() as stack:
        curls = [stack.enter_context(subprocess.Popen(post)) for _ in range(count)]
        slowest = _slowest(service, lambda: any(curl.poll() is None for curl in curls))
    if any(curl.returncode for curl in curls) or service.count("rounds_total", result="refused"):
        raise RuntimeError("A batch or a round was refused.")
    return slowest


def _mib(service: Service, measure: str) -> float:
    status = Path(f"/proc/{service.workers()[0]}/status").read_text()
    return int(status.split(f"{measure}:")[1].split()[0]) / 1024


@click.command()
@click.argument("strains", nargs=-1, type=click.Choice([*STRAINS]))
def main(strains: tuple[str, ...]) -> None:
    """Runs the STRAINS named, or all."""
    with tempfile.TemporaryDirectory() as name:
        bench_resilience(Path(name), names=strains)


if __name__ == "__main__":
    main()
