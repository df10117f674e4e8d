"""Discrepancies as CSV rows, one for each mispaid or irregular box."""

import re
from collections.abc import Iterator

from russian_poker.audit.verdicts import BoxVerdict
from russian_poker.game.money import Money, format_money
from russian_poker.results import Audited
from russian_poker.text import printable

COLUMNS = (
    *("file", "line", "round_id", "group", "labels", "box", "player", "verdict", "currency"),
    *("measure", "recorded", "expected", "difference", "stakes_checked", "causes", "detail"),
    "round_digest",
)


def discrepancy_rows(
    file: str, line: int, answer: Audited, label: str | None
) -> Iterator[list[str]]:
    round = answer.round
    for audited in answer.audit.boxes:
        box = audited.box
        if audited.verdict is BoxVerdict.IRREGULAR:
            findings = answer.audit.review.faults
            reasons: list[tuple[str, str]] = [
                (each.code, each.detail) for each in findings if box.number in each.touches
            ]
        elif audited.difference:
            reasons = [*audited.causes]
        else:
            continue
        yield [
            _text(file),
            str(line),
            _text(round.round_id),
            _text(round.labels.get(label) if label else None),
            _text(" ".join(f"{name}={value}" for name, value in round.labels.items())),
            str(box.number),
            _text(box.player),
            audited.verdict,
            _text(round.currency),
            box.recorded.measure if box.recorded else "",
            *map(
                _figure,
                [
                    box.recorded.amount if box.recorded else None,
                    audited.expected,
                    audited.difference,
                ],
            ),
            str(audited.stakes_checked).lower(),
            " ".join(dict.fromkeys(code for code, _ in reasons)),
            _text(" ".join(detail for _, detail in reasons)),
            answer.digest,
        ]


def _figure(amount: Money | None) -> str:
    return "" if amount is None else format_money(amount)


_FORMULA = re.compile(r'(?:^|(?<=;))(?=[ "]*[-=+@\uff0d\uff1d\uff0b\uff20])')


def _text(text: str | None) -> str:
    """An apostrophe stops a formula. In some locales a semicolon starts a cell too."""
    return _FORMULA.sub("'", printable(text or ""))
