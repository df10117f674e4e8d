"""The folder of `--statements`, which holds one audit's statements and is replaced as a whole."""

import ctypes
import os
import shutil
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from russian_poker.doors.cli.outputs import check_writable, draft_in
from russian_poker.doors.cli.statuses import Failure
from russian_poker.papers.reports.handouts import FILE_NAME
from russian_poker.words.message import say
from russian_poker.words.text import printable

_HIDDEN_BY_WINDOWS = "desktop.ini", "thumbs.db"
_AT_FDCWD, _RENAME_EXCHANGE = -100, 2  # Linux's own constants.


def contents_of(folder: Path) -> list[Path]:
    """Returns what is in the folder, if there is one, less what is hidden."""
    return [
        path
        for path in (folder.iterdir() if folder.exists() else ())
        if not path.name.startswith(".") and path.name.lower() not in _HIDDEN_BY_WINDOWS
    ]


def check_folder(folder: Path, *, replace: bool) -> None:
    """Stops the command unless the folder is new or empty, or may lose its statements."""
    name, contents = printable(str(folder)), contents_of(folder)
    check_writable(folder if folder.exists() else folder.resolve().parent, name)
    if other := min((path.name for path in contents if not _is_statement(path)), default=None):
        raise Failure(
            say(
                "{path} holds {name}, and --replace removes only statements. Name a new folder.",
                path=name,
                name=printable(other),
            )
        )
    if contents and not replace:
        raise Failure(say("{path} is not empty. Name a new folder, or add --replace.", path=name))


def fill_folder(folder: Path, files: Iterable[tuple[str, bytes]], *, replace: bool) -> None:
    """Puts these files in place of the folder's statements, once all of them are written."""
    target = folder.resolve()
    exists = target.exists()
    # Inside the folder, the new files get the permissions that it hands down.
    with draft_in(target if exists else target.parent) as draft:
        draft.mkdir()
        for name, content in files:
            (draft / name).write_bytes(content)
        check_folder(folder, replace=replace)  # Again, since an audit can take minutes.
        if exists:
            _replace(target, draft)
        else:
            draft.rename(target)


def _is_statement(path: Path) -> bool:
    return bool(FILE_NAME.fullmatch(path.name)) and path.is_file() and not path.is_symlink()


def _replace(folder: Path, draft: Path) -> None:
    """Swaps the whole folder, or its files where it cannot be moved, as a mounted one cannot."""
    owners = {(stat.st_uid, stat.st_gid) for stat in (folder.stat(), draft.stat())}
    if len(owners) == 1 and not folder.samefile(os.curdir):  # A shell would be left in the old one.
        with suppress(OSError):
            _swap_folder(folder, draft)
            return
    with draft_in(folder) as old:
        old.mkdir()
        leaving = [(path, old / path.name) for path in contents_of(folder)]
        _rename_all(leaving + [(path, folder / path.name) for path in contents_of(draft)])


def _swap_folder(folder: Path, draft: Path) -> None:
    """Makes the draft the folder, with the old one's hidden files and permissions."""
    statements = {path.name for path in contents_of(folder)}
    shutil.copymode(folder, draft)
    with draft_in(folder.parent) as new, draft_in(folder.parent) as old:
        draft.rename(new)
        try:
            shutil.copytree(
                folder,
                new,
                symlinks=True,
                ignore=lambda at, _: statements if at == str(folder) else (),
                copy_function=os.link,
                dirs_exist_ok=True,
            )
            if not _exchange(new, folder):
                _rename_all([(folder, old), (new, folder)])
        except OSError:
            new.rename(draft)
            raise


def _exchange(one: Path, other: Path) -> bool:
    """Swaps two names in one step, which not even SIGKILL can cut. Returns whether it could."""
    rename = getattr(ctypes.CDLL(None), "renameat2", None) if sys.platform == "linux" else None
    if rename is None:
        return False
    return not rename(_AT_FDCWD, bytes(one), _AT_FDCWD, bytes(other), _RENAME_EXCHANGE)


def _rename_all(renames: Iterable[tuple[Path, Path]]) -> None:
    """Makes every rename or, after a failure or a signal, none."""
    begun = []
    try:
        for source, target in renames:
            begun.append((source, target))
            source.rename(target)
    except BaseException:
        for source, target in reversed(begun):
            if not source.exists():
                target.rename(source)
        raise
