"""The routes that need no key: health, metrics, the contract, its problems and the two pages."""

from functools import cache
from importlib.resources import files
from pathlib import Path

from flask import Flask, Response, request, send_from_directory
from markupsafe import Markup
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from russian_poker.documents.problems import KINDS, NOT_FOUND, Problem
from russian_poker.i18n.formatter import ENGLISH, LANGUAGES, Formatter
from russian_poker.i18n.message import Listed, Message, Quoted, say, say_as
from russian_poker.rendering.html import jinja_environment
from russian_poker.rules_sheet.html import SHEET_STYLE_SOURCE
from russian_poker.statements.html import STYLE_SOURCE
from russian_poker.version import __version__, build_digest
from russian_poker.web.request_log import record_of
from russian_poker.web.responses import (
    HTML,
    LANGUAGE_TAGS,
    TEXT,
    json_response,
    localized_response,
    requested_language,
)

_HERE = Path(__file__).parent
# The dispute page shows a statement or a rules sheet within itself, so this allows their styles.
_POLICY = (
    "default-src 'none'; script-src 'self'; "
    f"style-src 'self' {STYLE_SOURCE} {SHEET_STYLE_SOURCE}; "
    "img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)
_OWN_NAME = say_as("this language's name for itself", "English")
_TRANSLATABLE = Markup('<span data-as="{context}" data-say="{english}">{words}</span>')


def add_routes(app: Flask) -> None:
    swagger_ui = str(files("flask_swagger_ui") / "dist")
    status = {"status": "ok", "version": __version__, "build": build_digest()}
    dispute_pages = {lang: _dispute_html(lang) for lang in LANGUAGES}

    @app.get("/healthz")
    def health() -> Response:
        return json_response(status, ENGLISH)

    @app.get("/metrics")
    def scrape() -> Response:
        metrics = record_of(request.environ).metrics
        text = metrics.scrape(multiprocess=request.is_multiprocess)
        return Response(text, content_type=CONTENT_TYPE_PLAIN_0_0_4)

    @app.get("/openapi.yaml")
    def contract() -> Response:
        return send_from_directory(_HERE, "openapi.yaml", mimetype="application/yaml")

    @app.get("/problems/<name>")
    def problem_type(name: str) -> Response:
        lang = requested_language(request)
        formatter = Formatter.of(lang)
        for kind in KINDS:
            if kind.name == name:
                text = f"{kind.status} {formatter(kind.title)}\n{formatter(kind.meaning)}\n"
                return localized_response(text, TEXT, lang)
        known = Listed([kind.name for kind in KINDS])
        detail = say("There is no problem {name}. Known: {known}.", name=Quoted(name), known=known)
        raise Problem(NOT_FOUND, detail)

    @app.get("/")
    def dispute_page() -> Response:
        lang = requested_language(request)
        return _with_policy(localized_response(dispute_pages[lang], HTML, lang))

    @app.get("/docs")
    def docs_page() -> Response:
        return _with_policy(send_from_directory(_HERE / "templates", "docs.html"))

    @app.get("/docs/")
    def to_docs_page() -> Response:
        # Relative, as the page's own links are, so that both work under an ingress's prefix.
        return Response(status=308, headers={"Location": "../docs"}, content_type=TEXT)

    @app.get("/docs/swagger-ui/<path:filename>")
    def swagger_ui_file(filename: str) -> Response:
        return send_from_directory(swagger_ui, filename)


def _with_policy(page: Response) -> Response:
    page.headers["Content-Security-Policy"] = _POLICY
    return page


@cache  # A reload builds the app anew, and must be quick.
def _dispute_html(lang: str) -> str:
    """Returns the dispute page in one language."""
    formatter = Formatter.of(lang)

    def translatable(context: str, english: str) -> Markup:
        """Returns the words with their English, so that the page can switch its language."""
        words = formatter(Message(english, {}, context=context))
        return _TRANSLATABLE.format(context=context, english=english, words=words)

    template = jinja_environment(__package__, lang).get_template("dispute.html")
    return template.render(
        languages={tag: Formatter.of(each)(_OWN_NAME) for each, tag in LANGUAGE_TAGS.items()},
        say=lambda english: translatable("", english),
        say_as=translatable,
    )
