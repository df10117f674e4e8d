"""Answers and refusals, in the format that was asked for."""

from collections.abc import Iterable, Sequence
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Response, request

from russian_poker.doors.web.language import language_headers, language_of_refusal
from russian_poker.doors.web.records import RequestRecord, record_of
from russian_poker.doors.web.turns import keep_in_step
from russian_poker.formats.documents.answers import Document, answer_document
from russian_poker.formats.documents.codec import encode_line
from russian_poker.formats.documents.problems import (
    BUSY,
    MALFORMED,
    UNAUTHORIZED,
    UNSUPPORTED_ENCODING,
    Problem,
)
from russian_poker.formats.documents.rulesets import ruleset_document
from russian_poker.formats.results import Answer
from russian_poker.game.faults import EVERY_BOX
from russian_poker.game.ruleset import Ruleset
from russian_poker.papers.rules_sheet.html import SHEET_POLICY, sheet_html
from russian_poker.papers.rules_sheet.text import sheet_text
from russian_poker.papers.statements.html import STATEMENT_POLICY, statement_html
from russian_poker.papers.statements.text import refusal_text, statement_text
from russian_poker.words.message import say
from russian_poker.words.values import Quoted, one_of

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


def worded_response(body: str | bytes, content_type: str, lang: str, status: int = 200) -> Response:
    return _WholeResponse(body, status, language_headers(lang), content_type=content_type)


def json_response(document: Document, lang: str) -> Response:
    return worded_response(encode_line(document), "application/json", lang)


def answer_response(
    answer: Answer, form: str, box: int | None, lang: str, record: RequestRecord
) -> Response:
    record.round_id, record.digest = answer.round.round_id, answer.digest
    keep_in_step()
    if form == "text":
        response = worded_response(statement_text(answer, lang, box=box), TEXT, lang)
    elif form == "html":
        response = worded_response(statement_html(answer, lang, box=box), HTML, lang)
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
        return worded_response(sheet_text(ruleset, lang), TEXT, lang)
    response = worded_response(sheet_html(ruleset, lang), HTML, lang)
    response.headers["Content-Security-Policy"] = SHEET_POLICY
    return response


def refusal_response(problem: Problem) -> Response:
    record_of(request.environ).note(problem)
    status, lang = problem.kind.status, language_of_refusal()
    if _format_asked() == "text":
        response = worded_response(refusal_text(problem, lang), TEXT, lang, status)
    else:
        body = encode_line(problem.document(lang))
        response = worded_response(body, "application/problem+json", lang, status)
    response.headers.update(_HOW_TO_TRY_AGAIN.get(status, {}))
    return response


def _format_asked() -> str:
    usual = "text" if request.path == CHECK else "json"
    return request.args.get("format", usual).strip().lower() if request.query_string else usual
