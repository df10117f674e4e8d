"""Lays out a rules sheet as one self-contained page, for a phone or a printer."""

from functools import cache

from jinja2 import Template

from russian_poker.game.cards import CardList
from russian_poker.game.ruleset import Ruleset
from russian_poker.i18n.formatter import ENGLISH
from russian_poker.rendering.html import csp_for, csp_source_of, jinja_environment, read_style_sheet
from russian_poker.rules_sheet.sections import OddsTable
from russian_poker.rules_sheet.sheet import (
    EXAMPLES_TERMS,
    EXAMPLES_TITLE,
    NET,
    sheet_of,
)

_STYLE = read_style_sheet(__package__, "sheet.css")
SHEET_STYLE_SOURCE = csp_source_of(_STYLE)
SHEET_POLICY = csp_for(_STYLE)


def sheet_html(ruleset: Ruleset, lang: str = ENGLISH) -> str:
    return _template(lang).render(sheet_of(ruleset)._asdict())


@cache
def _template(lang: str) -> Template:
    environment = jinja_environment(__package__, lang)
    environment.filters.update(faces=CardList)
    environment.tests.update(table=lambda part: isinstance(part, OddsTable))
    constants = {
        "examples_title": EXAMPLES_TITLE,
        "examples_terms": EXAMPLES_TERMS,
        "net": NET,
        "policy": SHEET_POLICY,
        "style": _STYLE,
    }
    return environment.get_template("sheet.html", globals=constants)
