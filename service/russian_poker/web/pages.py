"""The routes that need no key: health, metrics, the contract and the two pages."""

from importlib.resources import files
from pathlib import Path

from flask import Blueprint, Response, send_from_directory
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from russian_poker.statements.html import STYLE_SOURCE
from russian_poker.version import __version__
from russian_poker.web import metrics
from russian_poker.web.api import json_response

_HERE = Path(__file__).parent
# The statement is shown in a frame of the dispute page, and inherits this policy.
_POLICY = (
    f"default-src 'none'; script-src 'self'; style-src 'self' {STYLE_SOURCE}; "
    "img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)

routes = Blueprint(
    "pages",
    __name__,
    static_folder=str(files("flask_swagger_ui") / "dist"),
    static_url_path="/docs/swagger-ui",
)


@routes.get("/healthz")
def health() -> Response:
    return json_response({"status": "ok", "version": __version__})


@routes.get("/metrics")
def scrape() -> Response:
    return Response(metrics.scrape(), content_type=CONTENT_TYPE_PLAIN_0_0_4)


@routes.get("/openapi.yaml")
def contract() -> Response:
    return send_from_directory(_HERE, "openapi.yaml", mimetype="application/yaml")


@routes.get("/", defaults={"page": "dispute.html"})
@routes.get("/docs", defaults={"page": "docs.html"})
def show(page: str) -> Response:
    response = send_from_directory(_HERE / "html", page)
    response.headers["Content-Security-Policy"] = _POLICY
    return response
