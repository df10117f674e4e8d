"""gunicorn's master process: it builds the app, and forks the workers."""

import logging
import os
import signal

from flask.logging import default_handler
from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter
from gunicorn.glogging import Logger

from russian_poker.batches.answering import collect_garbage_rarely
from russian_poker.server.worker import STOP_SIGNALS, Worker
from russian_poker.settings import SettingError, Settings, read_clients, read_rulebook
from russian_poker.web.app import App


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

    def run(self) -> None:
        _Arbiter(self).run()

    def reload_files(self, log: Logger) -> None:
        """Reads the rulesets and the clients again, for the workers that start from now on.

        They are read apart, so that a bad ruleset cannot keep a withdrawn key in use.
        """
        settings, metrics = self._app.settings, self._app.metrics
        metrics.failed_reloads.clear()
        try:
            settings = settings._replace(rulebook=read_rulebook(os.environ))
            log.info("Reloaded the rulesets: %s.", ", ".join(settings.rulebook))
        except SettingError as error:
            log.error("Kept the old rulesets. %s", error)
            metrics.failed_reloads.add("rulesets")
        # Old rulesets may lack a name that the new clients list. It is then unknown to them.
        current = None if metrics.failed_reloads else settings.rulebook
        try:
            settings = settings._replace(clients=read_clients(os.environ, current))
        except SettingError as error:
            log.error("Kept the old API keys. %s", error)
            metrics.failed_reloads.add("api_keys")
        self._app = App(settings, metrics)


class _Arbiter(Arbiter):  # type: ignore[misc]
    """Reloads at once. gunicorn's own waits for the old workers, and heeds no signal meanwhile."""

    def wait_for_signals(self, timeout: float = 1) -> list[int]:
        """Returns the signals that have arrived, each kind once."""
        return [*dict.fromkeys(super().wait_for_signals(timeout))]

    def handle_hup(self) -> None:
        """Starts new workers. The main loop then finds too many, and stops the oldest."""
        self.app.reload_files(self.log)
        for _ in range(self.num_workers):
            self.spawn_worker()

    def spawn_worker(self) -> None:
        """Forks with the stop signals blocked, since a worker has no handlers at first."""
        signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
        super().spawn_worker()
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
