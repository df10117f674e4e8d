"""What identifies this copy of the service: its version, and the digest of its files."""

from functools import cache
from hashlib import sha256
from pathlib import Path

__version__ = "2.0.0"


@cache  # Files that change later are not the code that this process has loaded.
def build_digest() -> str:
    r"""Returns the SHA-256 of a list of this package's files, each with its own SHA-256.

    In the package's folder, standard tools give the same:

        find -L . -type f ! -path '*/.*' ! -path '*/__pycache__/*' ! -name '*~' -print0 \
          | LC_ALL=C sort -z | xargs -0 sha256sum | sha256sum
    """
    package = Path(__file__).parent
    names = [f"./{path.relative_to(package).as_posix()}" for path in package.rglob("*")]
    listing = "".join(
        f"{sha256((package / name).read_bytes()).hexdigest()}  {name}\n"
        for name in sorted(names)
        if not _is_stray(name) and (package / name).is_file()
    )
    return f"sha256:{sha256(listing.encode()).hexdigest()}"


def _is_stray(name: str) -> bool:
    """Says whether it is a hidden file, Python's cache or an editor's backup."""
    return "/." in name or "/__pycache__/" in name or name.endswith("~")
