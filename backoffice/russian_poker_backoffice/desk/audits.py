"""An audit: a folder that holds an export, its profile and rules, and then its papers.

It is a draft until a run has written them all, and is never changed after that.
"""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from filecmp import cmp
from itertools import count
from pathlib import Path
from typing import IO, Self

import msgspec
from msgspec import Struct

from russian_poker.cli.console import FAILED, FINDING
from russian_poker_backoffice.audit.report.log import LogReport
from russian_poker_backoffice.cli.atomic import DRAFT_PREFIX, contents_of, remove, writing_file
from russian_poker_backoffice.desk.folder import Folder, safe_name, save
from russian_poker_backoffice.desk.jobs import NOTES, OUTPUT, Job
from russian_poker_backoffice.desk.outcome import Outcome
from russian_poker_backoffice.logs.profile import Profile, profile_toml, read_profile

REPORT, WORKBOOK, LETTERS = "report.html", "workbook.xlsx", "letters"

_PROFILES, _RULESETS, _INPUTS = "profiles", "rulesets", "inputs.json"
_LAST_TRY, _OUTCOME = "last-try.json", "outcome.json"  # One becomes the other to finish an audit.
_PAPERS = REPORT, WORKBOOK, LETTERS
_OURS = {*_PAPERS, _PROFILES, _RULESETS, _INPUTS, _LAST_TRY, _OUTCOME, OUTPUT, NOTES}

_jobs: dict[Path, Job] = {}  # The latest of each audit.


class _Inputs(Struct):
    export: str
    profile: str
    added: datetime


