"""The desk's Flask app: who may use it, and how it fails."""

import errno
from collections.abc import Iterable
from hmac import compare_digest
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment
from wsgiref.util import shift_path_info

from flask import Flask, Response, request
from werkzeug.exceptions import Forbidden, HTTPException

from russian_poker.i18n.message import Message, say
from russian_poker_backoffice.desk import audit_pages, dispute_pages, pages, rules_pages
from russian_poker_backoffice.desk.folder import Folder

HOST = "127.0.0.1"

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'self'",
    "Referrer-Policy": "same-origin",  # Every address holds the secret.
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def create_app(folder: Folder, secret: str, lang: str | None = None) -> WSGIApplication:
    """Returns the desk, whose every path starts with the secret."""
    app = Flask(__package__)
    # A form has a few fields for each of an export's columns and words.
    app.config.update(FOLDER=folder, LANG=lang, MAX_FORM_PARTS=10_000)
    app.register_blueprint(pages.blueprint)
    app.register_blueprint(audit_pages.blueprint)
    app.register_blueprint(rules_pages.blueprint)
    app.register_blueprint(dispute_pages.blueprint)
    app.register_error_handler(HTTPException, _http_error_page)
    app.register_error_handler(OSError, _file_error_page)
    app.after_request(_with_headers)
    return _guarded(app, secret)


def _guarded(app: WSGIApplication, secret: str) -> WSGIApplication:
    """Refuses all but the desk's own pages, before any of the app has run.

    The secret is in the path, since a browser sends a cookie to every port of a host.
    """

    def guard(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        host = f"{HOST}:{environ['SERVER_PORT']}".removesuffix(":80")
        is_allowed = (
            compare_digest((shift_path_info(environ) or "").encode(), secret.encode())
            and environ.get("HTTP_HOST") == host
            and environ.get("HTTP_ORIGIN", f"http://{host}") == f"http://{host}"
            and environ.get("HTTP_SEC_FETCH_SITE", "none") in ("none", "same-origin")
        )
        return (app if is_allowed else Forbidden())(environ, start_response)

    return guard


def _with_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response


def _http_error_page(error: HTTPException) -> tuple[str, int]:
    if error.code == 500:  # Flask has logged the exception behind it.
        return _error_page(say("This is a fault in russian-poker. Please report it."), 500)
    return _error_page(say("There is no such page."), error.code or 400)


def _file_error_page(error: OSError) -> tuple[str, int]:
    if error.errno in (errno.ENOSPC, errno.EFBIG):
        return _error_page(say("The disk is full. Make some room, and try again."), 507)
    why = say("A file could not be read or written: {reason}", reason=str(error))
    return _error_page(why, 500)


def _error_page(why: Message, status: int) -> tuple[str, int]:
    return pages.render("error.html", why=why, back=request.referrer), status
