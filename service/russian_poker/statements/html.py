"""A statement as one self-contained page that prints on one sheet."""

from base64 import b64encode
from bisect import bisect_left
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from russian_poker.game.cards import Cards
from russian_poker.game.money import format_money
from russian_poker.game.play import Play
from russian_poker.results import Answer
from russian_poker.statements.statement import (
    Statement,
    box_finding,
    line_result,
    signed,
    spoken,
    statement_of,
)
from russian_poker.text import printable
from russian_poker.version import __version__

_STYLE = (files(__package__) / "templates" / "statement.css").read_text(encoding="utf-8")
STYLE_SOURCE = f"'sha256-{b64encode(sha256(_STYLE.encode()).digest()).decode()}'"
STATEMENT_POLICY = (
    f"default-src 'none'; style-src {STYLE_SOURCE}; base-uri 'none'; form-action 'none'"
)


def statement_html(answer: Answer) -> str:
    statement = statement_of(answer)
    return _TEMPLATE.render(statement._asdict(), density=_density(statement))


def _laid_out(play: Play) -> Cards:
    """The best five first, then a sixth card."""
    best = play.hand.cards if play.hand else ()
    return (*best, *(card for card in play.cards if card not in best))


def _density(statement: Statement) -> int:
    """Which of the style sheet's five print sizes is the largest that fits one sheet."""
    return bisect_left((54, 82, 122, 172), _rows(statement))


def _rows(statement: Statement) -> int:
    """Roughly how many rows of a box's width the statement takes."""
    boxes = sum(
        9
        + 3 * len(section.settled.lines if section.settled else ())
        + (3 + 3 * len(section.audited.causes) if section.audited else 0)
        for section in statement.boxes
    )
    facts = sum(len(name + fact) for name, fact in statement.facts) // 40
    return boxes + facts + 4 * len(statement.violations) + 3 * len(statement.players)


_environment = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_environment.filters.update(
    box_finding=box_finding,
    laid_out=_laid_out,
    line_result=line_result,
    money=format_money,
    printable=printable,
    signed=signed,
    spoken=spoken,
)
_TEMPLATE = _environment.get_template(
    "statement.html",
    globals={"style": Markup(_STYLE), "policy": STATEMENT_POLICY, "version": __version__},
)
