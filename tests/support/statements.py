"""Rounds for the statement's tests, and a statement's words whichever form it is in."""

import html
import re

from russian_poker.documents.codec import as_sent
from russian_poker.statements.html import statement_html
from russian_poker.statements.text import statement_text
from tests.support.engine import ENGINE

FIGURES = {"en": r"[+-]?\d[\d,]*\.\d{2,}", "ru": r"[+-]?\d[\d\xa0]*,\d{2,}"}


def three_queens(number=1, **changes):
    """Against a pair it nets 60: a payout of 60, and a total return of 90."""
    box = {"box": number, "player": "P-7", "ante": 10, "cards": "Qs Qh Qc 7c 4d"}
    return box | {"actions": [{"type": "bet"}]} | changes


def jack_high(number=2, **changes):
    """Against a pair it nets -30."""
    return three_queens(number, cards="Js Th 8d 5c 4h") | changes


def against_a_pair(*boxes, **changes):
    return {
        "ruleset": "classic",
        "currency": "EUR",
        "table": {"max_payout": "none"},
        "dealer": {"cards": "2c 2d 9h 6s 3c"},
        "boxes": [*boxes],
    } | changes


def answer_to(round, operation="audit"):
    return ENGINE.answer(operation, ENGINE.read(as_sent(round)))


def printed(round, form, lang="en", operation="audit", box=None, **options):
    """The words of a statement that is made in process."""
    answer = answer_to(round, operation)
    if form == "html":
        return words_of(statement_html(answer, lang, box, **options))
    return flowing(statement_text(answer, lang, box, **options))


def words_of(markup):
    """What a reader sees of some HTML, on one line."""
    body = re.sub(r"(?s)<head>.*</head>|</?(?:span|b|strong)\b[^>]*>|\ufe0e", "", markup)
    return flowing(html.unescape(re.sub("<[^>]+>", " ", body.replace("&nbsp;", " "))))


def as_in_json(words):
    suits = str.maketrans("♣♦♥♠", "cdhs")
    return re.sub(r"(?<=\d),(?=\d{3})", "", re.sub("10(?=[♣♦♥♠])", "T", words).translate(suits))


def flowing(text):
    return re.sub("[ \n]+", " ", text).strip()
