"""A ruleset as the text of a form's controls, and the way from that text to a ruleset's file.

There is a control for each of `fit`'s settings, which follow from the declaration of `Rules`.
"""

import re
import shutil
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from msgspec.structs import replace

from russian_poker.documents.answers import options_document
from russian_poker.documents.codec import decode_toml
from russian_poker.documents.problems import Problem
from russian_poker.game.ruleset import Rules, Ruleset
from russian_poker.i18n.message import Message, Quoted, say
from russian_poker.rulebook import RulebookError, load_rulebook
from russian_poker.schemas.ruleset import RulesetSchema
from russian_poker_backoffice.desk.folder import Folder, safe_name, save
from russian_poker_backoffice.desk.rules_names import CONTRADICTIONS
from russian_poker_backoffice.fit.cases import OWN, House
from russian_poker_backoffice.fit.findings import Change, Findings
from russian_poker_backoffice.fit.settings import (
    Count,
    ListEntry,
    Member,
    Setting,
    TableEntry,
    settings_of,
)
from russian_poker_backoffice.toml import toml_line, toml_table

Typed = Mapping[str, str]  # The text of each control, by its name.

YES = "yes"  # A ticked box.
SETTINGS = settings_of(House(Rules(), OWN))
BY_OPTION = {option: [*each] for option, each in groupby(SETTINGS, lambda each: each.option)}
CONTROLS = ("name", "description", *(each.name for each in SETTINGS))

_NAME = re.compile(r"\w[\w.-]*")
_WHOLE = re.compile(r"[0-9]{1,10}|[0-9]{1,3}(\s[0-9]{3}){1,2}")


def kind_of(setting: Setting) -> str:
    """Returns the kind of control that the template gives an option with this setting."""
    kinds = {Count: "number", Member: "set", TableEntry: "table", ListEntry: "list"}
    return kinds.get(type(setting)) or ("flag" if True in setting.choices else "words")


def typed_of(ruleset: Ruleset) -> Typed:
    """Returns the form as it opens. A built-in ruleset gives only its rules."""
    name, about = ("", "") if ruleset.built_in else (ruleset.name, ruleset.description or "")
    return {"name": name, "description": " ".join(str(about).split())} | _texts(ruleset.rules)


def _texts(rules: Rules) -> dict[str, str]:
    return {setting.name: _text(setting.of(House(rules, OWN))) for setting in SETTINGS}


def _text(value: object) -> str:
    return YES if value is True else "" if value is None or value is False else str(value)


