"""The audit of a whole log, for people to read."""

import re
from codecs import BOM_UTF8

_OPENING = re.compile(
    rb"file,line,round_id,group,labels,box,player,verdict,"
    rb'|<!doctype html>\r?\n<html lang="[\w-]+" class="russian-poker-report">'
)


def is_report(first_bytes: bytes) -> bool:
    """Whether a file is an earlier CSV or HTML report, which a new one may replace."""
    return bool(_OPENING.match(first_bytes.removeprefix(BOM_UTF8)))
