"""The files that an audit is asked to write, and whether it may write them."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

from russian_poker.cli.console import Failure
from russian_poker.i18n.escaping import printable
from russian_poker.i18n.message import Message, say, say_count
from russian_poker.rendering.formatters import TextFormatter
from russian_poker_backoffice.audit.report.csv import write_csv
from russian_poker_backoffice.audit.report.log import LogReport
from russian_poker_backoffice.audit.statements import FILE_NAME, PlayerStatements
from russian_poker_backoffice.cli.atomic import contents_of, is_stream, write_folder, writing_file
from russian_poker_backoffice.cli.progress import Terminal


class OutputFiles(NamedTuple):
    csv: Path | None = None
    html: Path | None = None
    xlsx: Path | None = None
    statements: Path | None = None
    replace: bool = False

    @property
    def paths(self) -> dict[str, Path]:
        """The paths that are asked for, by their options."""
        return {f"--{name}": it for name, it in self._asdict().items() if isinstance(it, Path)}

    def check(self, inputs: Iterable[str]) -> None:
        """Stops the command if one cannot be written, so that a wrong name costs no time."""
        files = [path for path in (self.csv, self.html, self.xlsx) if path and not is_stream(path)]
        _refuse_inputs([*files, *(contents_of(self.statements) if self.statements else ())], inputs)
        for path in files:
            self._check_file(path)
        if self.statements:
            self._check_folder(self.statements)
        named = [(option, path.resolve()) for option, path in self.paths.items()]
        for (one, path), (other, other_path) in permutations(named, 2):
            if path == other_path:
                raise Failure(say("{one} and {other} name the same file.", one=one, other=other))
            if other_path in path.parents:
                inside = say("{one} cannot be in the folder of {other}.", one=one, other=other)
                raise Failure(inside)

    def write(self, report: LogReport, statements: PlayerStatements, terminal: Terminal) -> None:
        """Writes those that were asked for, and only then imports their slow libraries."""
        lang = report.profile.lang

        def note(message: Message) -> None:
            terminal.error(f"{TextFormatter.of(lang)(message)}\n")

        def may_write(path: Path) -> bool:
            if _is_worth_writing(report, path):
                return True
            note(say("{path} was not written, since the audit is not whole.", path=str(path)))
            return False

        if self.csv and may_write(self.csv):
            with writing_file(self.csv, self._check_file) as stream:
                write_csv(stream, report, lang)
        if self.html and may_write(self.html):
            from russian_poker_backoffice.audit.report.html import report_html

            with writing_file(self.html, self._check_file) as stream:
                stream.write(report_html(report, lang).encode())
        if self.xlsx and may_write(self.xlsx):
            from russian_poker_backoffice.audit.report.xlsx import sheets_of, write_workbook

            with writing_file(self.xlsx, self._check_file) as stream:
                write_workbook(stream, sheets_of(report), lang)
        if self.statements and may_write(self.statements):
            self._write_statements(self.statements, report, statements, note)

    def _write_statements(
        self,
        folder: Path,
        report: LogReport,
        statements: PlayerStatements,
        note: Callable[[Message], None],
    ) -> None:
        if report.holds_back_statements:
            raise Failure(
                say(
                    "{path} was not written, since the audit's set-up looks wrong, "
                    "and the statements could claim debts that no one owes.",
                    path=printable(str(folder)),
                )
            )
        from russian_poker_backoffice.audit.letters import letter_files

        write_folder(folder, letter_files(report, statements), self._check_folder)
        written = say_count(
            "{path} holds {count} letter.",
            "{path} holds {count} letters.",
            len(contents_of(folder)),
            path=str(folder),
        )
        note(written)
        if withheld := statements.count_of(report.in_conflict):
            in_conflict = say_count(
                "{count} statement was not written, since its round is in conflict.",
                "{count} statements were not written, since their rounds are in conflict.",
                withheld,
            )
            note(in_conflict)

    def _check_file(self, path: Path) -> None:
        """Stops the command unless the file is new or empty, or may be replaced."""
        if is_stream(path):
            return
        name = printable(str(path))
        if _holds_anything(path) and not self.replace:
            raise Failure(say("{path} is not empty. Name a new file, or add --replace.", path=name))
        try:
            if path.exists():
                path.open("r+b").close()
        except PermissionError:  # On Windows, last month's report is often still open in Excel.
            raise Failure(
                say("{path} is read-only, or is open in another program.", path=name)
            ) from None
        _check_writable(path.resolve().parent, name)

    def _check_folder(self, folder: Path) -> None:
        """Stops the command unless the folder is new or empty, or may be replaced."""
        name, contents = printable(str(folder)), contents_of(folder)
        _check_writable(folder if folder.exists() else folder.resolve().parent, name)
        if other := min((path.name for path in contents if not _is_statement(path)), default=None):
            raise Failure(
                say(
                    "{path} holds {name}, and --replace removes only statements. "
                    "Name a new folder.",
                    path=name,
                    name=printable(other),
                )
            )
        if contents and not self.replace:
            raise Failure(
                say("{path} is not empty. Name a new folder, or add --replace.", path=name)
            )


def refuse_possible_logs(before_a_log: Iterable[tuple[str, Path]]) -> None:
    """Stops the command if an output may be the first file of a pattern, as in `--csv *.csv`."""
    for option, path in before_a_log:
        if _holds_anything(path):
            raise Failure(
                say(
                    "{path} may be a log, since another follows it, and {option} names a file to "
                    "write. Put the logs first, and then the options.",
                    path=printable(str(path)),
                    option=option,
                )
            )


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
        with suppress(OSError):  # One that is missing is reported when it is opened.
            yield os.fstat(0) if name == "-" else Path(name).stat()


def _is_worth_writing(report: LogReport, path: Path) -> bool:
    """Returns whether the report is whole enough to be written there.

    A mistyped name or option must not cost an earlier report, nor pass for a clean one.
    """
    summary = report.summary
    is_whole = report.whole and 2 * summary.errors <= summary.rounds
    is_taken = contents_of(path) if path.is_dir() else _holds_anything(path)
    return is_whole or bool(summary.rounds and not is_taken)


def _holds_anything(file: Path) -> bool:
    return file.stat().st_size > 0 if file.is_file() else file.exists() and not is_stream(file)


def _check_writable(folder: Path, output_name: str) -> None:
    if not os.access(folder, os.W_OK):
        raise Failure(say("{path} is in a folder that is missing or read-only.", path=output_name))


def _is_statement(path: Path) -> bool:
    return bool(FILE_NAME.fullmatch(path.name)) and path.is_file() and not path.is_symlink()
