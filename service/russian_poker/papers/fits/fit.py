"""A finished fit, and its JSON."""

from typing import NamedTuple

from russian_poker.engine.fitting.cases import OWN, Cap
from russian_poker.engine.fitting.findings import Change, Findings
from russian_poker.engine.fitting.readings import CAP
from russian_poker.formats.documents.answers import Document
from russian_poker.formats.documents.rulesets import options_document
from russian_poker.formats.rulebook import load_rulebook
from russian_poker.game.money import format_money
from russian_poker.game.ruleset import Ruleset


class Totals(NamedTuple):
    """Of the whole log, audited under the fitted rules."""

    boxes: int
    explained: int
    refused: int  # Rounds.
    was_read: bool  # Every file, to its end.

    @property
    def is_whole(self) -> bool:
        return self.was_read and not self.refused


class Fit(NamedTuple):
    named: Ruleset  # The one that the search started from.
    findings: Findings
    totals: Totals

    def ruleset(self) -> Document:
        """It extends a built-in ruleset, so that it loads alone, or in place of the log's own."""
        built_in = load_rulebook()
        base = built_in.get(self.named.name, built_in["classic"])
        usual, options = options_document(base.rules), options_document(self.findings.house.rules)
        changed = {option: value for option, value in options.items() if value != usual[option]}
        return {"extends": base.name, **changed}


def fit_document(fit: Fit) -> Document:
    findings, totals = fit.findings, fit.totals
    return {
        "ruleset": fit.ruleset(),
        "max_payout": plain_cap(findings.house.cap),
        "boxes": totals.boxes,
        "explained": totals.explained,
        "complete": totals.is_whole,
        "rounds_searched": findings.searched,
        "changes": [*map(_change, findings.changes)],
        "held_back": [_change(each) | {"reason": each.doubt} for each in findings.held_back],
        "undecided": [setting.name for setting in findings.undecided],
    }


def plain_cap(cap: Cap) -> str | None:
    return None if cap == OWN else "none" if cap is None else format_money(cap)


def _change(change: Change) -> Document:
    is_cap = change.setting.option == CAP
    return {
        "setting": change.setting.name,
        "from": plain_cap(change.old) if is_cap else change.old,
        "to": plain_cap(change.new) if is_cap else change.new,
        "boxes": change.boxes,
        "rounds": change.rounds,
        "rounds_spoiled": change.spoiled,
        "example": change.example,
    }
