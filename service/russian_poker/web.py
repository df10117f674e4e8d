"""The service for any WSGI server: `russian_poker.web:create_app()`."""

from russian_poker.doors.web.app import create_app

__all__ = ["create_app"]
