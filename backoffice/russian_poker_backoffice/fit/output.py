"""A finished fit, as JSON and as a ruleset file with comments."""

from collections.abc import Iterator
from itertools import groupby
from textwrap import wrap
from typing import Any, NamedTuple

from russian_poker.documents.answers import Document, options_document
from russian_poker.game.money import Amount, format_money
from russian_poker.game.ruleset import Ruleset
from russian_poker.i18n.formatter import Value
from russian_poker.i18n.message import Listed, Message, say, say_count, sentences
from russian_poker.rendering.formatters import TextFormatter
from russian_poker.rulebook import load_rulebook
from russian_poker_backoffice.fit.cases import CAP, OWN, Cap
from russian_poker_backoffice.fit.findings import FEWEST_ROUNDS, Change, Findings
from russian_poker_backoffice.fit.sample import MOST_ROUNDS
from russian_poker_backoffice.fit.settings import Setting, TableEntry
from russian_poker_backoffice.toml import toml_value

_WIDTH = 94
_GUESS = say("The log does not decide this.")
_OR_HIGHER = say("Higher odds fit as well.")


class Totals(NamedTuple):
    """The counts of the whole log, audited under the fitted rules."""

    boxes: int
    explained: int
    refused: int  # Rounds.
    was_read: bool  # Every file, to its end.

    @property
    def is_whole(self) -> bool:
        return self.was_read and not self.refused

    @property
    def is_poor(self) -> bool:
        """Whether so many boxes are unexplained that the log was probably misread."""
        return 5 * self.explained < 4 * self.boxes


class Fit(NamedTuple):
    named: Ruleset  # The one that the search started from.
    findings: Findings
    totals: Totals

    def ruleset(self) -> Document:
        """Returns the rules as changes to a built-in ruleset, so that they load on their own."""
        built_in = load_rulebook()
        base = built_in.get(self.named.name, built_in["classic"])
        usual, options = options_document(base.rules), options_document(self.findings.house.rules)
        changed = {option: value for option, value in options.items() if value != usual[option]}
        return {"extends": base.name, **changed}


def fit_document(fit: Fit) -> Document:
    findings, totals = fit.findings, fit.totals
    return {
        "ruleset": fit.ruleset(),
        "max_payout": _cap_text(findings.house.cap),
        "boxes": totals.boxes,
        "explained": totals.explained,
        "complete": totals.is_whole,
        "rounds_searched": findings.searched,
        "changes": [*map(_change_document, findings.changes)],
        "held_back": [
            _change_document(each) | {"reason": each.doubt} for each in findings.held_back
        ],
        "undecided": [setting.name for setting in findings.undecided],
    }


def ruleset_file(fit: Fit, lang: str) -> str:
    file = _RulesetFile(fit, lang)
    parts = [file.opening(), file.cap(), *file.options(), file.held_back(), file.undecided()]
    return "\n\n".join(filter(None, map("\n".join, parts))) + "\n"


