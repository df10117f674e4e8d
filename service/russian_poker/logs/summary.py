"""The summary of many rounds, which also shows that an answer is whole."""

from collections import Counter

from russian_poker.audit.summary import Brief, Summary
from russian_poker.audit.verdicts import Verdict
from russian_poker.documents.answers import Document
from russian_poker.documents.codec import encode_line
from russian_poker.game.money import format_money
from russian_poker.results import Operation


class BatchSummary:
    def __init__(self, operation: Operation) -> None:
        self.auditing = operation == "audit"
        self.rounds = 0
        self.errors = 0
        self.audits = Summary()

    def add(self, refused: bool, brief: Brief | None) -> bool:
        """Counts a round. Returns False if it is a repeat of one already audited."""
        self.rounds += 1
        self.errors += refused
        return brief is None or self.audits.add(brief)

    def line(self) -> bytes:
        summary = {"rounds": self.rounds, "errors": self.errors}
        return encode_line({"summary": summary | (self._audited() if self.auditing else {})})

    def _audited(self) -> Document:
        audits = self.audits
        causes: Counter[str] = Counter()
        for (_, cause), tally in audits.by_cause.items():
            causes[cause] += tally.boxes
        return {
            "repeats": audits.repeats,
            **{verdict: audits.verdicts[verdict] for verdict in Verdict},
            "causes": dict(causes.most_common()),
            "stakes_unchecked": audits.stakes_unchecked,
            "currencies": [
                {
                    "currency": currency,
                    "underpaid": format_money(tally.underpaid),
                    "overpaid": format_money(tally.overpaid),
                }
                for currency, tally in audits.by_currency.items()
            ],
        }
