"""What every page of the desk shares: its folder, its language and its frame."""

from functools import cache

from flask import Blueprint, abort, current_app, redirect, request, url_for
from jinja2 import Environment
from werkzeug import Response

from russian_poker.game.money import Amount
from russian_poker.i18n.formatter import ENGLISH, LANGUAGES, Formatter
from russian_poker.i18n.message import Capitalized, Message, say, say_as
from russian_poker.rendering.formatters import in_currency
from russian_poker.rendering.html import jinja_environment
from russian_poker_backoffice.audit.report.names import day_name
from russian_poker_backoffice.desk.folder import Folder
from russian_poker_backoffice.desk.names import RULESET_NAMES

blueprint = Blueprint("pages", __name__)

# By endpoint. A link is marked as current on every page of its blueprint.
NAVIGATION: dict[str, Message] = {
    "audits.home": say("Audits"),
    "rules.home": say("Rules"),
    "dispute.open_page": say("Disputes"),
}

_OWN_NAME = say_as("this language's name for itself", "English")
_COOKIE = "russian-poker-lang"
_A_YEAR = 365 * 24 * 60 * 60


def current_folder() -> Folder:
    folder: Folder = current_app.config["FOLDER"]
    return folder


def current_language() -> str:
    """Returns the language that was chosen on a page, or by --lang, or else the browser's."""
    if (chosen := request.cookies.get(_COOKIE)) in LANGUAGES:
        return str(chosen)
    return current_app.config["LANG"] or request.accept_languages.best_match(LANGUAGES, ENGLISH)


def render(template: str, **values: object) -> str:
    """Returns a page. Text in a field's value needs `|e`, or it is shown as in a report."""
    return (
        _environment(current_language())
        .get_template(template)
        .render(values, request=request, navigation=NAVIGATION, folder=current_folder())
    )


def paper(response: Response) -> Response:
    """Lets a self-contained page be framed. Its own policy allows its style, and nothing else."""
    response.headers["Content-Security-Policy"] = "script-src 'none'; frame-ancestors 'self'"
    return response


@cache
def _environment(lang: str) -> Environment:
    environment = jinja_environment(__package__, lang)
    languages = {each: Formatter.of(each)(_OWN_NAME) for each in LANGUAGES}
    helpers = url_for, day_name, in_currency, Amount, Capitalized
    environment.globals.update({each.__name__: each for each in helpers}, languages=languages)
    environment.filters["ruleset"] = lambda name: RULESET_NAMES.get(name, name)
    return environment


@blueprint.get("/language/<lang>")
def switch_language(lang: str) -> Response:
    if lang not in LANGUAGES:
        abort(404)
    back = request.referrer or ""
    response = redirect(back if back.startswith(request.url_root) else url_for("audits.home"))
    response.set_cookie(_COOKIE, lang, max_age=_A_YEAR, httponly=True, samesite="Lax")
    return response
