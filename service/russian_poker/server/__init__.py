"""Runs the service on gunicorn."""

import gc
import os
import shutil
import tempfile
from typing import Any

from gunicorn.app.base import BaseApplication

from russian_poker.settings import Settings


def serve(settings: Settings) -> None:
    master = os.getpid()
    # Each worker keeps its counters in a file here. prometheus-client reads the variable when
    # it is first imported, which is why the app is not imported until `load`.
    counters = tempfile.mkdtemp(prefix="russian-poker-")
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = counters
    try:
        _Gunicorn(settings).run()
    finally:
        if os.getpid() == master:  # Workers are forked inside `run`, and leave through here too.
            shutil.rmtree(counters, ignore_errors=True)


class _Gunicorn(BaseApplication):  # type: ignore[misc]
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        super().__init__()

    def load_config(self) -> None:
        options = {
            "bind": self.settings.bind,
            "workers": self.settings.workers,
            "worker_class": "russian_poker.server.worker.Worker",
            "keepalive": self.settings.read_timeout,  # Also the limit on sending the headers.
            "proc_name": "russian-poker",
            "control_socket_disable": True,  # It would write under $HOME.
            "forwarder_headers": "",  # A caller's SCRIPT_NAME header must not move our routes.
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        from russian_poker.web.app import create_app

        app = create_app(self.settings)
        gc.freeze()  # What is loaded by now lives for good, so collections can pass it by.
        return app
