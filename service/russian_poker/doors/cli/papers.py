"""The files that an audit is asked to write, and whether it may write them."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

from russian_poker.doors.cli.folders import check_folder, contents_of, fill_folder
from russian_poker.doors.cli.outputs import check_file, complain, holds_anything, is_stream, writing
from russian_poker.doors.cli.statuses import Failure
from russian_poker.papers.reports.handouts import Handouts
from russian_poker.papers.reports.log import LogReport
from russian_poker.papers.reports.sheets import sheets_of
from russian_poker.papers.reports.spreadsheet import write_csv
from russian_poker.papers.voices import TextVoice
from russian_poker.words.message import Message, say, say_count
from russian_poker.words.text import printable


class Papers(NamedTuple):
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
            from russian_poker.papers.reports.html import report_html

            with writing(self.html, replace=self.replace) as stream:
                stream.write(report_html(report, lang).encode())
        if self.xlsx and _may_write(self.xlsx, report):
            from russian_poker.papers.reports.workbook import write_workbook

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
    complain(f"{TextVoice.of(report.profile.lang)(message)}\n")
