"""`desk`: serves the pages on this computer alone, and opens them in its browser."""

import logging
import secrets
import socket
import webbrowser
from contextlib import closing
from pathlib import Path
from typing import Any

import click
from waitress.server import create_server

from russian_poker.cli.console import Failure, fail_in, write_error, write_output
from russian_poker.cli.options import lang_option
from russian_poker.i18n.formatter import ENGLISH, LANGUAGES, Formatter
from russian_poker.i18n.message import Message, say
from russian_poker_backoffice.cli.pool import exit_on_signals
from russian_poker_backoffice.desk.app import HOST, create_app
from russian_poker_backoffice.desk.folder import Folder
from russian_poker_backoffice.desk.jobs import Job

_DEFAULT_FOLDER = "russian-poker-desk"
# Uploads wait in memory, since the server would meet a full disk by hanging up with no word.
_SERVER: dict[str, Any] = {"threads": 8, "inbuf_overflow": 2**28, "outbuf_overflow": 2**28}


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), required=False)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="[default: a free one]"
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@lang_option(default=None)
def desk(folder: Path | None, port: int, no_browser: bool, lang: str | None) -> None:
    """Audit exports in the browser.

    Profiles, rulesets and audits are kept as plain files in FOLDER, which is
    russian-poker-desk in your home folder unless it is given. The pages are in
    the browser's language unless --lang is given.
    """
    fail_in(lang or ENGLISH)
    kept = Folder(folder or Path.home() / _DEFAULT_FOLDER)

    def announce(address: str, note: Message) -> None:
        write_output(f"{address}\n")
        for each in [lang] if lang else LANGUAGES:
            write_error(f"{Formatter.of(each)(note.with_values(folder=str(kept.path)))}\n")
        if not no_browser:
            webbrowser.open(address)

    with kept.locked() as is_ours:
        if not is_ours:
            announce(kept.read_address(), say("A desk is already open on {folder}."))
            return
        listener, secret = _listen(port), secrets.token_urlsafe(24)
        address = f"http://{HOST}:{listener.getsockname()[1]}/{secret}/"
        kept.write_address(address)
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # Waiting is no fault.
        exit_on_signals()
        app = create_app(kept, secret, lang)
        with closing(create_server(app, sockets=[listener], **_SERVER)) as server:
            try:
                note = say("The desk keeps its files in {folder}. Close this window to stop it.")
                announce(address, note)
                server.run()
            finally:
                Job.stop_all()


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError:
        raise Failure(say("Port {port} cannot be used. Name another.", port=str(port))) from None
