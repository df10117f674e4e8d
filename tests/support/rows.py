"""Rounds as a casino would export them: a row for each box."""

import csv
from decimal import Decimal

from openpyxl import Workbook

AMOUNTS = [
    *("min_ante", "max_ante", "min_bonus", "max_bonus", "max_payout", "ante", "bonus"),
    *("dealer_bonus", "bet", "insurance", "net", "total_return", "payout"),
]


def rows_of(rounds):
    """A dict for each box. A round must name its ruleset, since a cell cannot hold one."""
    for round in rounds:
        dealer = {f"dealer_{key}": cards for key, cards in round.get("dealer", {}).items()}
        shared = {
            **{key: round[key] for key in ("round_id", "ruleset", "currency") if key in round},
            **round.get("labels", {}),
            **round["table"],
            **dealer,
            **({"round_ruling": round["ruling"]} if "ruling" in round else {}),
        }
        for box in round["boxes"]:
            own = {key: box[key] for key in box if key not in ("actions", "recorded")}
            row = shared | own | _actions(box.get("actions", [])) | box.get("recorded", {})
            yield {name: _cell(value) for name, value in row.items()}


def columns_of(rows):
    return [*{name: None for row in rows for name in row}]


def write_csv(path, rows, columns=None, encoding="utf-8", **dialect):
    """With `columns` given, `rows` is read only once, and so may be of any length."""
    rows = rows if columns else [*rows]
    with path.open("w", encoding=encoding, newline="") as stream:
        writer = csv.DictWriter(stream, columns or columns_of(rows), **dialect)
        writer.writeheader()
        writer.writerows(rows)
    return path


def write_xlsx(path, rows):
    """Amounts become numbers, as they do in Excel."""
    rows = [*rows]
    columns = columns_of(rows)
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("Rounds")
    sheet.append(columns)
    for row in rows:
        sheet.append([_number(name, row.get(name)) for name in columns])
    workbook.save(path)
    return path


def _actions(actions):
    cells, exchanges = {"bet": "no"}, 0
    for action in actions:
        match action["type"]:
            case "buy_sixth":
                cells["sixth_card"] = action["card"]
            case "exchange":
                exchanges += 1
                suffix = f"_{exchanges}" if exchanges > 1 else ""
                cells |= {f"{key}{suffix}": action[key] for key in ("discard", "draw")}
            case "bet":
                cells["bet"] = action.get("amount", "yes")
            case "insure":
                cells["insurance"] = action["amount"]
            case "buy_game":
                cells["buy_game"] = "yes"
    return cells


def _cell(value):
    return " ".join(value) if isinstance(value, list) else str(value)


def _number(name, text):
    return Decimal(text) if name in AMOUNTS and text and text[-1].isdigit() else text
