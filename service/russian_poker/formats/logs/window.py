"""A bounded view of a stream of text, which knows its line number."""

import codecs
import json
import re
from collections.abc import Callable

from russian_poker.formats.documents.codec import MAX_ROUND_BYTES

# No encoder accepts a lone surrogate, so a bad byte is noticed in the one round that holds it.
codecs.register_error("mark_bad_byte", lambda error: ("\udcff", getattr(error, "end", 0)))

_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_LOOKAHEAD = MAX_ROUND_BYTES + 16  # A whole round, and the token after it.
# Files joined end to end keep their byte order marks.
_SPACE = re.compile(r"[\s\ufeff]+")


def read_head(read: Callable[[int], bytes]) -> bytes:
    """Returns the first bytes, after the run of NULs that log rotation may leave there."""
    while (head := read(MAX_ROUND_BYTES)) and not head.strip(b"\0"):
        pass
    text = head.lstrip(b"\0")
    is_wide = len(head) - len(text) < 4 and b"\0" in text[:4]  # Then the NULs are its own.
    return head if is_wide else text


def encoding_of(head: bytes, named: str | None) -> str:
    """A byte order mark outranks the name, which may be meant for another of the files."""
    return named if named and not head.startswith(_MARKS) else json.detect_encoding(head)


class Window:
    """From `at` on, `text` holds more than any one round, or else all that is left."""

    def __init__(self, read: Callable[[int], bytes], encoding: str | None) -> None:
        head = read_head(read)
        self._read = read
        self._decoder = codecs.getincrementaldecoder(encoding_of(head, encoding))("mark_bad_byte")
        self.text = self._decoder.decode(head)
        self.at = 0
        self.line = 1
        self.ended = not head
        self.take(0)

    def take(self, end: int) -> str:
        taken = self.text[self.at : end]
        self.line += taken.count("\n")
        self.at = end
        while len(self.text) - self.at < _LOOKAHEAD and not self.ended:
            chunk = self._read(MAX_ROUND_BYTES)
            self.ended = not chunk
            self.text = self.text[self.at :] + self._decoder.decode(chunk, final=self.ended)
            self.at = 0
        return taken

    def peek(self) -> str:
        """Passes white space, and gives the next character or "" at the end."""
        self.skip(_SPACE)
        return self.text[self.at : self.at + 1]

    def skip(self, run: re.Pattern[str]) -> None:
        """Passes a run of characters, however long it is."""
        while found := run.match(self.text, self.at):
            self.take(found.end())
