"""Small spreadsheets written by hand, and what the installed command makes of them."""

import json

from openpyxl import Workbook

from tests.support.service import EXAMPLES, command

TABLE = ["--set", "ruleset=classic", "--set", "max_payout=none"]
HEADER = "round_id,dealer_cards,box,ante,cards,bet,net"
# Three queens win 60 on an ante of 10, and the fold loses its ante.
WIN = "R1,Ah Kd 9c 5s 3h,1,10,Qs Qh Qc 7c 2d,yes,60"
FOLD = "R1,Ah Kd 9c 5s 3h,2,10,Js 8h 7d 4c 3s,no,-10"
NEXT = WIN.replace("R1", "R2")


class Audit:
    def __init__(self, *arguments):
        result = command("audit", "--format", "jsonl", *arguments, RULESETS=EXAMPLES / "rulesets")
        self.status, self.stderr = result.returncode, result.stderr
        lines = [*map(json.loads, result.stdout.splitlines())]
        self.results = [line["result"] for line in lines if "result" in line]
        self.refused = [line for line in lines if "error" in line]
        self.summary = lines and lines[-1].get("summary")

    @property
    def verdicts(self):
        return [[box["verdict"] for box in result["boxes"]] for result in self.results]

    @property
    def reasons(self):
        return [error["detail"] for each in self.refused for error in each["error"]["errors"]]

    def total(self, name):
        [totals] = self.summary["currencies"]
        return totals[name]


def write_lines(path, *lines, encoding="utf-8", end="\n"):
    path.write_bytes(("\n".join(lines) + end).encode(encoding))
    return path


def write_book(path, hidden=(), **sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row.split(",") if isinstance(row, str) else row)
    book.save(path)
    return path
