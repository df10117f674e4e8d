"""`edge`, and its options."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import click

from russian_poker.cli.console import Failure, write_output
from russian_poker.cli.options import (
    decimal_option,
    find_ruleset,
    format_option,
    lang_option,
    pair,
    rulesets_option,
)
from russian_poker.documents.answers import options_document
from russian_poker.documents.codec import decode_toml, encode_line
from russian_poker.documents.problems import Problem
from russian_poker.game.cards import DECK, HAND_SIZE, UNSEEN, CardList
from russian_poker.game.money import Money
from russian_poker.game.ruleset import BOXES_ON_A_TABLE, Between, Rules, Ruleset
from russian_poker.i18n.message import say
from russian_poker.rows.amounts import DecimalMark, read_amount
from russian_poker.schemas.base import unknown_field
from russian_poker.schemas.cards import FIVE, CardField, CardsField
from russian_poker.schemas.money import StakeField
from russian_poker.schemas.ruleset import RulesetSchema
from russian_poker.settings import read_rulebook
from russian_poker_backoffice.cli.options import jobs_option, read_option, wrong
from russian_poker_backoffice.cli.pool import exit_on_signals
from russian_poker_backoffice.cli.progress import Terminal
from russian_poker_backoffice.edge.answer import (
    EdgeAnswer,
    Hand,
    HandAnswer,
    Question,
    answer_document,
    find_edges,
    value_hand,
)
from russian_poker_backoffice.edge.answer_layout import answer_html, answer_text

_SOLVING = say("Finding the best play...")
_OTHER_CARDS = Between(0, len(DECK) - 2 * HAND_SIZE)  # All but the box's and the dealer's.


@click.command()
@click.argument("name")
@click.option("--ante", metavar="AMOUNT", help="The ante, for a cap and for sums of money.")
@click.option("--max-payout", metavar="AMOUNT", help="The cap at that ante.  [default: none]")
@click.option(
    "--set",
    "changes",
    type=pair,
    multiple=True,
    metavar="OPTION=VALUE",
    help="Price a change of rules, such as pay_table.flush=6.",
)
@click.option(
    "--boxes",
    type=click.IntRange(1, BOXES_ON_A_TABLE),
    metavar="N",
    help="Boxes whose cards are seen together.  [default: the most that one player may hold open]",
)
@click.option("--cards", metavar="CARDS", help="Value each first choice on this hand instead.")
@click.option("--up", metavar="CARD", help="The dealer's face-up card, for --cards.")
@click.option("--seen", metavar="CARDS", help="Other cards that are out of the deck, for --cards.")
@rulesets_option
@format_option("json", "html")
@decimal_option
@lang_option()
@jobs_option
def edge(
    name: str,
    ante: str | None,
    max_payout: str | None,
    changes: Sequence[tuple[str, str]],
    boxes: int | None,
    cards: str | None,
    up: str | None,
    seen: str | None,
    folder: Path | None,
    form: str,
    decimal: DecimalMark | None,
    lang: str,
    jobs: int,
) -> None:
    """Give the house's edge under the ruleset NAME, against best play.

    \b
      russian-poker edge classic --ante 10 --max-payout 1000
      russian-poker edge classic --set pay_table.flush=6
      russian-poker edge classic --cards AsKs9s4s4d --up Qh

    The edge is in percent of the ante. Below zero, the house loses.
    """
    exit_on_signals()
    ruleset = find_ruleset(name, read_rulebook(os.environ, folder))
    changed = _changed_rules(ruleset, changes) if changes else None
    question = Question(ruleset, changed, *_stakes(ante, max_payout, decimal), boxes)
    answer: EdgeAnswer | HandAnswer
    with Terminal([], lang) as terminal:
        if cards is None and up is None and seen is None:
            answer = find_edges(question, jobs, partial(terminal.show_message, _SOLVING))
        elif boxes:
            raise wrong("--boxes", say("For one hand, give the other boxes' cards as --seen."))
        else:
            terminal.show_message(_SOLVING)
            answer = value_hand(question, _hand(cards, up, seen))
    if form == "json":
        write_output(encode_line(answer_document(answer)))
    else:
        write_output(answer_html(answer, lang) if form == "html" else answer_text(answer, lang))


def _stakes(
    ante: str | None, max_payout: str | None, decimal: DecimalMark | None
) -> tuple[Money | None, Money | None]:
    class TypedStake(StakeField):
        def read(self, value: object) -> Money:
            return super().read(read_amount(decimal, str(value)))

    stake = None if ante is None else read_option("--ante", TypedStake(), ante)
    if max_payout is None or max_payout.strip().lower() == "none":
        return stake, None
    if stake is None:
        raise wrong("--max-payout", say("What a cap is worth depends on the ante, so give --ante."))
    return stake, read_option("--max-payout", TypedStake(), max_payout)


def _hand(cards: str | None, up: str | None, seen: str | None) -> Hand:
    if cards is None or up is None:
        raise Failure(say("To value a hand, give both --cards and --up."))
    hand = Hand(
        read_option("--cards", CardsField(FIVE), cards),
        read_option("--up", CardField(), up),
        read_option("--seen", CardsField(_OTHER_CARDS), seen or ""),
    )
    given = Counter([*hand.cards, hand.up, *hand.seen])
    if UNSEEN in given:
        raise Failure(say("A hand cannot be valued with an unseen card, ??."))
    if repeated := tuple(card for card in given if given[card] > 1):
        raise Failure(say("These cards are given twice: {cards}.", cards=CardList(repeated)))
    return hand


def _changed_rules(ruleset: Ruleset, changes: Sequence[tuple[str, str]]) -> Rules:
    """Returns the rules with each change made, and checked as those of a ruleset's file are."""
    options = options_document(ruleset.rules)
    changed: dict[str, Any] = {}
    keys = [key.strip().lower() for key, _ in changes]
    for key, (_, text) in zip(keys, changes, strict=True):
        option, _, entry = key.partition(".")
        if option not in options or (entry and not isinstance(options[option], Mapping)):
            raise wrong("--set", unknown_field(key, options).sentence())
        if keys.count(key) > 1 or (entry and option in keys):
            raise wrong("--set", say("{field} needs exactly one value.", field=key))
        if entry:
            changed.setdefault(option, dict(options[option]))[entry] = _value(text)
        elif isinstance(options[option], list | tuple):
            changed[option] = [*map(_value, text.strip(" []").replace(",", " ").split())]
        else:
            changed[option] = _value(text)
    try:
        schema = RulesetSchema({ruleset.name: ruleset})
        return schema.read_request({"extends": ruleset.name, **changed}).rules
    except Problem as problem:
        fault = problem.errors[0]
        raise wrong(f"--set {'.'.join(map(str, fault.path))}", fault.detail) from None


def _value(text: str) -> object:
    """Reads a value as TOML does, but a word needs no quotes, which a shell would take off."""
    try:
        return decode_toml(f"value = {text.lower()}".encode())["value"]
    except Problem:
        return text
