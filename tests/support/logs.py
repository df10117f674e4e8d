"""Small logs written by hand, and what the command makes of them."""

import json

import openpyxl

from tests.support.service import command

# Three queens beat the dealer's pair: the bet of 20 wins 3 to 1, so the net due is 60.
QUEENS = {"box": 1, "player": "P-7", "ante": 10, "cards": "Qs Qh Qc 7c 4d"}
QUEENS["actions"] = [{"type": "bet"}]
NO_GAME = {"cards": "Ah Jd 9c 5s 3h"}
# Caribbean Stud, where the only choice is to bet or to fold, and which is quick to solve.
STUD = {
    "extends": "classic",
    "offered_actions": [],
    "ante_on_win": "paid",
    "second_combination": "never",
}


def queens(net, round_id="X1", box=(), **changes):
    return {
        "round_id": round_id,
        "ruleset": "classic",
        "currency": "EUR",
        "labels": {"dealer": "D-1"},
        "table": {"max_payout": 1000},
        "dealer": {"cards": "2c 2d 9h 6s 3c"},
        "boxes": [QUEENS | {"recorded": {"net": net}} | dict(box)],
    } | changes


def run(name, rounds, *options, **settings):
    lines = "".join(f"{json.dumps(round)}\n" for round in rounds)
    return command(name, "-", "--jobs", 1, *options, stdin=lines, **settings)


def summary_in(result):
    return json.loads(result.stdout.splitlines()[-1])["summary"]


def summary_of(rounds, *options, name="audit"):
    return summary_in(run(name, rounds, "--format", "jsonl", *options))


def tables_of(path):
    book = openpyxl.load_workbook(path)
    return {
        sheet.title: [dict(zip(heading, row, strict=True)) for row in rows]
        for sheet in book
        for heading, *rows in [sheet.values]
    }
