"""The Flask app. Any WSGI server can run it as `russian_poker.web:create_app()`.

`app` puts it together. A route is a function in `api` (under /v1) or in `pages` (the rest), and
has an entry in openapi.yaml.
"""

from russian_poker.web.app import create_app

__all__ = ["create_app"]
