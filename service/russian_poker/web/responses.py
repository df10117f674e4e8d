"""The format, language and box that a request asks for, and the responses that give them."""

from collections.abc import Sequence
from functools import lru_cache

from flask import Request, Response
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
from russian_poker.i18n.message import Listed, Quoted, one_of, say
from russian_poker.rules_sheet.html import SHEET_POLICY, sheet_html
from russian_poker.rules_sheet.text import sheet_text
from russian_poker.statements.html import STATEMENT_POLICY, statement_html
from russian_poker.statements.text import refusal_text, statement_text
from russian_poker.web.request_log import RequestRecord, record_of
from russian_poker.web.scheduling import keep_in_step

# HTTP and HTML write a catalogue's pt_BR as pt-BR.
LANGUAGE_TAGS = {lang: lang.replace("_", "-") for lang in LANGUAGES}
_BY_TAG = {tag.lower(): lang for lang, tag in LANGUAGE_TAGS.items()}

TEXT = "text/plain; charset=utf-8"
HTML = "text/html; charset=utf-8"
_FOR_PEOPLE = ("text", "html")
FORMATS = ("json", *_FOR_PEOPLE)
# The route for people, which answers in text unless it is asked otherwise.
CHECK_ROUTE = "/v1/check"

_REFUSAL_HEADERS = {
    UNAUTHORIZED.status: {"WWW-Authenticate": 'Bearer realm="russian-poker"'},
    UNSUPPORTED_ENCODING.status: {"Accept-Encoding": "gzip"},
    BUSY.status: {"Retry-After": "30"},
}


def requested_format(request: Request, offered: Sequence[str], *parameters: str) -> str:
    """Returns `?format=` or the route's default, and refuses one that is not offered.

    With a format for people, it also refuses any query parameter but `format`, `lang` and
    `parameters`, since passing over ?Box=1 would hand one player everyone's statement.
    """
    form = _named_or_default_format(request)
    if form not in offered:
        known, given = one_of(offered), Quoted(form)
        detail = say("?format= takes {known} here, not {given}.", known=known, given=given)
        raise Problem(MALFORMED, detail)
    if form in _FOR_PEOPLE:
        _refuse_other_parameters(request, ["format", "lang", *parameters])
    return form


def requested_language(request: Request) -> str:
    """Returns the language of `?lang=`, or else of Accept-Language, or else English."""
    lang = _named_or_accepted_language(request)
    if lang is None:
        known, given = one_of([*LANGUAGE_TAGS.values()]), Quoted(request.args["lang"])
        raise Problem(
            MALFORMED, say("?lang= takes {known}, not {given}.", known=known, given=given)
        )
    return lang


def requested_box(request: Request, form: str) -> int | None:
    """Returns `?box=`. One that cannot apply is refused, lest a player be given everyone's."""
    if not request.query_string or not (given := request.args.getlist("box")):
        return None
    if form not in _FOR_PEOPLE:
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


def language_headers(lang: str) -> list[tuple[str, str]]:
    return [("Content-Language", LANGUAGE_TAGS[lang]), ("Vary", "Accept-Language")]


def localized_response(
    body: str | bytes, content_type: str, lang: str, status: int = 200
) -> Response:
    # A body in memory needs no wrapper to encode it or close it.
    headers = language_headers(lang)
    return Response(body, status, headers, content_type=content_type, direct_passthrough=True)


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
    record.add_answers(answer)
    return response


def ruleset_response(ruleset: Ruleset, form: str, lang: str) -> Response:
    if form == "json":
        return json_response(ruleset_document(ruleset, lang), lang)
    if form == "text":
        return localized_response(sheet_text(ruleset, lang), TEXT, lang)
    response = localized_response(sheet_html(ruleset, lang), HTML, lang)
    response.headers["Content-Security-Policy"] = SHEET_POLICY
    return response


def refusal_response(request: Request, problem: Problem) -> Response:
    record_of(request.environ).add_answers(problem)
    status, lang = problem.kind.status, _refusal_language(request)
    if _named_or_default_format(request) == "text":
        response = localized_response(refusal_text(problem, lang), TEXT, lang, status)
    else:
        body = encode_line(problem.document(lang))
        response = localized_response(body, "application/problem+json", lang, status)
    response.headers.update(_REFUSAL_HEADERS.get(status, {}))
    return response


def _refuse_other_parameters(request: Request, known: Sequence[str]) -> None:
    for name in request.args:
        if name not in known:
            detail = say(
                "Unknown query parameter {name}. Known: {known}.",
                name=Quoted(name),
                known=Listed(known),
            )
            raise Problem(MALFORMED, detail)


def _named_or_default_format(request: Request) -> str:
    usual = "text" if request.path == CHECK_ROUTE else "json"
    return request.args.get("format", usual).strip().lower() if request.query_string else usual


def _refusal_language(request: Request) -> str:
    """Returns the language of a refusal, which may be of `?lang=` itself."""
    return _named_or_accepted_language(request) or _accepted_language(request)


def _named_or_accepted_language(request: Request) -> str | None:
    named = request.args.get("lang") if request.query_string else None
    return _accepted_language(request) if named is None else _BY_TAG.get(named.strip().lower())


def _accepted_language(request: Request) -> str:
    return _best_language(request.environ.get("HTTP_ACCEPT_LANGUAGE", ""))


@lru_cache(maxsize=64)  # A client sends the same header with every request.
def _best_language(header: str) -> str:
    """Returns the language that an Accept-Language header prefers.

    Werkzeug's `best_match` puts an exact match first, and so gives ru for "en-US, ru;q=0.1".
    """
    accepted = sorted(parse_accept_header(header.lower()), key=lambda each: -each[1])
    named = {_BY_TAG.get(tag) for tag, _ in accepted}
    # What "*" stands for, and the last resort: "en;q=0" asks for anything but English.
    other = next((lang for lang in (ENGLISH, *LANGUAGES) if lang not in named), None)
    for tag, quality in accepted:
        lang = other if tag == "*" else _BY_TAG.get(tag) or _BY_TAG.get(tag.partition("-")[0])
        if lang and quality:
            return lang
    return other or ENGLISH
