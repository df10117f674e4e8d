"""gunicorn's master process: it builds the app, and forks the workers."""

import logging
import os
from typing import Any

from flask.logging import default_handler
from gunicorn.app.base import BaseApplication

from russian_poker.doors.garbage import collect_garbage_rarely
from russian_poker.doors.server.worker import Worker
from russian_poker.doors.settings import SettingError, Settings, read_api_keys, read_rulebook
from russian_poker.doors.web.app import App


class Master(BaseApplication):  # type: ignore[misc]
    def __init__(self, settings: Settings) -> None:
        # This dates a batch's tracebacks as Flask's own are. It also keeps the handler to the end:
        # one that is freed as a gevent worker exits prints a traceback.
        logging.getLogger("russian_poker").addHandler(default_handler)
        self._app = App(settings)
        super().__init__()

    def load_config(self) -> None:
        settings = self._app.settings
        options = {
            "bind": settings.bind,
            "workers": settings.workers,
            "worker_class": Worker,
            "keepalive": settings.idle_timeout,
            "on_reload": self._read_files_again,
            "sendfile": False,  # It would overtake the head that a `Connection` holds back.
            "proc_name": "russian-poker",
            "control_socket_disable": True,  # It would write under $HOME.
            # No header may move our routes or change the scheme, whoever sends it. So there is
            # nothing to trust a proxy with, and no need to parse each request's address.
            "forwarder_headers": "",
            "secure_scheme_headers": {},
            "forwarded_allow_ips": "*",
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> App:
        collect_garbage_rarely()
        return self._app

    def _read_files_again(self, arbiter: Any) -> None:
        """On SIGHUP, before the new workers start. A bad ruleset must not keep a withdrawn key."""
        settings = self._app.settings
        try:
            settings = settings._replace(rulebook=read_rulebook(os.environ))
            arbiter.log.info("Reloaded the rulesets: %s.", ", ".join(settings.rulebook))
        except SettingError as error:
            arbiter.log.error("Kept the old rulesets. %s", error)
        try:
            settings = settings._replace(api_keys=read_api_keys(os.environ))
        except SettingError as error:
            arbiter.log.error("Kept the old API keys. %s", error)
        self._app = App(settings, self._app.metrics)
