"""Puts the routes together, guards them, and turns every failure into a problem."""

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from russian_poker.documents import problems
from russian_poker.documents.codec import encode_line
from russian_poker.documents.problems import Problem
from russian_poker.settings import Settings
from russian_poker.statements.text import refusal_text
from russian_poker.web import api, pages
from russian_poker.web.keys import KeyRing
from russian_poker.web.visit import Observed, visit_of


def create_app(settings: Settings) -> Observed:
    app = Flask(__name__)
    app.url_map.merge_slashes = False  # It would answer with a redirect in HTML.
    app.register_blueprint(api.routes(settings), url_prefix="/v1")
    app.register_blueprint(pages.routes)
    app.register_error_handler(Problem, _refuse)
    app.register_error_handler(HTTPException, _refuse_http)
    keys = KeyRing(settings.api_keys)

    @app.before_request
    def admit() -> None:
        environ, rule = request.environ, request.url_rule
        if rule:
            visit_of(environ).route = rule.rule
        if settings.api_keys and request.path.startswith("/v1/"):
            keys.check(environ.get("HTTP_AUTHORIZATION", ""))

    return Observed(app)


def _refuse(problem: Problem) -> Response:
    visit_of(request.environ).note_problem(problem)
    status = problem.kind.status
    if api.format_asked() == "text":
        response = Response(refusal_text(problem), status, content_type=api.TEXT)
    else:
        body = encode_line(problem.document())
        response = Response(body, status, content_type="application/problem+json")
    if problem.kind is problems.UNAUTHORIZED:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _refuse_http(error: HTTPException) -> Response:
    if isinstance(error, NotFound):
        return _refuse(Problem(problems.NOT_FOUND, "There is no such route. /docs lists them."))
    if isinstance(error, MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or ()))
        response = _refuse(Problem(problems.METHOD_NOT_ALLOWED, f"This route takes {allowed}."))
        response.headers["Allow"] = allowed
        return response
    if error.code == problems.INTERNAL.status:  # Flask has logged the exception behind it.
        return _refuse(Problem(problems.INTERNAL, "Nothing was settled. Please report this."))
    return _refuse(Problem(problems.MALFORMED, f"{error.name}."))
