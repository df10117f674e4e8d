"""The app: it has the routes, and answers every failure with a problem."""

import os
from functools import partial
from typing import Any

from flask import Flask, Request, Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from russian_poker.documents import problems
from russian_poker.documents.problems import Problem
from russian_poker.game.warnings import warnings_of
from russian_poker.i18n.message import say
from russian_poker.settings import Settings, read_settings
from russian_poker.web import api, pages
from russian_poker.web.access import Access
from russian_poker.web.metrics import Metrics
from russian_poker.web.request_log import RequestLog, record_of, with_recording
from russian_poker.web.responses import refusal_response
from russian_poker.web.scheduling import BatchQueue


def create_app() -> Flask:
    """Returns the app, with its settings from the environment."""
    return App(read_settings(os.environ))


class App(Flask):
    """The service under one set of settings. A reload makes a new one, with the same `metrics`.

    One that is `quiet` logs no requests and no warnings, and so runs on Windows too.
    """

    def __init__(
        self, settings: Settings, metrics: Metrics | None = None, *, quiet: bool = False
    ) -> None:
        super().__init__(__name__)
        self.settings = settings
        self.batch_queue = BatchQueue(settings.batch_wait)
        for name, ruleset in settings.rulebook.items():
            # Every service would warn of a built-in one that it never uses.
            if not (quiet or ruleset.built_in):
                for code, detail in warnings_of(ruleset):
                    self.logger.warning("Ruleset %s: %s [%s]", name, detail, code)

        # Either would answer with a redirect in HTML.
        self.url_map.merge_slashes = self.url_map.redirect_defaults = False
        self.url_value_preprocessor(partial(_admit, Access(settings)))
        api.add_routes(self, settings, self.batch_queue)
        pages.add_routes(self)
        self.register_error_handler(Problem, partial(refusal_response, request))
        self.register_error_handler(HTTPException, _http_error_response)

        self.metrics = metrics or Metrics(self._methods_by_route())
        self.request_log = RequestLog(self.metrics.count_lost_line)
        log = None if quiet else self.request_log
        self.wsgi_app = with_recording(self.wsgi_app, self.metrics, log)  # type: ignore[assignment, method-assign]

    def _methods_by_route(self) -> dict[str, str]:
        rules = self.url_map.iter_rules()
        return {rule.rule: "POST" if "POST" in (rule.methods or ()) else "GET" for rule in rules}


def _admit(access: Access, _endpoint: str | None, arguments: dict[str, Any] | None) -> None:
    """Records the route. Under /v1, checks the key, and gives the route its request and engine."""
    current: Request = request.environ["werkzeug.request"]  # Flask's proxy costs at every use.
    record = record_of(current.environ)
    if current.url_rule:
        record.route = current.url_rule.rule
    if current.path.startswith("/v1/"):
        client = access.client_of(current)
        record.client = client.name
        if arguments is not None:
            arguments.update(request=current, engine=access.engine_of(client))


def _http_error_response(error: HTTPException) -> Response:
    """Answers one of Flask's own errors with a problem, in place of its HTML."""
    if isinstance(error, NotFound):
        problem = Problem(problems.NOT_FOUND, say("There is no such route. /docs lists them."))
    elif isinstance(error, MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or ()))
        detail = say("This route takes {methods}.", methods=allowed)
        response = refusal_response(request, Problem(problems.METHOD_NOT_ALLOWED, detail))
        response.headers["Allow"] = allowed
        return response
    elif error.code == problems.INTERNAL.status:  # Flask has logged the exception behind it.
        problem = Problem(problems.INTERNAL, problems.INTERNAL.meaning)
    else:
        detail = say("HTTP does not allow this request ({reason}).", reason=error.name)
        problem = Problem(problems.MALFORMED, detail)
    return refusal_response(request, problem)
