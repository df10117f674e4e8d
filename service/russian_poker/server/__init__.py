"""Runs the app on gunicorn, for `russian-poker serve`."""

import io
import os
import sys
from contextlib import redirect_stderr, suppress

from russian_poker.settings import SettingError, Settings
from russian_poker.web.request_log import write_without_waiting


def serve(settings: Settings) -> None:
    if os.environ.get("GUNICORN_CMD_ARGS", "").strip():
        raise SettingError(
            "GUNICORN_CMD_ARGS does not apply to serve. Unset it or, for options such as TLS, "
            "run: gunicorn --preload 'russian_poker.web:create_app()'"
        )
    # The settings have taken account of this, and an empty one would fail gunicorn's import.
    os.environ.pop("WEB_CONCURRENCY", None)
    from russian_poker.server.master import Master

    with redirect_stderr(_NonBlockingStderr()):
        Master(settings).run()


class _NonBlockingStderr(io.TextIOBase):
    """Standard error that drops what would block, since it is often the request log's own pipe."""

    def write(self, text: str) -> int:
        if sys.__stderr__:
            with suppress(OSError):
                write_without_waiting(sys.__stderr__.fileno(), text.encode(errors="replace"))
        return len(text)
