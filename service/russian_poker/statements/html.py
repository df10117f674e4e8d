"""A statement as one self-contained page, for a phone, a desk or a printer."""

from collections.abc import Sequence
from functools import cache, partial

from jinja2 import Template
from markupsafe import Markup

from russian_poker.documents.answers import Answer
from russian_poker.game.cards import UNSEEN, Card, CardList, suit_of
from russian_poker.game.names import CATEGORY_NAMES
from russian_poker.i18n.formatter import ENGLISH
from russian_poker.i18n.message import Message, say
from russian_poker.rendering.formatters import AS_TEXT, FACES, HtmlFormatter, TextFormatter
from russian_poker.rendering.html import csp_for, csp_source_of, jinja_environment, read_style_sheet
from russian_poker.rendering.text import width_of
from russian_poker.statements.balances import Balances
from russian_poker.statements.cards import CardRow, Mark
from russian_poker.statements.statement import MEASURES, statement_of

STYLE = read_style_sheet(__package__, "statement.css")
STYLE_SOURCE = csp_source_of(STYLE)
STATEMENT_POLICY = csp_for(STYLE)

_CHARACTERS_IN_A_ROW = 58  # Of the narrowest table of balances that the style sheet allows.
_SUITS = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}
_COMBINATIONS: dict[Mark | None, list[int]] = {"first": [1], "second": [2], "both": [1, 2]}


def statement_html(
    answer: Answer, lang: str = ENGLISH, box: int | None = None, *, from_log: bool = False
) -> str:
    """Returns a statement as a page. `statement_of` explains the options."""
    return _template(lang).render(statements=[statement_of(answer, box, from_log=from_log)])


def statements_html(
    answers: Sequence[Answer],
    lang: str = ENGLISH,
    *,
    from_log: bool = False,
    in_conflict: Sequence[bool] = (),
) -> str:
    """Returns one page on which each statement starts a sheet. The first gives it its title.

    `in_conflict` has a flag for each answer, or is empty if none is in conflict.
    """
    statements = [
        statement_of(answer, from_log=from_log, in_conflict=flag)
        for answer, flag in zip(answers, in_conflict or [False] * len(answers), strict=True)
    ]
    return _template(lang).render(statements=statements)


def statement_article(answer: Answer, lang: str, box: int, *, from_log: bool = False) -> str:
    """Returns a player's statement as a part of another page, which must include `STYLE`."""
    statement = statement_of(answer, box, from_log=from_log)
    return _template(lang).render(statements=[statement], is_page=False)


@cache
def _template(lang: str) -> Template:
    # The formatter escapes every value, and Jinja's own check of each would take as long again.
    formatter = HtmlFormatter.of(lang)
    environment = jinja_environment(__package__, lang).overlay(
        autoescape=False, finalize=formatter.__call__
    )
    card_template = environment.get_template("card.html")

    @cache  # There are 53 faces and a few marks.
    def picture(card: Card, mark: Mark | None) -> str:
        rank, suit = FACES[card][:-1], FACES[card][-1]
        return card_template.render(
            name=_accessible_name(card),
            rank=rank,
            suit="" if card == UNSEEN else suit + AS_TEXT,
            suit_name=_SUITS.get(suit_of(card), "unseen"),
            mark=mark or "",
            combinations=_COMBINATIONS.get(mark, []),
        )

    def pictures(row: CardRow) -> Markup:
        return Markup("".join([picture(card, row.marks.get(card)) for card in row.cards]))

    environment.filters.update(faces=CardList, pictures=pictures)
    constants = {
        "categories": CATEGORY_NAMES,
        "is_page": True,
        "is_wide": partial(_is_wide, TextFormatter.of(lang)),
        "measures": MEASURES,
        "policy": STATEMENT_POLICY,
        "style": STYLE,
    }
    return environment.get_template("statement.html", globals=constants)


def _is_wide(formatter: TextFormatter, balances: Balances) -> bool:
    """Whether its columns could stand side by side only by breaking a figure or a name."""
    columns = zip(*balances.cells, strict=True)
    words = [" ".join(map(formatter, column)).split(" ") for column in columns]
    return sum(max(map(width_of, column)) for column in words) > _CHARACTERS_IN_A_ROW


def _accessible_name(card: Card) -> Message:
    rank = FACES[card][:-1]
    names = {
        "c": say("{rank} of clubs", rank=rank),
        "d": say("{rank} of diamonds", rank=rank),
        "h": say("{rank} of hearts", rank=rank),
        "s": say("{rank} of spades", rank=rank),
    }
    return names.get(suit_of(card), say("unseen card"))
