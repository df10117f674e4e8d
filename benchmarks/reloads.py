"""How soon a withdrawn key is refused after a burst of SIGHUPs, and how long a stop then takes."""

import signal
import time
from pathlib import Path

from tests.support.service import Service, serving


def bench_reloads(folder: Path) -> None:
    print("\nAfter a burst of SIGHUPs 10 ms apart, with two workers", flush=True)
    (keys := folder / "keys").write_text("key-0")
    with serving(workers=2, API_KEYS_FILE=keys) as service:
        for signals in 2, 10, 100:
            withdrawn = {"Authorization": f"Bearer {keys.read_text()}"}
            _burst(service, signals - 1)
            keys.write_text(f"key-{signals}")
            started = time.perf_counter()
            _burst(service, 1)
            while service.get("/v1/rulesets", withdrawn).status != 401:
                time.sleep(0.01)
            print(f"After {signals}, the key was refused in {time.perf_counter() - started:.1f} s.")
        _burst(service, 30)
        started = time.perf_counter()
        service.process.terminate()
        service.process.wait()
        print(f"A stop straight after 30 took {time.perf_counter() - started:.1f} s.")


def _burst(service: Service, signals: int) -> None:
    for _ in range(signals):
        service.process.send_signal(signal.SIGHUP)
        time.sleep(0.01)
