"""Answers and refusals, in the format that was asked for."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Response, request
from werkzeug.http import parse_accept_header

from russian_poker.documents.answers import Answer, Document, answer_document, ruleset_document
from russian_poker.documents.codec import encode_line
from russian_poker.documents.problems import (
    BUSY,
    MALFORMED,
    UNAUTHORIZED,
    UNSUPPORTED_ENCODING,
    Problem,
)
from russian_poker.game.faults import EVERY_BOX
from russian_poker.game.ruleset import Ruleset
from russian_poker.i18n.formatter import ENGLISH, LANGUAGES
from russian_poker.i18n.message import Quoted, one_of, say
from russian_poker.rules_sheet.html import SHEET_POLICY, sheet_html
from russian_poker.rules_sheet.text import sheet_text
from russian_poker.statements.html import STATEMENT_POLICY, statement_html
from russian_poker.statements.text import refusal_text, statement_text
from russian_poker.web.request_log import RequestRecord, record_of
from russian_poker.web.scheduling import keep_in_step

# MERGED language: The language of an answer: `?lang=` decides, then Accept-Language, then Englis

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


# MERGED responses: Answers and refusals, in the format that was asked for.

TEXT = "text/plain; charset=utf-8"
HTML = "text/html; charset=utf-8"
FORMATS = ("json", "text", "html")
CHECK = "/v1/check"  # The route for people, which answers in text unless it is asked otherwise.

_HOW_TO_TRY_AGAIN = {
    UNAUTHORIZED.status: {"WWW-Authenticate": 'Bearer realm="russian-poker"'},
    UNSUPPORTED_ENCODING.status: {"Accept-Encoding": "gzip"},
    BUSY.status: {"Retry-After": "30"},
}


class _WholeResponse(Response):
    """With nothing to redirect, stream or close, it can go out as it is, at a third of the cost."""

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        start_response(self.status, self.headers.to_wsgi_list())
        return [] if environ["REQUEST_METHOD"] == "HEAD" else [*self.iter_encoded()]


def format_among(offered: Sequence[str]) -> str:
    form = _format_asked()
    if form not in offered:
        known, given = one_of(offered), Quoted(form)
        detail = say("?format= takes {known} here, not {given}.", known=known, given=given)
        raise Problem(MALFORMED, detail)
    return form


def box_asked(form: str) -> int | None:
    """Whoever asks for one player's statement must never be given everyone's."""
    if not request.query_string or not (given := request.args.getlist("box")):
        return None
    if form not in ("text", "html"):
        detail = say("?box= is for the statement of one round, with format=text or format=html.")
        raise Problem(MALFORMED, detail)
    if (named := ",".join(given).strip()) not in map(str, EVERY_BOX):
        detail = say(
            "?box= takes one number from 1 to {most}, not {given}.",
            most=EVERY_BOX[-1],
            given=Quoted(named),
        )
        raise Problem(MALFORMED, detail)
    return int(named)


def localized_response(
    body: str | bytes, content_type: str, lang: str, status: int = 200
) -> Response:
    return _WholeResponse(body, status, language_headers(lang), content_type=content_type)


def json_response(document: Document, lang: str) -> Response:
    return localized_response(encode_line(document), "application/json", lang)


def answer_response(
    answer: Answer, form: str, box: int | None, lang: str, record: RequestRecord
) -> Response:
    record.round_id, record.digest = answer.round.round_id, answer.digest
    keep_in_step()
    if form == "text":
        response = localized_response(statement_text(answer, lang, box=box), TEXT, lang)
    elif form == "html":
        response = localized_response(statement_html(answer, lang, box=box), HTML, lang)
        response.headers["Content-Security-Policy"] = STATEMENT_POLICY
    else:
        response = json_response(answer_document(answer, lang), lang)
    keep_in_step()
    record.note(answer)
    return response


def ruleset_response(ruleset: Ruleset, form: str, lang: str) -> Response:
    if form == "json":
        return json_response(ruleset_document(ruleset, lang), lang)
    if form == "text":
        return localized_response(sheet_text(ruleset, lang), TEXT, lang)
    response = localized_response(sheet_html(ruleset, lang), HTML, lang)
    response.headers["Content-Security-Policy"] = SHEET_POLICY
    return response


def refusal_response(problem: Problem) -> Response:
    record_of(request.environ).note(problem)
    status, lang = problem.kind.status, language_of_refusal()
    if _format_asked() == "text":
        response = localized_response(refusal_text(problem, lang), TEXT, lang, status)
    else:
        body = encode_line(problem.document(lang))
        response = localized_response(body, "application/problem+json", lang, status)
    response.headers.update(_HOW_TO_TRY_AGAIN.get(status, {}))
    return response


def _format_asked() -> str:
    usual = "text" if request.path == CHECK else "json"
    return request.args.get("format", usual).strip().lower() if request.query_string else usual
