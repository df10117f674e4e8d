"""What it costs to audit a body that settlement refuses, beside the cost of that refusal.

Each body is a worst case of its kind, and the cost is the worker's own CPU time.
"""

import json
from pathlib import Path

from tests.support.service import Service, reply_on, serving, whole_request

_HANDS = "AsAdKs7c2d QsQhQc7d2c JsJhJc8d8c TsThTc4d4c 9s9h9d5d5c 8s8h6s6h6d 7s7h4s4h3s AcKcKh3d3c"
_BET, _GAME = {"type": "bet"}, {"type": "buy_game"}
_INSURED = [_BET, {"type": "insure", "amount": 10}]
_NONSENSE = [{"type": "exchange", "discard": "Ah" * 16, "draw": "Ah" * 16}] * 16


def _round(first: dict[str, object], others: dict[str, object]) -> bytes:
    boxes = [
        {"box": number, "ante": 10, "cards": cards, "actions": [_BET], "recorded": {"net": 7}}
        | (others if number > 1 else first)
        for number, cards in enumerate(_HANDS.split(), 1)
    ]
    round = {
        "ruleset": {"extends": "classic", "max_boxes": 8},
        "table": {"max_payout": 100, "max_ante": 10},
        "dealer": {"cards": "AhKd9c5s3h"},
    }
    return json.dumps(round | {"boxes": boxes}).encode()


_OVER: dict[str, object] = {"ante": 11}
BODIES = {
    "every action at fault": _round({"actions": _NONSENSE}, {"actions": _NONSENSE}),
    "every box open to four rulings": _round(_OVER, _OVER),
    "seven boxes mispaid": _round(_OVER, {}),
    "seven insured, trimmed and mispaid": _round(
        _OVER, _OVER | {"ruling": "trim", "actions": _INSURED}
    ),
    "seven forfeit with 16 fees, and mispaid": _round(
        _OVER, {"ruling": "forfeit", "actions": [_GAME] * 16}
    ),
    "seven trimmed of 15 games, and mispaid": _round(
        _OVER, {"ruling": "trim", "actions": [_BET, *[_GAME] * 15]}
    ),
}


def bench_refused() -> None:
    print("\nAn audit beside the refusal to settle the same body, in ms of CPU", flush=True)
    with serving() as service:
        for name, body in BODIES.items():
            pairs = [
                (_cost(service, "settlements", body, 422), _cost(service, "audits", body, 200))
                for _ in range(7)
            ]
            refusal, audit = map(min, zip(*pairs, strict=True))
            print(f"{name:42}{refusal:7.2f}{audit:7.2f}{audit / refusal:6.1f}x")


def _cost(service: Service, route: str, body: bytes, status: int, times: int = 20) -> float:
    schedule = Path(f"/proc/{service.workers()[0]}/schedstat")
    with service.connect() as connection:
        before = int(schedule.read_text().split()[0])
        for _ in range(times):
            connection.sendall(whole_request(body, f"/v1/{route}"))
            if reply_on(connection).status != status:
                raise RuntimeError(f"The answer was not {status}.")
        return (int(schedule.read_text().split()[0]) - before) / times / 1e6
