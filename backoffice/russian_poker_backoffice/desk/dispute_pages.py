"""The service's own app and its dispute page, with the folder's rulesets."""

import re
from wsgiref.util import shift_path_info

from flask import Blueprint, current_app, redirect, request, url_for
from werkzeug import Response

from russian_poker.game.ruleset import Rulebook
from russian_poker.settings import read_settings
from russian_poker.web.app import App
from russian_poker_backoffice.desk.pages import current_folder, current_language, render

blueprint = Blueprint("dispute", __name__)

_GAME_NAME = re.compile(r'<p class="game">.*?</p>')  # Above the page's title.


@blueprint.get("/disputes")
def open_page() -> Response:
    return redirect(url_for(".service", lang=current_language()))


@blueprint.route("/service/", methods=["GET", "POST"])
@blueprint.route("/service/<path:path>", methods=["GET", "POST"])
def service(path: str = "") -> Response:
    environ = {**request.environ}
    shift_path_info(environ)
    response = Response.from_app(_app_with(current_folder().rulebook()), environ)
    if not path:  # The page knows nothing of the desk, so it is given the way back.
        response.data = _GAME_NAME.sub(render("way_back.html"), response.get_data(as_text=True))
    return response


def _app_with(rulebook: Rulebook) -> App:
    """Returns the service, which is built anew only when the rules have changed."""
    app: App | None = current_app.extensions.get("service")
    if app is None or app.settings.rulebook != rulebook:
        # No setting of the environment's is taken: the desk's guard stands in for API keys.
        app = App(read_settings({})._replace(rulebook=rulebook), quiet=True)
        current_app.extensions["service"] = app
    return app
