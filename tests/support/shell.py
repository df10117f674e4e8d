"""Runs the installed command from a shell, as a script would."""

import signal
import subprocess

from tests.support.service import COMMAND, EXAMPLES, environment

LOG = EXAMPLES / "log.jsonl"


def heed_signals():
    """A test run that was started in the background, or by nohup, inherits some as ignored."""
    for each in signal.SIGHUP, signal.SIGINT, signal.SIGQUIT:
        signal.signal(each, signal.SIG_DFL)


def shell(line, folder, **settings):
    return subprocess.run(
        line.replace("russian-poker", COMMAND).replace("LOG", str(LOG)),
        shell=True,
        cwd=folder,
        env=environment() | settings,
        preexec_fn=heed_signals,
        capture_output=True,
        timeout=60,
    )