class _RulesetFile:
    def __init__(self, fit: Fit, lang: str) -> None:
        self._fit, self._findings, self._formatter = fit, fit.findings, TextFormatter.of(lang)

    def opening(self) -> Iterator[str]:
        boxes, explained, refused, was_read = self._fit.totals
        if not was_read:
            yield from self._comment(say("INCOMPLETE: some of the input could not be read."))
        if refused:
            yield from self._comment(
                say_count(
                    "INCOMPLETE: {count} round was refused, and is not counted here.",
                    "INCOMPLETE: {count} rounds were refused, and are not counted here.",
                    refused,
                )
            )
        yield from self._comment(
            say(
                "The rules that the log's payments follow, starting from {name}.",
                name=self._fit.named.name,
            ),
            *([] if self._findings.changes else [say("No change is called for.")]),
        )
        yield from self._comment(
            say(
                "Boxes checked: {boxes}. Explained: {explained}. Unexplained: {unexplained}.",
                boxes=boxes,
                explained=explained,
                unexplained=boxes - explained,
            )
        )
        if self._fit.totals.is_poor:
            yield from self._comment(
                say(
                    "Over a fifth are unexplained, so do not rely on this file. Check first that "
                    "the columns mean what they are taken for, above all the payment's."
                )
            )
        if self._findings.searched > MOST_ROUNDS:
            yield from self._comment(
                say(
                    "The log is long, so the counts below are of a sample. Its rounds: {rounds}.",
                    rounds=self._findings.searched,
                )
            )
        yield from self._comment(
            say(
                "Nothing has been applied. A table that always underpays fits perfectly, "
                "so check this file against the posted rules before you use it."
            )
        )

    def cap(self) -> Iterator[str]:
        cap = self._findings.house.cap
        if cap == OWN:
            yield from self._comment(
                say("The rounds have different caps. Each kept its own, and none was fitted.")
            )
            return
        yield from self._comment(
            say("No maximum payout shows in the log.")
            if cap is None
            else say("The maximum payout is {cap}.", cap=Amount(cap)),
            *(evidence_for(each) for each in self._findings.changes if each.setting.option == CAP),
        )
        yield from self._comment(
            say("A cap is not part of a ruleset. If the log has none, give audit this option:")
        )
        yield f"#   {_cap_option(cap)}"

    def options(self) -> Iterator[Iterator[str]]:
        """Yields each option's lines. A table has dotted keys, so a line can stand anywhere."""
        ruleset = self._fit.ruleset()
        return (self._option(option, value) for option, value in ruleset.items())

    def _option(self, option: str, value: Any) -> Iterator[str]:
        changes = [each for each in self._findings.changes if each.setting.option == option]
        entries = value if isinstance(value, dict) else {}
        for change in changes:
            if change.setting.key is None:
                yield from self._comment(evidence_for(change))
            elif change.setting.key not in entries:
                yield from self._comment(_with_setting_name(change.setting, evidence_for(change)))
        if not entries:
            yield _line(option, value)
        notes = {each.setting.key: [evidence_for(each)] for each in changes}
        for setting in self._findings.undecided:
            if setting.option == option:
                said = notes.setdefault(setting.key, [])
                said.append(_OR_HIGHER if said else _GUESS)
        for key, odds in entries.items():
            remark = f"  # {self._formatter(sentences(*notes[key]))}" if key in notes else ""
            yield _line(f"{option}.{key}", odds) + remark

    def held_back(self) -> Iterator[str]:
        if self._findings.held_back:
            yield from self._comment(
                say(
                    "These are not in force. Use one only if the posted rules have it, "
                    "and remove any line above that sets the same."
                )
            )
        for change in self._findings.held_back:
            yield "#"
            yield from self._comment(evidence_for(change), why_held_back(change))
            yield f"# {self._as_written(change)}"

    def undecided(self) -> Iterator[str]:
        yield from self._comment(
            say(
                "A log cannot show a rule that never came into play, "
                "nor a limit that no one tried to break."
            ),
            *([say("Here another value fits as well:")] if self._findings.undecided else []),
        )
        for option, settings in groupby(self._findings.undecided, lambda each: each.option):
            keys = [str(each.key) for each in settings if each.key is not None]
            named = say("{field}: {detail}", field=option, detail=Listed(keys)) if keys else option
            yield from self._comment(named, margin="#   ")

    def _as_written(self, change: Change) -> str:
        setting = change.setting
        if setting.option == CAP:
            return _cap_option(change.new)
        if isinstance(setting, TableEntry) and change.new is not None:
            return _line(setting.name, change.new)
        rules = setting.put(self._findings.house, change.new).rules
        return _line(setting.option, options_document(rules)[setting.option])

    def _comment(self, *words: Value, margin: str = "# ") -> list[str]:
        """Returns comment lines. The formatter escapes any line break in a user's text."""
        text = " ".join(map(self._formatter, words))
        lines = wrap(text, _WIDTH, break_long_words=False, break_on_hyphens=False)
        return [margin + line for line in lines]


def _cap_text(cap: Cap) -> str | None:
    return None if cap == OWN else "none" if cap is None else format_money(cap)


def _change_document(change: Change) -> Document:
    is_cap = change.setting.option == CAP
    return {
        "setting": change.setting.name,
        "from": _cap_text(change.old) if is_cap else change.old,
        "to": _cap_text(change.new) if is_cap else change.new,
        "boxes": change.boxes,
        "rounds": change.rounds,
        "rounds_spoiled": change.spoiled,
        "example": change.example,
    }


def evidence_for(change: Change) -> Message:
    explains = say_count(
        "Explains {count} box, as in round {example}.",
        "Explains {count} boxes, as in round {example}.",
        change.boxes,
        example=change.example or "",
    )
    if not change.spoiled:
        return explains
    return sentences(
        explains, say_count("Spoils {count} round.", "Spoils {count} rounds.", change.spoiled)
    )


def why_held_back(change: Change) -> Message:
    if change.doubt == "only_loosens":
        return say("It only makes rounds legal, and under 1% of them: they may be breaches.")
    return say(
        "A change needs {fewest} rounds, or it may be a dealer's slip.", fewest=FEWEST_ROUNDS
    )


def _cap_option(cap: Cap) -> str:
    return f"--set max_payout={_cap_text(cap)}"


def _with_setting_name(setting: Setting, words: Message) -> Message:
    return say("{field}: {detail}", field=setting.name, detail=words)


def _line(dotted_key: str, value: object) -> str:
    return f"{dotted_key} = {toml_value(value)}"
