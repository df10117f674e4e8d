"""The Flask app: routes, pages, limits, metrics and the request log."""
