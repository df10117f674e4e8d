"""A table system with no rule of the game in it. Its players choose at random.

It deals, offers each box what the service allows, and moves the money that the service names.
With the service running, and its key in API_KEY if it has any:

    python3 examples/table.py --rounds 20
"""

import argparse
import json
import os
from collections import defaultdict
from decimal import Decimal
from random import Random
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

Json = dict[str, Any]

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "shdc"]
LIMITS = {"min_ante": "5", "max_ante": "100", "max_payout": "2500"}
SEATS = [  # In order of number, as answers are.
    {"box": 1, "player": "P-1", "ante": "10"},
    {"box": 2, "player": "P-2", "ante": "12.50"},
    {"box": 3, "player": "P-2", "ante": "12.50"},
]
TIMEOUTS = 0.05  # The share of turns on which the player does not answer.
MISREADS = 0.1  # The share of rounds in which the scanner proves to have misread a card.


class Violation(Exception):
    """The service says that the round breaks its rules."""


class Wallets:
    def __init__(self) -> None:
        self.balances: dict[str, Decimal] = defaultdict(Decimal)
        self.keys: set[str] = set()

    def move(self, key: str, player: str, amount: Decimal) -> None:
        """Once for each key, so that a step that is repeated moves nothing twice."""
        if key not in self.keys:
            self.keys.add(key)
            self.balances[player] += amount


class Table:
    def __init__(self, url: str, ruleset: str, seats: list[Json], rng: Random) -> None:
        self.url, self.ruleset, self.seats, self.rng = url, ruleset, seats, rng
        self.wallets = Wallets()

    def play(self, round_id: str) -> tuple[Json, Json]:
        """Plays one round, and gives its record and its last settlement."""
        # One card too many, as if from another deck, so that there are misdeals to void.
        self.deck = self.rng.sample([*DECK, self.rng.choice(DECK)], len(DECK))
        self.debited: dict[int, Decimal] = defaultdict(Decimal)
        round = {
            "round_id": round_id,
            **self.rules_in_force(),
            "table": LIMITS,
            "boxes": [seat | {"cards": self.deal(5), "actions": []} for seat in self.seats],
            # The shoe scans each card as it is dealt, so these are known before they are shown.
            "dealer": {"cards": self.deal(5), "face_down": True, "draws": []},
        }
        try:
            self.play_out(round)
        except Violation as misdeal:
            round |= {"ruling": "void", "reason": str(misdeal)}
            self.debit_stakes(round)
        settlement = self.call("/v1/settlements", round)
        for box in settlement["boxes"]:
            key = f"{round_id}/{box['box']}/settlement/1"
            self.wallets.move(key, box["player"], Decimal(box["total_return"]))
        if self.rng.random() < MISREADS:
            [round["dealer"]["cards"][0]] = self.deal(1)  # What the camera shows it to have been.
            settlement = self.correct(round, settlement, revision=2)
        return round, settlement

    def rules_in_force(self) -> Json:
        """The round carries its own options, so no later edit of the ruleset can reprice it."""
        house = self.call(f"/v1/rulesets/{self.ruleset}")
        inline = {"extends": "classic", "name": house["name"], **house["options"]}
        return {"ruleset": inline, "ruleset_digest": house["digest"]}

    def play_out(self, round: Json) -> None:
        declined: dict[int, list[Json]] = {}
        while True:
            state = self.debit_stakes(round)
            # Players come first. A box that has declined is asked again only if its choice changes.
            waiting = [
                (box, turn)
                for box, turn in zip(round["boxes"], state["boxes"], strict=True)
                if turn["allowed"] and turn["allowed"] != declined.get(box["box"])
            ]
            if waiting:
                box, turn = waiting[0]
                is_away = self.rng.random() < TIMEOUTS
                if action := on_timeout(turn) if is_away else self.ask_player(box, turn):
                    box["actions"].append(action)
                else:
                    declined[box["box"]] = turn["allowed"]
            elif state["dealer"]["needs"] == "cards":
                round["dealer"]["face_down"] = False
            elif state["dealer"]["needs"] == "draw":
                round["dealer"]["draws"] += self.deal(1)
            elif state["complete"]:
                return
            else:
                raise SystemExit(f"The record has a gap: {state['missing'][0]['detail']}")

    def debit_stakes(self, round: Json) -> Json:
        """Asks where the round stands, and takes from each wallet whatever is newly staked."""
        state = self.call("/v1/rounds/next", round)
        for box, turn in zip(round["boxes"], state["boxes"], strict=True):
            staked = Decimal(turn["staked"])
            key = f"{round['round_id']}/{box['box']}/staked/{staked}"
            self.wallets.move(key, box["player"], self.debited[box["box"]] - staked)
            self.debited[box["box"]] = staked
        return state

    def correct(self, round: Json, paid: Json, revision: int) -> Json:
        """Settles a round again once its record is mended, and moves each change in `net`."""
        try:
            due = self.call("/v1/settlements", round)
        except Violation as violation:
            self.ask_supervisor(round, str(violation))
            due = self.call("/v1/settlements", round)
        for before, after in zip(paid["boxes"], due["boxes"], strict=True):
            key = f"{round['round_id']}/{after['box']}/settlement/{revision}"
            self.wallets.move(key, after["player"], Decimal(after["net"]) - Decimal(before["net"]))
        return due

    def ask_supervisor(self, round: Json, reason: str) -> None:
        """A real table shows the figure under each ruling. This supervisor takes the first."""
        audit = self.call("/v1/audits", round)
        for box, audited in zip(round["boxes"], audit["boxes"], strict=True):
            if audited["rulings"]:
                box |= {"ruling": audited["rulings"][0]["ruling"], "reason": reason}

    def ask_player(self, box: Json, turn: Json) -> Json | None:
        """A real table shows `allowed` as buttons, with one more to decline unless `must_act`."""
        offer = self.rng.choice(turn["allowed"] + ([] if turn["must_act"] else [None]))
        if offer is None:
            return None
        action = {"type": offer["type"]}
        if offer["type"] == "buy_sixth":
            [action["card"]] = self.deal(1)
        elif offer["type"] == "exchange":
            count = self.rng.randint(offer["min_cards"], offer["max_cards"])
            action |= {"discard": self.rng.sample(held_by(box), count), "draw": self.deal(count)}
        elif offer["type"] == "insure":
            # A blind box is told no maximum, and a minimum of zero means any amount.
            wish = offer["max_paid"] or offer["max"] or box["ante"]
            action["amount"] = max(wish, offer["min"], "0.01", key=Decimal)
        return action

    def deal(self, count: int) -> list[str]:
        return [self.deck.pop() for _ in range(count)]

    def call(self, path: str, body: Json | None = None) -> Json:
        request = Request(self.url + path, json.dumps(body).encode() if body else None)
        if key := os.environ.get("API_KEY"):
            request.add_header("Authorization", f"Bearer {key}")
        try:
            with urlopen(request, timeout=10) as response:
                return json.load(response)
        except HTTPError as refusal:
            problem = json.load(refusal)
            if problem["type"].endswith("/rule-violation"):
                raise Violation(problem["errors"][0]["detail"]) from None
            raise SystemExit(f"{path}: {problem['detail']}") from None
        except URLError as error:
            raise SystemExit(f"No answer from {self.url}: {error.reason}") from None


