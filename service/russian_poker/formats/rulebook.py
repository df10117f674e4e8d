"""The rulesets that a service knows: the built-in files, then a house's own folder."""

import re
import tomllib
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from russian_poker import game
from russian_poker.formats.documents.problems import Problem
from russian_poker.formats.schemas.ruleset import RulesetSchema
from russian_poker.game.ruleset import Rulebook, Rules, Ruleset

_BUILT_IN = Path(game.__file__).parent / "rulesets"
_NAME = re.compile(r"\w[\w.-]{0,127}")


class RulebookError(ValueError):
    """A folder or file that cannot be used. The message is one line that names it."""


def load_rulebook(folder: Path | None = None) -> Rulebook:
    # The first built-in file has nothing to extend but the defaults.
    defaults = Ruleset("", None, "", Rules())
    rulebook = _load(_files(_BUILT_IN), {"": defaults}, extends="")
    del rulebook[""]
    return _load(_files(folder), rulebook) if folder else rulebook


def _files(folder: Path) -> dict[str, Path]:
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise RulebookError(f"{folder}: {error.strerror}.") from None
    files: dict[str, Path] = {}
    for path in paths:
        # Editors and Kubernetes keep files of their own beside ours.
        if path.suffix.lower() != ".toml" or path.name.startswith("."):
            continue
        name = path.stem.lower()
        if not _NAME.fullmatch(name):
            raise RulebookError(f"{path}: name the file with letters, digits, '-', '_' and '.'.")
        if files.setdefault(name, path) != path:
            raise RulebookError(f"{path}: {files[name].name} has the same name.")
    if not files:
        raise RulebookError(f"{folder}: there is no NAME.toml file in this folder.")
    return files


def _load(files: dict[str, Path], known: Rulebook, **implied: str) -> dict[str, Ruleset]:
    rulebook = dict(known)
    documents = {name: implied | _read(path) for name, path in files.items()}
    for name in _bases_first(documents, files):
        if name in known:
            raise RulebookError(f'{files[name]}: "{name}" is the name of a built-in ruleset.')
        try:
            ruleset = RulesetSchema(rulebook).read_request(documents[name])
        except Problem as problem:
            fault = problem.errors[0]
            raise RulebookError(f"{files[name]}: {fault.pointer[1:]}: {fault.detail}") from None
        if "name" in documents[name] and ruleset.name.lower() != name:
            raise RulebookError(f"{files[name]}: name: a ruleset takes the name of its file.")
        rulebook[name] = replace(ruleset, name=name)
    return rulebook


def _read(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise RulebookError(f"{path}: {error.strerror}.") from None
    except ValueError as error:
        raise RulebookError(f"{path}: this is not TOML in UTF-8: {error}.") from None


def _bases_first(documents: dict[str, dict[str, Any]], files: dict[str, Path]) -> list[str]:
    bases = {
        name: {str(document.get("extends")).strip().lower()} & documents.keys() - {name}
        for name, document in documents.items()
    }
    try:
        return [*TopologicalSorter(bases).static_order()]
    except CycleError as error:
        circle = error.args[1]
        detail = f"these files extend each other: {', '.join(circle[1:])}"
        raise RulebookError(f"{files[circle[0]]}: extends: {detail}.") from None
