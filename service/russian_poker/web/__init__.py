"""The Flask app: routes, pages, limits, metrics and the request log."""

from russian_poker.web.app import create_app

__all__ = ["create_app"]
