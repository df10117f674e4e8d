"""The files that an audit is asked to write, and whether it may write them."""

import ctypes
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

from russian_poker.cli.console import (
    Failure,
    check_file,
    check_writable,
    draft_in,
    holds_anything,
    is_stream,
    write_error,
    writing,
)
from russian_poker.i18n.escaping import printable
from russian_poker.i18n.message import Message, say, say_count
from russian_poker.rendering.formatters import TextFormatter
from russian_poker_backoffice.audit.report.csv import write_csv
from russian_poker_backoffice.audit.report.log import LogReport
from russian_poker_backoffice.audit.report.xlsx import sheets_of
from russian_poker_backoffice.audit.statements import FILE_NAME, Handouts

# MERGED folders: The folder of `--statements`, which holds one audit's statements and is replace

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


# MERGED papers: The files that an audit is asked to write, and whether it may write them.


class OutputFiles(NamedTuple):
    csv: Path | None = None
    html: Path | None = None
    xlsx: Path | None = None
    statements: Path | None = None
    replace: bool = False

    @property
    def paths(self) -> dict[str, Path]:
        """Those that are asked for, by their options."""
        return {f"--{name}": it for name, it in self._asdict().items() if isinstance(it, Path)}

    def check(self, inputs: Iterable[str]) -> None:
        """Stops the command if one cannot be written, so that a wrong name costs no time."""
        files = [path for path in (self.csv, self.html, self.xlsx) if path and not is_stream(path)]
        _refuse_inputs([*files, *(contents_of(self.statements) if self.statements else ())], inputs)
        for path in files:
            check_file(path, replace=self.replace)
        if self.statements:
            check_folder(self.statements, replace=self.replace)
        named = [(option, path.resolve()) for option, path in self.paths.items()]
        for (one, path), (other, other_path) in permutations(named, 2):
            if path == other_path:
                raise Failure(say("{one} and {other} name the same file.", one=one, other=other))
            if other_path in path.parents:
                inside = say("{one} cannot be in the folder of {other}.", one=one, other=other)
                raise Failure(inside)

    def write(self, report: LogReport, handouts: Handouts) -> None:
        """Jinja and XlsxWriter are slow to import, so only a run that needs one does."""
        lang = report.profile.lang
        if self.csv and _may_write(self.csv, report):
            with writing(self.csv, replace=self.replace) as stream:
                write_csv(stream, report, lang)
        if self.html and _may_write(self.html, report):
            from russian_poker_backoffice.audit.report.html import report_html

            with writing(self.html, replace=self.replace) as stream:
                stream.write(report_html(report, lang).encode())
        if self.xlsx and _may_write(self.xlsx, report):
            from russian_poker_backoffice.audit.report.xlsx import write_workbook

            with writing(self.xlsx, replace=self.replace) as stream:
                write_workbook(stream, sheets_of(report), lang)
        if self.statements and _may_write(self.statements, report):
            self._hand_out(self.statements, report, handouts)

    def _hand_out(self, folder: Path, report: LogReport, handouts: Handouts) -> None:
        if report.holds_back_statements:
            raise Failure(
                say(
                    "{path} was not written, since the audit's set-up looks wrong, "
                    "and the statements could claim debts that no one owes.",
                    path=printable(str(folder)),
                )
            )
        fill_folder(folder, handouts.files(report.in_conflict), replace=self.replace)
        written = say_count(
            "{path} holds {count} statement.",
            "{path} holds {count} statements.",
            len(contents_of(folder)),
            path=str(folder),
        )
        _tell(written, report)
        if withheld := handouts.count_of(report.in_conflict):
            in_conflict = say_count(
                "{count} statement was not written, since its round is in conflict.",
                "{count} statements were not written, since their rounds are in conflict.",
                withheld,
            )
            _tell(in_conflict, report)


def _refuse_inputs(outputs: Iterable[Path], inputs: Iterable[str]) -> None:
    """Stops the command if an output is an input, under whatever name."""
    read = [*_stats_of(inputs)]
    for path in filter(Path.exists, outputs):
        stat = path.stat()
        if any(os.path.samestat(stat, each) for each in read):
            raise Failure(
                say(
                    "{path} is an input, which even --replace leaves alone. Name a new file.",
                    path=printable(str(path)),
                )
            )


def _stats_of(inputs: Iterable[str]) -> Iterator[os.stat_result]:
    for name in inputs:
        with suppress(OSError):  # One that is missing is reported when its turn comes.
            yield os.fstat(0) if name == "-" else Path(name).stat()


def _may_write(path: Path, report: LogReport) -> bool:
    """A mistyped name or option must not cost an earlier report, nor pass for a clean one."""
    summary = report.summary
    is_whole = report.whole and 2 * summary.errors <= summary.rounds
    is_taken = contents_of(path) if path.is_dir() else holds_anything(path)
    if is_whole or (summary.rounds and not is_taken):
        return True
    _tell(say("{path} was not written, since the audit is not whole.", path=str(path)), report)
    return False


def _tell(message: Message, report: LogReport) -> None:
    write_error(f"{TextFormatter.of(report.profile.lang)(message)}\n")
