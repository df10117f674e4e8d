"""A sheet as one self-contained page, for a phone or a printer."""

from functools import cache

from jinja2 import Template

from russian_poker.game.cards import Shown
from russian_poker.game.ruleset import Ruleset
from russian_poker.papers.rules_sheet.section import OddsTable
from russian_poker.papers.rules_sheet.sheet import EXAMPLES_TERMS, EXAMPLES_TITLE, NET, sheet_of
from russian_poker.papers.templating import policy_for, source_of, style_of, templates_of
from russian_poker.words.languages import ENGLISH

_STYLE = style_of(__package__, "sheet.css")
SHEET_STYLE_SOURCE = source_of(_STYLE)
SHEET_POLICY = policy_for(_STYLE)


def sheet_html(ruleset: Ruleset, lang: str = ENGLISH) -> str:
    return _template(lang).render(sheet_of(ruleset)._asdict())


@cache
def _template(lang: str) -> Template:
    environment = templates_of(__package__, lang)
    environment.filters.update(faces=Shown)
    environment.tests.update(table=lambda part: isinstance(part, OddsTable))
    constants = {
        "examples_title": EXAMPLES_TITLE,
        "examples_terms": EXAMPLES_TERMS,
        "net": NET,
        "policy": SHEET_POLICY,
        "style": _STYLE,
    }
    return environment.get_template("sheet.html", globals=constants)
