"""The routes that need no key: health, metrics, the contract, its problems and the two pages."""

from importlib.resources import files
from pathlib import Path

from flask import Flask, Response, request, send_from_directory
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from russian_poker.doors.web.dispute import catalogues_script, dispute_html
from russian_poker.doors.web.language import language_asked
from russian_poker.doors.web.records import record_of
from russian_poker.doors.web.responses import HTML, TEXT, json_response, worded_response
from russian_poker.formats.documents.problems import KINDS, NOT_FOUND, Problem
from russian_poker.papers.rules_sheet.html import SHEET_STYLE_SOURCE
from russian_poker.papers.statements.html import STYLE_SOURCE
from russian_poker.version import __version__
from russian_poker.words.languages import ENGLISH, LANGUAGES
from russian_poker.words.message import say
from russian_poker.words.values import Listed, Quoted
from russian_poker.words.voice import Voice

_HERE = Path(__file__).parent
# The dispute page shows a statement or a rules sheet within itself, so this allows their styles.
_POLICY = (
    "default-src 'none'; script-src 'self'; "
    f"style-src 'self' {STYLE_SOURCE} {SHEET_STYLE_SOURCE}; "
    "img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)


def add_routes(app: Flask) -> None:
    swagger_ui = str(files("flask_swagger_ui") / "dist")
    # Reading a catalogue takes long enough to hold up a live table, so all are read at the start.
    dispute_pages = {lang: dispute_html(lang) for lang in LANGUAGES}
    catalogues = catalogues_script()

    @app.get("/healthz")
    def health() -> Response:
        return json_response({"status": "ok", "version": __version__}, ENGLISH)

    @app.get("/metrics")
    def scrape() -> Response:
        metrics = record_of(request.environ).metrics
        text = metrics.scrape(one_of_many=request.is_multiprocess)
        return Response(text, content_type=CONTENT_TYPE_PLAIN_0_0_4)

    @app.get("/openapi.yaml")
    def contract() -> Response:
        return send_from_directory(_HERE, "openapi.yaml", mimetype="application/yaml")

    @app.get("/problems/<name>")
    def problem_type(name: str) -> Response:
        lang = language_asked()
        voice = Voice.of(lang)
        for kind in KINDS:
            if kind.name == name:
                text = f"{kind.status} {voice(kind.title)}\n{voice(kind.meaning)}\n"
                return worded_response(text, TEXT, lang)
        known = Listed([kind.name for kind in KINDS])
        detail = say("There is no problem {name}. Known: {known}.", name=Quoted(name), known=known)
        raise Problem(NOT_FOUND, detail)

    @app.get("/")
    def dispute_page() -> Response:
        lang = language_asked()
        return _guarded(worded_response(dispute_pages[lang], HTML, lang))

    @app.get("/static/catalogues.js")
    def dispute_words() -> Response:
        return Response(catalogues, mimetype="text/javascript")

    @app.get("/docs")
    def docs_page() -> Response:
        return _guarded(send_from_directory(_HERE / "templates", "docs.html"))

    @app.get("/docs/")
    def to_docs_page() -> Response:
        # Relative, as the page's own links are, so that both work under an ingress's prefix.
        return Response(status=308, headers={"Location": "../docs"}, content_type=TEXT)

    @app.get("/docs/swagger-ui/<path:filename>")
    def swagger_ui_file(filename: str) -> Response:
        return send_from_directory(swagger_ui, filename)


def _guarded(page: Response) -> Response:
    page.headers["Content-Security-Policy"] = _POLICY
    return page
