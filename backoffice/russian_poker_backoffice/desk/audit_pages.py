"""The pages of an audit, from the upload of its export to the download of its papers."""

from flask import Blueprint

from russian_poker_backoffice.desk.pages import render

blueprint = Blueprint("audits", __name__)


@blueprint.get("/")
def home() -> str:
    return render("base.html")