class Draft:
    """A form that was opened on a ruleset, with what has been typed into it.

    `ruleset` is None while `mistakes`, which are by control or by option, has any of the rules'.
    """

    def __init__(self, folder: Folder, opened: Ruleset, typed: Typed) -> None:
        self._folder, self.opened, self.typed = folder, opened, typed
        self._rulebook = folder.rulebook()
        self.name = "-".join(typed["name"].lower().split())
        self.mistakes: dict[str, Message] = {}
        self.ruleset = self._read()

    @property
    def is_changed(self) -> bool:
        return self.typed != typed_of(self.opened)

    def has_entries(self, option: str) -> bool:
        """Says whether a table has anything to show: odds, or a mistake."""
        names = [each.name for each in BY_OPTION[option]]
        return any(self.typed[name] or name in self.mistakes for name in names)

    def name_mistake(self) -> Message | None:
        if not self.name:
            return say("Give these rules a name of your own.")
        if self.name in self._rulebook:
            if self.name == self.opened.name and not self.opened.built_in:
                return None
            return say("Other rules already have the name {name}.", name=Quoted(self.name))
        if not _NAME.fullmatch(self.name) or safe_name(f"{self.name}.toml") != f"{self.name}.toml":
            return say("This cannot be a file's name. Use a short one, of letters and digits.")
        return None

    def save(self) -> None:
        """Writes the file. Raises `RulebookError` if it would spoil a file that extends it."""
        path = self._file_of(self.name) or self._folder.rulesets / f"{self.name}.toml"
        with TemporaryDirectory() as trial:
            self.write_with_others(Path(trial), self.name)
            try:
                load_rulebook(Path(trial))
            except RulebookError as error:
                spoiled, why = error.args
                raise RulebookError(self._folder.rulesets / spoiled.name, why) from None
        if path.exists() and b"#" in path.read_bytes():  # The form cannot keep comments.
            shutil.copyfile(path, f"{path}.bak")
        save(path, self._toml())

    def write_with_others(self, target: Path, name: str) -> None:
        """Fills a folder with the house's rulesets, as they would be with this saved as `name`."""
        for file in self._folder.ruleset_files():
            if file.stem.lower() != name:
                shutil.copyfile(file, target / file.name)
        save(target / f"{name}.toml", self._toml())

    def _file_of(self, name: str) -> Path | None:
        return {file.stem.lower(): file for file in self._folder.ruleset_files()}.get(name)

    def _base(self) -> Ruleset:
        """Returns what the file is to extend, which for a house's own is what it did before."""
        if file := self._file_of(self.opened.name):
            return self._rulebook[str(decode_toml(file.read_bytes())["extends"]).strip().lower()]
        return self.opened

    def _toml(self) -> str:
        assert self.ruleset
        base = self._base()
        usual, options = options_document(base.rules), options_document(self.ruleset.rules)
        about = self.ruleset.description
        lines = [toml_line("extends", base.name), *[toml_line("description", about)] * bool(about)]
        tables = []
        for option, value in options.items():
            if value != usual[option] and isinstance(value, Mapping):
                tables += ["", toml_table(option), *(toml_line(*each) for each in value.items())]
            elif value != usual[option]:
                lines.append(toml_line(option, value))
        return "\n".join([*lines, *tables, ""])

    def _read(self) -> Ruleset | None:
        document = {option: _value(each, self.typed) for option, each in BY_OPTION.items()}
        document["extends"] = self.opened.name
        if self.typed["description"]:
            document["description"] = self.typed["description"]
        try:
            return replace(RulesetSchema(self._rulebook).read_request(document), name=self.name)
        except Problem as problem:
            for fault in problem.errors:
                # A list's controls count from 1.
                name = ".".join(str(at + 1 if isinstance(at, int) else at) for at in fault.path)
                if self.typed.get(name) == "":
                    self.mistakes[name] = say("This cannot be left empty.")
                else:
                    self.mistakes[name] = CONTRADICTIONS.get(fault.detail.english, fault.detail)
        return None


def _value(settings: Sequence[Setting], typed: Typed) -> Any:
    """Returns an option as a file would give it. What is wrong is left for the schema to find."""
    texts = [typed[each.name] for each in settings]
    match kind_of(settings[0]):
        case "flag":
            return texts[0] == YES
        case "set":
            return [each.key for each in settings if typed[each.name] == YES]
        case "table":  # An entry that must be there has no choice of None.
            filled = (each for each in settings if typed[each.name] or None not in each.choices)
            return {str(each.key): _number(typed[each.name]) for each in filled}
        case "list":
            last = max((at for at, text in enumerate(texts) if text), default=0)
            return [*map(_number, texts[: last + 1])]
        case _:
            return _number(texts[0])


def _number(text: str) -> int | str:
    return int("".join(text.split())) if _WHOLE.fullmatch(text) else text


class Offer(NamedTuple):
    """A value that a log suggests in place of the form's."""

    setting: Setting
    text: str
    change: Change | None  # Its evidence, unless the search started with it.
    is_guess: bool


def offers_of(findings: Findings, typed: Typed) -> Iterator[Offer]:
    """Yields where the log and the form differ. What the log leaves open stays as it was typed."""
    start, found = _texts(findings.start.rules), _texts(findings.house.rules)
    changes = {each.setting.name: each for each in (*findings.changes, *findings.held_back)}
    undecided = {each.name for each in findings.undecided}
    for setting in SETTINGS:
        name, change = setting.name, changes.get(setting.name)
        text = _text(change.new) if change else found[name]
        if text != typed[name] and (text != start[name] or name not in undecided):
            yield Offer(setting, text, change, name in undecided)
