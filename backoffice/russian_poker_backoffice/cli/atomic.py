"""Writing a file or a folder so that it is either old or new, wherever the run is stopped.

Each is first written as a hidden draft. `check` is called just before the draft takes its place,
and may raise to prevent that: a run can take minutes, so an earlier check may be out of date.
"""

import atexit
import ctypes
import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

DRAFT_PREFIX = ".russian-poker-"

_HIDDEN_BY_WINDOWS = "desktop.ini", "thumbs.db"
_AT_FDCWD, _RENAME_EXCHANGE = -100, 2  # Linux's own constants.


@contextmanager
def writing_file(path: Path, check: Callable[[Path], None]) -> Iterator[IO[bytes]]:
    """Opens a stream whose bytes take the place of the file all at once, or not at all."""
    if is_stream(path):
        with path.open("wb") as stream:
            yield stream
        return
    target = path.resolve()
    with _draft_in(target.parent) as draft:
        with draft.open("xb") as stream:
            if target.exists():
                shutil.copymode(target, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        check(path)
        draft.replace(target)


def write_folder(
    folder: Path, files: Iterable[tuple[str, Iterable[str]]], check: Callable[[Path], None]
) -> None:
    """Puts these text files in place of the folder's contents, and keeps its hidden files."""
    target = folder.resolve()
    exists = target.exists()
    # Inside the folder, the new files get the permissions that it hands down.
    with _draft_in(target if exists else target.parent) as draft:
        draft.mkdir()
        for name, parts in files:
            with (draft / name).open("w", encoding="utf-8", newline="") as stream:
                stream.writelines(parts)
        check(folder)
        if not exists:
            draft.rename(target)
        elif not _swap_folder(target, draft):
            _swap_files(target, draft)


def contents_of(folder: Path) -> list[Path]:
    """Returns what is in the folder, if there is one, less what is hidden."""
    return [
        path
        for path in (folder.iterdir() if folder.exists() else ())
        if not path.name.startswith(".") and path.name.lower() not in _HIDDEN_BY_WINDOWS
    ]


def remove(path: Path) -> None:
    """Removes a file or a folder, if there is one."""
    if path.is_dir():
        shutil.rmtree(path, ignore_errors=True)
    elif path.exists():
        path.unlink()


def is_stream(path: Path) -> bool:
    return path.is_char_device() or path.is_fifo()


@contextmanager
def _draft_in(folder: Path) -> Iterator[Path]:
    """Gives a new hidden name in the folder, and afterwards removes whatever has that name."""
    draft = folder / f"{DRAFT_PREFIX}{os.urandom(8).hex()}"
    atexit.register(remove, draft)  # In case a signal cuts short the removal below.
    try:
        yield draft
    finally:
        remove(draft)


def _swap_folder(folder: Path, draft: Path) -> bool:
    """Makes the draft the folder in one step, which not even SIGKILL can cut, if that can be done.

    Only Linux has the call, and a mounted folder cannot be moved. Returns whether it was done.
    """
    rename = getattr(ctypes.CDLL(None), "renameat2", None) if sys.platform == "linux" else None
    owners = {(stat.st_uid, stat.st_gid) for stat in (folder.stat(), draft.stat())}
    # The folder must keep its owner, and a shell that is in it would be left in the old one.
    if not rename or len(owners) > 1 or folder.samefile(os.curdir):
        return False
    visible = {path.name for path in contents_of(folder)}
    with _draft_in(folder.parent) as new:
        with suppress(OSError):
            shutil.copymode(folder, draft)
            draft.rename(new)
            shutil.copytree(
                folder,
                new,
                symlinks=True,
                ignore=lambda at, _: visible if at == str(folder) else (),
                copy_function=os.link,
                dirs_exist_ok=True,
            )
            if rename(_AT_FDCWD, bytes(new), _AT_FDCWD, bytes(folder), _RENAME_EXCHANGE) == 0:
                return True
        if new.exists():
            new.rename(draft)
    return False


def _swap_files(folder: Path, draft: Path) -> None:
    """Moves the old files out and the new ones in. A failure or a signal undoes every move."""
    with _draft_in(folder) as old:
        old.mkdir()
        moves = [(path, old / path.name) for path in contents_of(folder)]
        moves += [(path, folder / path.name) for path in contents_of(draft)]
        begun = []
        try:
            for source, target in moves:
                begun.append((source, target))
                source.rename(target)
        except BaseException:
            for source, target in reversed(begun):
                if not source.exists():
                    target.rename(source)
            raise
