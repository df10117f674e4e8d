"""The service's own commands: `check`, `rulesets` and `serve`."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from russian_poker.cli.console import FAILED, FINDING, Failure, write_error, write_output
from russian_poker.cli.options import (
    PROCESSES,
    decimal_option,
    find_ruleset,
    format_option,
    lang_option,
    pair,
    rulesets_option,
)
from russian_poker.documents.answers import (
    Audited,
    answer_document,
    ruleset_document,
    ruleset_entry,
)
from russian_poker.documents.codec import encode_line
from russian_poker.documents.problems import Problem
from russian_poker.engine import Engine
from russian_poker.game.audit.verdicts import Verdict
from russian_poker.game.ruleset import Ruleset
from russian_poker.i18n.message import Listed, say
from russian_poker.rendering.formatters import TextFormatter
from russian_poker.rows.amounts import DecimalMark
from russian_poker.rows.check import check_hand
from russian_poker.rules_sheet.text import heading_text, sheet_text
from russian_poker.settings import read_rulebook, read_settings
from russian_poker.statements.text import error_lines, statement_text


@click.command()
@click.argument("fields", metavar="FIELD=VALUE...", type=pair, nargs=-1, required=True)
@format_option("json", "html")
@rulesets_option
@decimal_option
@lang_option()
def check(
    fields: Sequence[tuple[str, str]],
    form: str,
    folder: Path | None,
    decimal: DecimalMark | None,
    lang: str,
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
        answer = check_hand(Engine(read_rulebook(os.environ, folder)), fields, decimal)
    except Problem as problem:
        if form == "json":
            write_output(encode_line(problem.document(lang)))
        else:
            title = TextFormatter.of(lang)(problem.kind.title)
            write_error("\n".join([f"{title}.", *error_lines(problem.errors, lang), ""]))
        sys.exit(FAILED)
    if form == "html":
        from russian_poker.statements.html import statement_html  # jinja2 is slow to import.

        write_output(statement_html(answer, lang))
    else:
        write_output(
            statement_text(answer, lang)
            if form == "text"
            else encode_line(answer_document(answer, lang))
        )
    if isinstance(answer, Audited) and answer.audit.verdict is not Verdict.CORRECT:
        sys.exit(FINDING)


@click.command()
@click.argument("name", required=False)
@format_option("json", "html")
@rulesets_option
@lang_option()
def rulesets(name: str | None, form: str, folder: Path | None, lang: str) -> None:
    """List the rulesets, or give the rules and options of one.

    With --format html, its rules are a sheet to print and post at the table.

    Exits with 2 if a file of the house's own rulesets is wrong, and says where.
    """
    rulebook = read_rulebook(os.environ, folder)
    if name is not None:
        write_output(_render_ruleset(find_ruleset(name, rulebook), form, lang))
    elif form == "json":
        write_output(
            encode_line({"rulesets": [ruleset_entry(each, lang) for each in rulebook.values()]})
        )
    elif form == "text":
        write_output("\n".join(heading_text(ruleset, lang) for ruleset in rulebook.values()))
    else:
        known = Listed([*rulebook])
        raise Failure(say("A sheet is of one ruleset. Name one of these: {known}.", known=known))


@click.command()
@click.option("--bind", metavar="HOST:PORT", help="Where to listen.  [default: 127.0.0.1:8000]")
@click.option("--workers", type=PROCESSES, metavar="N", help="[default: one for each usable core]")
def serve(bind: str | None, workers: int | None) -> None:
    """Run the HTTP service."""
    if not hasattr(os, "fork"):
        raise Failure(
            say(
                "The service cannot run on Windows, though every other command can. "
                "Run it on Linux, under WSL or in Docker."
            )
        )
    from russian_poker import server  # Only now, since gunicorn cannot be imported there.

    server.serve(read_settings(os.environ, bind, workers))


def _render_ruleset(ruleset: Ruleset, form: str, lang: str) -> str | bytes:
    if form == "json":
        return encode_line(ruleset_document(ruleset, lang))
    if form == "html":
        from russian_poker.rules_sheet.html import sheet_html  # jinja2 is slow to import.

        return sheet_html(ruleset, lang)
    return sheet_text(ruleset, lang)
