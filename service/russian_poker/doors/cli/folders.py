"""The folder of `--statements`, which holds one audit's statements and nothing else."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from russian_poker.doors.cli.outputs import draft_name
from russian_poker.doors.cli.statuses import Failure
from russian_poker.papers.reports.handouts import OPENING
from russian_poker.words.message import say
from russian_poker.words.text import printable


def check_folder(folder: Path) -> list[Path]:
    """Gives the earlier statements in it. Left among new ones, they could be paid twice."""
    name = printable(str(folder))
    if not os.access(folder if folder.exists() else folder.resolve().parent, os.W_OK):
        raise Failure(say("{path} is in a folder that is missing or read-only.", path=name))
    earlier = [each for each in folder.glob("*") if not each.name.startswith(".")]
    if not all(map(_is_statement, earlier)):
        raise Failure(
            say(
                "{path} holds something other than earlier statements. Name a new folder.",
                path=name,
            )
        )
    return earlier


def fill_folder(folder: Path, files: Iterable[tuple[str, bytes]]) -> None:
    """The earlier statements go only once every new one is on the disk."""
    folder.mkdir(exist_ok=True)
    draft = folder / draft_name()
    draft.mkdir()
    try:
        for name, content in files:
            (draft / name).write_bytes(content)
        for earlier in check_folder(folder):  # Again, since an audit can take minutes.
            earlier.unlink()
        for new in draft.iterdir():
            new.rename(folder / new.name)
    finally:
        shutil.rmtree(draft)


def _is_statement(path: Path) -> bool:
    if path.is_symlink() or not path.is_file() or not path.name.partition("_")[0].isdigit():
        return False
    with path.open("rb") as file:
        return file.read(len(OPENING)) == OPENING
