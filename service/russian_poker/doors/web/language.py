"""The language of an answer: `?lang=` decides, then Accept-Language, then English."""

from functools import lru_cache

from flask import request
from werkzeug.http import parse_accept_header

from russian_poker.formats.documents.problems import MALFORMED, Problem
from russian_poker.words.languages import ENGLISH, LANGUAGES
from russian_poker.words.message import say
from russian_poker.words.values import Quoted, one_of

# HTTP and HTML write a catalogue's pt_BR as pt-BR.
TAGS = {lang: lang.replace("_", "-") for lang in LANGUAGES}
_BY_TAG = {tag.lower(): lang for lang, tag in TAGS.items()}


def language_asked() -> str:
    lang = _named_or_accepted()
    if lang is None:
        known, given = one_of([*TAGS.values()]), Quoted(request.args["lang"])
        raise Problem(
            MALFORMED, say("?lang= takes {known}, not {given}.", known=known, given=given)
        )
    return lang


def language_of_refusal() -> str:
    """It may be `?lang=` itself that is refused."""
    return _named_or_accepted() or _accepted()


def language_headers(lang: str) -> list[tuple[str, str]]:
    return [("Content-Language", TAGS[lang]), ("Vary", "Accept-Language")]


def _named_or_accepted() -> str | None:
    named = request.args.get("lang") if request.query_string else None
    return _accepted() if named is None else _BY_TAG.get(named.strip().lower())


def _accepted() -> str:
    return _best_of(request.environ.get("HTTP_ACCEPT_LANGUAGE", ""))


@lru_cache(maxsize=64)  # A client sends the same header with every request.
def _best_of(header: str) -> str:
    """Werkzeug's `best_match` puts an exact match first, and so gives ru for "en-US, ru;q=0.1"."""
    for tag, quality in sorted(parse_accept_header(header.lower()), key=lambda each: -each[1]):
        lang = ENGLISH if tag == "*" else _BY_TAG.get(tag) or _BY_TAG.get(tag.partition("-")[0])
        if lang and quality:
            return lang
    return ENGLISH
