"""The folder of `--statements`, which holds one audit's statements and nothing else."""

import os
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

from russian_poker.doors.cli.outputs import draft_name
from russian_poker.doors.cli.statuses import Failure
from russian_poker.papers.reports.handouts import OPENING
from russian_poker.words.message import say
from russian_poker.words.text import printable


def check_folder(folder: Path) -> None:
    name = printable(str(folder))
    if not os.access(folder if folder.exists() else folder.resolve().parent, os.W_OK):
        raise Failure(say("{path} is in a folder that is missing or read-only.", path=name))
    if not all(map(_is_statement, _contents(folder))):
        raise Failure(
            say(
                "{path} holds something other than earlier statements. Name a new folder.",
                path=name,
            )
        )


def fill_folder(folder: Path, files: Iterable[tuple[str, bytes]]) -> None:
    """Earlier statements could be paid twice, so they go, once every new one is on the disk."""
    folder.mkdir(exist_ok=True)
    draft = folder / draft_name()
    draft.mkdir()
    try:
        for name, content in files:
            (draft / name).write_bytes(content)
        check_folder(folder)  # Again, since an audit can take minutes.
        for earlier in filter(_is_statement, _contents(folder)):
            earlier.unlink()
        for new in draft.iterdir():
            new.rename(folder / new.name)
    finally:
        shutil.rmtree(draft)


def _contents(folder: Path) -> Iterator[Path]:
    """Less what is hidden, such as our own draft."""
    paths = folder.iterdir() if folder.exists() else ()
    return (path for path in paths if not path.name.startswith("."))


def _is_statement(path: Path) -> bool:
    if path.is_symlink() or not path.is_file() or not path.name.partition("_")[0].isdigit():
        return False
    with path.open("rb") as file:
        return file.read(len(OPENING)) == OPENING
