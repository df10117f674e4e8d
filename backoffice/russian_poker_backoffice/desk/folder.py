"""The desk's folder: plain files, which the commands read as they are."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PureWindowsPath
from unicodedata import normalize

from russian_poker.documents.problems import Problem
from russian_poker.game.ruleset import Rulebook
from russian_poker.rulebook import load_rulebook
from russian_poker_backoffice.cli.atomic import contents_of, writing_file
from russian_poker_backoffice.logs.profile import Profile, profile_toml, read_profile

_UNSAFE = re.compile(r"[^\w.()№ -]+")
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\w|lpt\w) *(\.|$)")  # In any folder of Windows.
_LONGEST_NAME = 48  # Of up to 4 bytes each, and a whole path on Windows may have 260 characters.


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self.profiles = self.path / "profiles"
        self.rulesets = self.path / "rulesets"
        self.audits = self.path / "audits"
        self._address = self.path / ".address"
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        for each in self.profiles, self.rulesets, self.audits:
            each.mkdir(exist_ok=True)

    @contextmanager
    def locked(self) -> Iterator[bool]:
        """Keeps other desks out, and gives False if one was here first.

        SQLite's lock is the same on every system, and ends with its process, however that ends.
        """
        with closing(sqlite3.connect(self.path / ".lock", timeout=2)) as lock:
            try:
                lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise OSError(f"{self.path}: {error}") from None
            yield lock.in_transaction

    def write_address(self, address: str) -> None:
        """Leaves the address for a second desk to open, where only this user can read it."""
        self._address.unlink(missing_ok=True)
        with suppress(OSError):  # Earlier audits can be read even on a full disk.
            self._address.touch(mode=0o600)
            self._address.write_text(address)

    def read_address(self) -> str:
        return self._address.read_text()

    def ruleset_files(self) -> list[Path]:
        return _toml_files(self.rulesets)

    def rulebook(self) -> Rulebook:
        """Returns the built-in rulesets and the house's own. It may raise `RulebookError`."""
        return load_rulebook(self.rulesets, may_be_empty=True)

    def saved_profiles(self) -> dict[str, Profile]:
        """Returns the profiles that can be read, by name."""
        profiles = {}
        for path in _toml_files(self.profiles):
            with path.open("rb") as stream, suppress(Problem):
                profiles[path.stem] = read_profile(stream)
        return profiles

    def keep_profile(self, name: str, profile: Profile) -> None:
        """Saves a profile, unless its file says the same, perhaps with someone's comments."""
        if profile_toml(self.saved_profiles().get(name, Profile())) != profile_toml(profile):
            save(self.profiles / f"{name}.toml", profile_toml(profile))


def save(path: Path, text: str) -> None:
    """Writes a file so that it is either old or new, even on a full disk."""
    with writing_file(path, lambda _: None) as stream:
        stream.write(text.encode())


def safe_name(typed: str) -> str:
    """Returns a file's name that can be no path, option, device or hidden file on any system."""
    name = PureWindowsPath(_UNSAFE.sub("_", normalize("NFC", re.split(r"[/\\]", typed)[-1])))
    name_kept = (name.stem[:_LONGEST_NAME] + name.suffix[:8]).strip(". -")
    return f"_{name_kept}" if not name_kept or _DEVICE.match(name_kept) else name_kept


def _toml_files(folder: Path) -> list[Path]:
    return sorted(path for path in contents_of(folder) if path.suffix.lower() == ".toml")
