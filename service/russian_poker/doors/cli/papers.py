"""The files that an audit is asked to write."""

from itertools import permutations
from pathlib import Path
from typing import NamedTuple

from russian_poker.doors.cli.folders import check_folder, fill_folder
from russian_poker.doors.cli.outputs import check_replaceable, complain, replacing
from russian_poker.doors.cli.statuses import Failure
from russian_poker.papers.reports.handouts import Handout, as_files
from russian_poker.papers.reports.log import LogReport
from russian_poker.papers.reports.sheets import sheets_of
from russian_poker.papers.reports.shelf import Shelf
from russian_poker.papers.reports.spreadsheet import write_csv
from russian_poker.papers.voices import TextVoice
from russian_poker.words.message import say, say_count


class Papers(NamedTuple):
    csv: Path | None = None
    html: Path | None = None
    xlsx: Path | None = None
    statements: Path | None = None

    def check(self) -> None:
        """Before the audit, so that a wrong name costs no time."""
        for path in filter(None, [self.csv, self.html, self.xlsx]):
            check_replaceable(path)
        if self.statements:
            check_folder(self.statements)
        named = [(f"--{name}", path.resolve()) for name, path in self._asdict().items() if path]
        for (one, path), (other, other_path) in permutations(named, 2):
            if path == other_path:
                raise Failure(say("{one} and {other} name the same file.", one=one, other=other))
            if path.parent == other_path:
                inside = say("{one} cannot be in the folder of {other}.", one=one, other=other)
                raise Failure(inside)

    def write(self, report: LogReport, handouts: Shelf[Handout]) -> None:
        """Jinja and XlsxWriter are slow to import, so only a run that needs one does."""
        lang = report.profile.lang
        if self.csv and _may_write(self.csv, report):
            with replacing(self.csv) as stream:
                write_csv(stream, report, lang)
        if self.html and _may_write(self.html, report):
            from russian_poker.papers.reports.html import report_html

            with replacing(self.html) as stream:
                stream.write(report_html(report, lang).encode())
        if self.xlsx and _may_write(self.xlsx, report):
            from russian_poker.papers.reports.workbook import write_workbook

            with replacing(self.xlsx) as stream:
                write_workbook(stream, sheets_of(report), lang)
        if self.statements and _may_write(self.statements, report):
            fill_folder(self.statements, as_files(handouts))
            written = say_count(
                "{path} holds {count} statement.",
                "{path} holds {count} statements.",
                len(handouts),
                path=str(self.statements),
            )
            complain(f"{TextVoice.of(lang)(written)}\n")


def _may_write(path: Path, report: LogReport) -> bool:
    """A mistyped name or option must not cost an earlier report, nor pass for a clean one."""
    summary = report.summary
    is_whole = report.whole and not summary.errors == summary.rounds > 0
    if is_whole or (summary.rounds and not (path.is_file() or any(path.glob("*")))):
        return True
    kept = say("{path} was not written, since the audit is not whole.", path=str(path))
    complain(f"{TextVoice.of(report.profile.lang)(kept)}\n")
    return False