def on_timeout(turn: Json) -> Json | None:
    """This house folds an absent player, unless insurance has committed them to the bet."""
    if not turn["must_act"]:
        return None
    return {"type": "fold" if any(each["type"] == "fold" for each in turn["allowed"]) else "bet"}


def held_by(box: Json) -> list[str]:
    """From the table's own record, since the service never repeats a blind box's cards."""
    held = box["cards"]
    for action in box["actions"]:
        held = [card for card in held if card not in action.get("discard", [])]
        held += action.get("draw", [])
    return held


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays rounds against a running service.")
    parser.add_argument("--url", default="http://localhost:8000")
    parser.add_argument("--ruleset", default="classic")
    parser.add_argument("--blind", type=int, metavar="BOX", help="play this box face down")
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--seed", type=int)
    parser.add_argument("--log", type=argparse.FileType("a"), help="add each round to this file")
    options = parser.parse_args()

    seats = [seat | {"blind": seat["box"] == options.blind} for seat in SEATS]
    table = Table(options.url, options.ruleset, seats, Random(options.seed))
    for number in range(1, options.rounds + 1):
        round, settlement = table.play(f"T1-{number}")
        results = (f"{box['outcome']:>10} {box['net']:>8}" for box in settlement["boxes"])
        print(f"{round['round_id']:8}", *results)
        if options.log:
            print(json.dumps(round), file=options.log)
    for player, balance in table.wallets.balances.items():
        print(f"Wallet {player}: {balance}")


if __name__ == "__main__":
    main()
