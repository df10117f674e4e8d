"""Reads the case files, whose short form tests/cases/README.md explains."""

import yaml

from tests.support.service import ROOT


def load_cases():
    for path in sorted((ROOT / "tests" / "cases").glob("*.yaml")):
        # BaseLoader keeps every value a string, so 19.99 never becomes a float.
        for case in yaml.load(path.read_text(), yaml.CBaseLoader):
            case["name"] = f"{path.stem}: {case['name']}"
            for variant in case.get("gives", []):
                base = case.get("ruleset", {"extends": "classic"})
                ruleset = base | {case["option"]: variant["value"]}
                name = f"{case['name']}, {case['option']} = {variant['value']}"
                yield case | variant | {"name": name, "ruleset": ruleset}
            if "gives" not in case:
                yield case


def round_of(case):
    round = {
        "ruleset": _typed(case.get("ruleset", "classic")),
        "table": {"max_payout": "none"} | case.get("table", {}),
        "boxes": [_box(number, box) for number, box in enumerate(case["boxes"], 1)],
    }
    if "dealer" in case:
        round["dealer"] = {"cards": case["dealer"].split()}
    if "draws" in case:
        round["dealer"]["draws"] = case["draws"].split()
    if "replaced" in case:
        round["dealer"]["replaced"] = case["replaced"]
    return round | {key: case[key] for key in ("ruling", "reason") if key in case}


def _typed(value):
    if isinstance(value, dict):
        return {key: _typed(member) for key, member in value.items()}
    if isinstance(value, list):
        return [*map(_typed, value)]
    return int(value) if str(value).isdigit() else {"true": True, "false": False}.get(value, value)


def _box(number, short):
    box = short | {"box": int(short.get("box", number)), "blind": "blind" in short}
    if "cards" in box:
        box["cards"] = box["cards"].split()
    if "play" in box:
        box["actions"] = [_action(*step.split()) for step in box.pop("play").split(";") if step]
    return box


def _action(kind, *words):
    if kind == "exchange":
        at = words.index("for")
        return {"type": kind, "discard": list(words[:at]), "draw": list(words[at + 1 :])}
    member = "card" if kind == "buy_sixth" else "amount"
    return {"type": kind, **({member: words[0]} if words else {})}
