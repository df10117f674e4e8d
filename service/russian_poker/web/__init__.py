"""The Flask app. Any WSGI server can run it as `russian_poker.web:create_app()`."""

from russian_poker.web.app import create_app

__all__ = ["create_app"]
