"""Puts the routes together, guards them, and turns every failure into a problem."""

import os
from collections.abc import Callable
from typing import Any

from flask import Flask, Request, Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound
from werkzeug.routing import MapAdapter

from russian_poker.documents import problems
from russian_poker.documents.problems import Problem
from russian_poker.game.warnings import warnings_of
from russian_poker.i18n.message import say
from russian_poker.settings import Settings, read_settings
from russian_poker.web import api, pages
from russian_poker.web.auth import ApiKeys
from russian_poker.web.metrics import Metrics
from russian_poker.web.request_log import RequestLog, record_of, recorded
from russian_poker.web.responses import refusal_response
from russian_poker.web.scheduling import BatchQueue


def create_app() -> Flask:
    """For any WSGI server, with its settings from the environment."""
    return App(read_settings(os.environ))


class App(Flask):
    def __init__(self, settings: Settings, metrics: Metrics | None = None) -> None:
        """An app that replaces another counts on in its `metrics`."""
        super().__init__(__name__)
        self.settings = settings
        self.batch_queue = BatchQueue(settings.batch_wait)
        self._keys = ApiKeys(settings.api_keys)
        for name, ruleset in settings.rulebook.items():  # A reload builds a new app.
            for code, detail in warnings_of(ruleset.rules):
                self.logger.warning("Ruleset %s: %s [%s]", name, detail, code)

        # Either would answer with a redirect in HTML.
        self.url_map.merge_slashes = self.url_map.redirect_defaults = False
        api.add_routes(self, settings, self.batch_queue)
        pages.add_routes(self)
        self.before_request(self._admit)
        self.register_error_handler(Problem, refusal_response)
        self.register_error_handler(HTTPException, _refuse_http)

        self.metrics = metrics or Metrics(self._methods_by_route())
        self.request_log = RequestLog(self.metrics.count_lost_line)
        self.wsgi_app = recorded(self.wsgi_app, self.metrics, self.request_log)  # type: ignore[assignment, method-assign]

    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        """No route depends on the host, which Flask would check, split and encode each time."""
        if request is None:
            return super().create_url_adapter(None)
        path, method = request.path, request.method
        return self.url_map.bind("", request.root_path, path_info=path, default_method=method)

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """Nothing here is a coroutine, so no function need be inspected for each request."""
        return func

    def _methods_by_route(self) -> dict[str, str]:
        rules = self.url_map.iter_rules()
        return {rule.rule: "POST" if "POST" in (rule.methods or ()) else "GET" for rule in rules}

    def _admit(self) -> None:
        environ, rule = request.environ, request.url_rule
        if rule:
            record_of(environ).route = rule.rule
        if self.settings.api_keys and request.path.startswith("/v1/"):
            self._keys.check(environ.get("HTTP_AUTHORIZATION", ""))


def _refuse_http(error: HTTPException) -> Response:
    if isinstance(error, NotFound):
        problem = Problem(problems.NOT_FOUND, say("There is no such route. /docs lists them."))
    elif isinstance(error, MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or ()))
        detail = say("This route takes {methods}.", methods=allowed)
        response = refusal_response(Problem(problems.METHOD_NOT_ALLOWED, detail))
        response.headers["Allow"] = allowed
        return response
    elif error.code == problems.INTERNAL.status:  # Flask has logged the exception behind it.
        problem = Problem(problems.INTERNAL, problems.INTERNAL.meaning)
    else:
        detail = say("HTTP does not allow this request ({reason}).", reason=error.name)
        problem = Problem(problems.MALFORMED, detail)
    return refusal_response(problem)
