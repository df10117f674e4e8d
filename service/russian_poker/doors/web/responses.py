"""Answers and refusals, in the format that was asked for."""

from collections.abc import Iterable, Sequence
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Response, request

from russian_poker.doors.web.records import RequestRecord, record_of
from russian_poker.formats.documents.answers import Document, answer_document
from russian_poker.formats.documents.codec import encode_line
from russian_poker.formats.documents.problems import (
    BUSY,
    MALFORMED,
    UNAUTHORIZED,
    UNSUPPORTED_ENCODING,
    Problem,
)
from russian_poker.formats.results import Answer
from russian_poker.papers.statements.html import STATEMENT_POLICY, statement_html
from russian_poker.papers.statements.text import refusal_text, statement_text
from russian_poker.words.text import quote

TEXT = "text/plain; charset=utf-8"
FORMATS = ("json", "text", "html")
CHECK = "/v1/check"  # The route for people, which answers in text unless it is asked otherwise.

_HOW_TO_TRY_AGAIN = {
    UNAUTHORIZED: {"WWW-Authenticate": 'Bearer realm="russian-poker"'},
    UNSUPPORTED_ENCODING: {"Accept-Encoding": "gzip"},
    BUSY: {"Retry-After": "30"},
}


class _WholeResponse(Response):
    """With nothing to redirect, stream or close, it can go out as it is, at a third of the cost."""

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        start_response(self.status, self.headers.to_wsgi_list())
        return [] if environ["REQUEST_METHOD"] == "HEAD" else [*self.iter_encoded()]


def format_among(offered: Sequence[str]) -> str:
    form = _format_asked()
    if form not in offered:
        raise Problem(MALFORMED, f"?format= takes {' or '.join(offered)} here, not {quote(form)}.")
    return form


def json_response(document: Document) -> Response:
    return _WholeResponse(encode_line(document), content_type="application/json")


def answer_response(answer: Answer, form: str, record: RequestRecord) -> Response:
    record.round_id, record.digest = answer.round.round_id, answer.digest
    response: Response
    if form == "text":
        response = _WholeResponse(statement_text(answer), content_type=TEXT)
    elif form == "html":
        policy = {"Content-Security-Policy": STATEMENT_POLICY}
        response = _WholeResponse(statement_html(answer), headers=policy, mimetype="text/html")
    else:
        response = json_response(answer_document(answer))
    record.note(answer)
    return response


def refusal_response(problem: Problem) -> Response:
    record_of(request.environ).note(problem)
    status, headers = problem.kind.status, _HOW_TO_TRY_AGAIN.get(problem.kind)
    if _format_asked() == "text":
        return _WholeResponse(refusal_text(problem), status, headers, content_type=TEXT)
    body = encode_line(problem.document())
    return _WholeResponse(body, status, headers, content_type="application/problem+json")


def _format_asked() -> str:
    usual = "text" if request.path == CHECK else "json"
    return request.args.get("format", usual).strip().lower() if request.query_string else usual
