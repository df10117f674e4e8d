"""A statement as one self-contained page, for a phone, a desk or a printer."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources import files

from markupsafe import Markup, escape

from russian_poker.formats.results import Answer
from russian_poker.game.cards import UNSEEN, Card
from russian_poker.papers.statements.cards import CardRow, Mark
from russian_poker.papers.statements.statement import MEASURES, statement_of
from russian_poker.papers.statements.templating import templates_of
from russian_poker.papers.statements.wording import FACES, faces
from russian_poker.version import __version__

_STYLE = (files(__package__) / "templates" / "statement.css").read_text(encoding="utf-8")
STYLE_SOURCE = f"'sha256-{b64encode(sha256(_STYLE.encode()).digest()).decode()}'"
STATEMENT_POLICY = (
    f"default-src 'none'; style-src {STYLE_SOURCE}; base-uri 'none'; form-action 'none'"
)

_AS_TEXT = "\N{VARIATION SELECTOR-15}"  # Without it, a phone draws a suit as an emoji.
_TYPESET = {
    **{suit: suit + _AS_TEXT for suit in "♠♣"},
    **{suit: f'<span class="red">{suit}{_AS_TEXT}</span>' for suit in "♥♦"},
    " to 1": "&nbsp;to&nbsp;1",
}
_SUITS = {"♣": "clubs", "♦": "diamonds", "♥": "hearts", "♠": "spades"}
_COMBINATIONS: dict[Mark | None, list[int]] = {"first": [1], "second": [2], "both": [1, 2]}


def statement_html(answer: Answer) -> str:
    return _TEMPLATE.render(statement_of(answer)._asdict())


def _typeset(sentence: str) -> Markup:
    """Suits in their colours, and odds on one line."""
    html = str(escape(sentence))
    for plain, marked_up in _TYPESET.items():
        html = html.replace(plain, marked_up)
    return Markup(html)


def _pictures(row: CardRow) -> Markup:
    return Markup("".join([_picture(card, row.marks.get(card)) for card in row.cards]))


@cache  # There are 53 faces and a few marks.
def _picture(card: Card, mark: Mark | None) -> str:
    rank, suit = FACES[card][:-1], FACES[card][-1]
    return _CARD.render(
        rank=rank,
        suit=None if card == UNSEEN else suit + _AS_TEXT,
        suit_name=_SUITS.get(suit),
        mark=mark or "",
        combinations=_COMBINATIONS.get(mark, []),
    )


_environment = templates_of(__package__)
_environment.filters.update(faces=faces, pictures=_pictures, typeset=_typeset)
_CARD = _environment.get_template("card.html")
_TEMPLATE = _environment.get_template(
    "statement.html",
    globals={
        "measures": MEASURES,
        "policy": STATEMENT_POLICY,
        "style": Markup(_STYLE),
        "version": __version__,
    },
)
