"""The audit of a whole log, for people to read."""

from codecs import BOM_UTF8

_OPENINGS = (
    b"file,line,round_id,group,labels,box,player,verdict,",
    b'<!doctype html>\n<html lang="en" class="russian-poker-report">',
)


def is_report(first_bytes: bytes) -> bool:
    """Whether a file is an earlier CSV or HTML report, which a new one may replace."""
    return first_bytes.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n").startswith(_OPENINGS)
