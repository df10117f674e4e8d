"""The rulesets that a service knows: the built-in files, then a house's own folder."""

import re
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from russian_poker import game
from russian_poker.documents.codec import decode_toml
from russian_poker.documents.problems import Problem, why_unreadable
from russian_poker.game.ruleset import Rulebook, Rules, Ruleset
from russian_poker.i18n.formatter import Value
from russian_poker.i18n.message import Listed, Message, say
from russian_poker.schemas.ruleset import RulesetSchema

_BUILT_IN = Path(game.__file__).parent / "rulesets"
_NAME = re.compile(r"\w[\w.-]{0,127}")
# Here, and not in their files, so that they are translated.
_DESCRIPTIONS = {
    "alternate": say(
        "Six boxes: the ante is paid on a win without a draw, "
        "and only six cards can earn a second combination. "
        "The house loses at these odds."
    ),
    "classic": say(
        "The rules that most houses follow: the ante is returned on a win, "
        "and any hand can earn a second combination."
    ),
}


class RulebookError(ValueError):
    """A folder or file that cannot be used. The message is one line that names it."""

    def __init__(self, path: Path, detail: Value) -> None:
        super().__init__(path, detail)
        self.message = _prefixed(str(path), detail)

    def __str__(self) -> str:
        return str(self.message)


def load_rulebook(folder: Path | None = None, *, may_be_empty: bool = False) -> Rulebook:
    """Returns the built-in rulesets, and those in the folder if one is given, by name."""
    # The first built-in file has nothing to extend but the defaults.
    defaults = Ruleset("", None, "", Rules())
    built_in = _load(_files_by_name(_BUILT_IN), {"": defaults}, extends="")
    rulebook = {
        name: replace(ruleset, description=_DESCRIPTIONS[name], built_in=True)
        for name, ruleset in built_in.items()
        if name
    }
    files = _files_by_name(folder) if folder else {}
    if folder and not files and not may_be_empty:
        raise RulebookError(folder, say("there is no NAME.toml file in this folder."))
    return _load(files, rulebook)


def _files_by_name(folder: Path) -> dict[str, Path]:
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise RulebookError(folder, why_unreadable(error)) from None
    files: dict[str, Path] = {}
    for path in paths:
        # Editors and Kubernetes keep files of their own beside ours.
        if path.suffix.lower() != ".toml" or path.name.startswith("."):
            continue
        name = path.stem.lower()
        if not _NAME.fullmatch(name):
            raise RulebookError(path, say("name the file with letters, digits, '-', '_' and '.'."))
        if files.setdefault(name, path) != path:
            raise RulebookError(path, say("{file} has the same name.", file=files[name].name))
    return files


def _load(files: dict[str, Path], known: Rulebook, **implied: str) -> dict[str, Ruleset]:
    """Returns the known rulesets with those of the files. `implied` fills keys that they omit."""
    rulebook = dict(known)
    documents = {name: implied | _read(path) for name, path in files.items()}
    for name in _bases_first(documents, files):
        if name in known:
            raise RulebookError(
                files[name], say('"{name}" is the name of a built-in ruleset.', name=name)
            )
        try:
            ruleset = RulesetSchema(rulebook).read_request(documents[name])
        except Problem as problem:
            fault = problem.errors[0]
            raise RulebookError(files[name], _prefixed(fault.pointer[1:], fault.detail)) from None
        if "name" in documents[name] and ruleset.name.lower() != name:
            raise RulebookError(
                files[name], _prefixed("name", say("a ruleset takes the name of its file."))
            )
        rulebook[name] = replace(ruleset, name=name)
    return rulebook


def _read(path: Path) -> dict[str, Any]:
    try:
        return decode_toml(path.read_bytes())
    except OSError as error:
        raise RulebookError(path, why_unreadable(error)) from None
    except Problem as problem:
        raise RulebookError(path, problem.detail) from None


def _bases_first(documents: dict[str, dict[str, Any]], files: dict[str, Path]) -> list[str]:
    """Returns the names in an order that puts each ruleset after the one that it extends."""
    bases = {
        name: {str(document.get("extends")).strip().lower()} & documents.keys() - {name}
        for name, document in documents.items()
    }
    try:
        return [*TopologicalSorter(bases).static_order()]
    except CycleError as error:
        circle = error.args[1]
        detail = say("these files extend each other: {names}.", names=Listed(circle[1:]))
        raise RulebookError(files[circle[0]], _prefixed("extends", detail)) from None


def _prefixed(place: str, detail: Value) -> Message:
    return say("{place}: {detail}", place=place, detail=detail)