class Audit:
    def __init__(self, folder: Folder, path: Path) -> None:
        self._folder, self.path, self.name = folder, path, path.name
        self._inputs = msgspec.json.decode((path / _INPUTS).read_bytes(), type=_Inputs)
        self.export, self.added = path / safe_name(self._inputs.export), self._inputs.added

    @classmethod
    def all(cls, folder: Folder) -> list[Self]:
        """Returns the folder's audits, the latest first."""
        audits = filter(None, (cls._at(folder, path) for path in contents_of(folder.audits)))
        return sorted(audits, key=lambda audit: audit.added, reverse=True)

    @classmethod
    def named(cls, folder: Folder, name: str) -> Self | None:
        paths = {path.name: path for path in contents_of(folder.audits)}
        return cls._at(folder, paths[name]) if name in paths else None

    @classmethod
    def _at(cls, folder: Folder, path: Path) -> Self | None:
        with suppress(FileNotFoundError, NotADirectoryError, msgspec.DecodeError):
            return cls(folder, path)
        return None

    @classmethod
    def create(cls, folder: Folder, file_name: str, content: IO[bytes]) -> Self:
        """Returns a new draft with this export, and a profile that says nothing yet."""
        name, now = safe_name(file_name), datetime.now()
        name = f"_{name}" if name.lower() in _OURS else name
        inputs = _Inputs(name, cls.new_profile_name(folder, Path(name)), now)
        with _new_folder(folder.audits, f"{now:%Y-%m-%d_%H%M%S}") as path:
            with writing_file(path / name, lambda _: None) as stream:
                shutil.copyfileobj(content, stream)
            (path / _PROFILES).mkdir()
            save(path / _PROFILES / f"{inputs.profile}.toml", "")
            save(path / _INPUTS, msgspec.json.encode(inputs).decode())
        return cls(folder, path)

    @classmethod
    def new_profile_name(cls, folder: Folder, export: Path) -> str:
        taken = [path.stem for path in contents_of(folder.profiles)]
        return _unused(export.stem, taken + [each.profile_name for each in cls.all(folder)])

    def copy(self) -> Self:
        """Returns a new draft with the same export, profile and refusals."""
        with self.export.open("rb") as content:
            draft = self.create(self._folder, self.export.name, content)
        draft.save_profile(self.profile(), self.profile_name)
        save(draft.path / _LAST_TRY, (self.path / _OUTCOME).read_text("utf-8"))
        return draft

    def earlier_audit(self) -> Self | None:
        """Returns the latest finished audit of the very same file, whatever it was called."""
        finished = (each for each in self.all(self._folder) if each.outcome())
        same = (it for it in finished if it.export.exists() and cmp(it.export, self.export, False))
        return next(same, None)

    @property
    def profile_name(self) -> str:
        return self._inputs.profile

    @property
    def profile_path(self) -> Path:
        return self.path / _PROFILES / f"{self.profile_name}.toml"

    def profile(self) -> Profile:
        with self.profile_path.open("rb") as stream:
            return read_profile(stream)

    def save_profile(self, profile: Profile, name: str) -> None:
        """Saves a draft's profile, and forgets the run that was tried with the one before."""
        before, self._inputs.profile = self.profile_path, name
        save(self.profile_path, profile_toml(profile))
        save(self.path / _INPUTS, msgspec.json.encode(self._inputs).decode())
        if not before.samefile(self.profile_path):
            before.unlink()
        remove(self.path / _LAST_TRY)
        _jobs.pop(self.path, None)

    @property
    def job(self) -> Job | None:
        """The latest run, if there has been one since the desk was opened."""
        return _jobs.get(self.path)

    @property
    def is_running(self) -> bool:
        return bool(self.job and self.job.is_running)

    @property
    def is_draft(self) -> bool:
        return not self.is_running and not (self.path / _OUTCOME).exists()

    def outcome(self) -> Outcome | None:
        """Returns what was found, once the audit is finished."""
        return _read_outcome(self.path / _OUTCOME)

    def last_try(self) -> Outcome | None:
        """Returns what was found by a run that left it a draft, or by the audit that it copies."""
        return _read_outcome(self.path / _LAST_TRY)

    def letters(self) -> list[Path]:
        return sorted(contents_of(self.path / LETTERS))

    def run(self) -> None:
        """Starts the command, on a copy of the rules, and keeps the profile for next time."""
        self._remove_papers()
        remove(self.path / _LAST_TRY)
        remove(rulesets := self.path / _RULESETS)
        rulesets.mkdir()
        for file in self._folder.ruleset_files():
            shutil.copyfile(file, rulesets / file.name)
        self._folder.keep_profile(self.profile_name, self.profile())
        profile = f"{_PROFILES}/{self.profile_path.name}"
        arguments = [self.export.name, "--profile", profile, "--rulesets", _RULESETS]
        arguments += ["--html", REPORT, "--xlsx", WORKBOOK, "--statements", LETTERS]
        command = "russian_poker_backoffice.audit.command:audit"
        _jobs[self.path] = Job(command, arguments, self.path, self._end, _write_last_try)

    def discard(self) -> None:
        remove(self.path)
        _jobs.pop(self.path, None)

    def _end(self, job: Job) -> None:
        """Finishes the audit if the run wrote all its papers, and otherwise leaves none."""
        if job.status in (0, FINDING, FAILED) and (outcome := self.last_try()):
            papers = (REPORT, WORKBOOK) if outcome.holds_back_letters else _PAPERS
            if all((self.path / paper).exists() for paper in papers):
                (self.path / _LAST_TRY).rename(self.path / _OUTCOME)
                return
        self._remove_papers()

    def _remove_papers(self) -> None:
        for path in [*(self.path / name for name in _PAPERS), *self.path.glob(f"{DRAFT_PREFIX}*")]:
            remove(path)


def _write_last_try(report: LogReport) -> None:
    save(Path(_LAST_TRY), msgspec.json.encode(Outcome.of(report)).decode())


def _read_outcome(path: Path) -> Outcome | None:
    return msgspec.json.decode(path.read_bytes(), type=Outcome) if path.exists() else None


@contextmanager
def _new_folder(parent: Path, name: str) -> Iterator[Path]:
    """Makes a folder that has a name of its own, and removes it if it cannot be filled."""
    path = parent / _unused(name, [each.name for each in parent.iterdir()])
    path.mkdir()
    try:
        yield path
    except BaseException:
        remove(path)
        raise


def _unused(name: str, taken: list[str]) -> str:
    """Returns the name, with a number if it is taken. Windows takes no notice of case."""
    folded = {each.casefold() for each in taken}
    names = (f"{name}-{number}" if number > 1 else name for number in count(1))
    return next(each for each in names if each.casefold() not in folded)
