"""`check`: one hand, on one line."""

import os
import sys
from collections.abc import Sequence

import click

from russian_poker.doors.cli.options import decimal_option, format_option, lang_option, pair
from russian_poker.doors.cli.outputs import complain, write
from russian_poker.doors.cli.statuses import FAILED, FINDING
from russian_poker.doors.settings import read_rulebook
from russian_poker.engine.hand import check_hand
from russian_poker.engine.operations import Engine
from russian_poker.formats.documents.answers import answer_document
from russian_poker.formats.documents.codec import encode_line
from russian_poker.formats.documents.problems import Problem
from russian_poker.formats.results import Audited
from russian_poker.formats.rows.amounts import DecimalMark
from russian_poker.game.audit.verdicts import Verdict
from russian_poker.papers.statements.text import error_lines, statement_text
from russian_poker.papers.voices import TextVoice


@click.command()
@click.argument("fields", metavar="FIELD=VALUE...", type=pair, nargs=-1, required=True)
@format_option("json", "html")
@decimal_option
@lang_option()
def check(
    fields: Sequence[tuple[str, str]], form: str, decimal: DecimalMark | None, lang: str
) -> None:
    """Settle one hand, or audit it if a payment is given.

    \b
      russian-poker check ruleset=classic max_payout=1000 \\
          dealer_cards=AhKd9c5s3h cards=QsQhQc7c2d ante=10 net=40

    \b
    The round:    ruleset, max_payout, dealer_cards, dealer_draws, round_id,
                  currency, min_ante, max_ante, min_bonus, max_bonus,
                  ruleset_digest, round_ruling
    The box:      ante, cards, sixth_card, discard, draw, bet (no for a fold),
                  insurance, buy_game, bonus, dealer_bonus, blind, box, player,
                  ruling, reason
    The payment:  net, total_return or payout

    Exits with 1 if the hand is mispaid or irregular, and with 2 if it is refused.
    """
    try:
        answer = check_hand(Engine(read_rulebook(os.environ)), fields, decimal)
    except Problem as problem:
        if form == "json":
            write(encode_line(problem.document(lang)))
        else:
            title = TextVoice.of(lang)(problem.kind.title)
            complain("\n".join([f"{title}.", *error_lines(problem.errors, lang), ""]))
        sys.exit(FAILED)
    if form == "html":
        from russian_poker.papers.statements.html import statement_html  # jinja2 is slow to import.

        write(statement_html(answer, lang))
    else:
        write(
            statement_text(answer, lang)
            if form == "text"
            else encode_line(answer_document(answer, lang))
        )
    if isinstance(answer, Audited) and answer.audit.verdict is not Verdict.CORRECT:
        sys.exit(FINDING)
