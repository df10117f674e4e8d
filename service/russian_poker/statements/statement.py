"""The content of a statement, which `text` and `html` lay out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from russian_poker.documents.answers import Answer
from russian_poker.game.money import Amount, Money
from russian_poker.game.round import Round
from russian_poker.game.ruleset import Ruleset
from russian_poker.i18n.formatter import Value
from russian_poker.i18n.message import Message, say, say_as
from russian_poker.statements.balances import Balances, audited_balances, settled_balances
from russian_poker.statements.boxes import BoxSection, irregular_section, settled_section
from russian_poker.statements.cards import CardRow, dealer_rows, offending_cards
from russian_poker.statements.faults import FaultsByBox, first_few, round_remarks
from russian_poker.statements.headline import IN_CONFLICT, Headline, audit_headline
from russian_poker.statements.names import RULINGS, label_name
from russian_poker.statements.subject import Subject, for_player, subject_of

MEASURES = say(
    "Net is the gain or loss, payout is the winnings alone, "
    "and total return is all that is handed back, stakes included."
)
FACT_LABELS = (
    _RULESET := say("Ruleset"),
    _MAX_PAYOUT := say("Maximum payout"),
    _ANTE := say("Ante"),
    _BONUS := say("Bonus"),
    _CURRENCY := say("Currency"),
)
_SHORT_DIGEST = len("sha256:") + 12
_VOID = say_as("a round's verdict", "Void.")
_FOR_ONE_PLAYER = say("This statement is for one player, and leaves out the other players' boxes.")


class Statement(NamedTuple):
    title: Message  # The round's id follows it.
    round_id: str
    running_head: Message  # On each printed sheet.
    facts: Sequence[tuple[Message, Value]]
    labels: Sequence[tuple[Value, str]]
    headline: Headline | None
    notices: Sequence[Message]
    dealer: Sequence[CardRow]
    faults: Sequence[Message]  # Those that lie in no one box.
    boxes: Sequence[BoxSection]
    balances: Balances | None  # None if there is only one box.
    footnotes: Sequence[Message]
    digests: Sequence[tuple[Message, str]]


def statement_of(
    answer: Answer, box: int | None = None, *, from_log: bool = False, in_conflict: bool = False
) -> Statement:
    """Returns the statement of a whole round or, with a box, of its player's part alone.

    `from_log` is as in `judge_box`. `in_conflict` says that the log has another record of the
    round, so that the statement gives this record's figures and names no debt.
    """
    subject = subject_of(answer, from_log=from_log)
    if box is not None:
        subject = for_player(subject, box)
    round, faults = subject.round, subject.faults
    by_box, offending = FaultsByBox(round, faults), offending_cards(round, faults)
    if subject.settled:
        title = say("Settlement of round") if round.round_id else say("Settlement of a round")
        headline = Headline("void", _VOID, [RULINGS[round.ruling]]) if round.ruling else None
        boxes = [settled_section(subject, due, None) for due in subject.settled]
        balances = settled_balances(subject) if boxes[1:] else None
    else:
        title = say("Audit of round") if round.round_id else say("Audit of a round")
        headline = audit_headline(subject)
        boxes = [
            settled_section(subject, audited.due, audited)
            if audited.due
            else irregular_section(subject, audited, by_box[audited.box], offending)
            for audited in subject.audited
        ]
        balances = audited_balances(subject.audited) if boxes[1:] else None
        if in_conflict:
            headline, boxes, balances = IN_CONFLICT, [*map(_without_debts, boxes)], None
    # Against the round's digest, a player could check a guess at the others' cards.
    digest = "" if subject.omits_players else answer.digest
    known_as = round.round_id or digest[:_SHORT_DIGEST]
    digests = [(say("Round"), digest), (_RULESET, round.ruleset.digest)]
    return Statement(
        title,
        round.round_id or "",
        say("Round {round}", round=known_as) if known_as else title,
        [*_facts(round)],
        [(label_name(label), value) for label, value in round.labels.items()],
        headline,
        [*_notices(subject)],
        [*dealer_rows(round.dealer, subject.dealer, offending)],
        first_few(by_box[None]),
        boxes,
        balances,
        [_FOR_ONE_PLAYER] if subject.omits_players else [],
        [(name, each) for name, each in digests if each],
    )


def _without_debts(section: BoxSection) -> BoxSection:
    is_irregular = section.next_step is not None  # Then its finding lists faults, and no debt.
    faults = section.finding if is_irregular else None
    return replace(section, finding=faults, next_step=None, choices=())


def _facts(round: Round) -> Iterator[tuple[Message, Value]]:
    table, cap = round.table, round.table.max_payout
    yield _RULESET, _ruleset_name(round.ruleset)
    yield _MAX_PAYOUT, Amount(cap) if cap else say_as("no maximum payout", "none")
    if limits := _limits(table.min_ante, table.max_ante):
        yield _ANTE, limits
    if limits := _limits(table.min_bonus, table.max_bonus):
        yield _BONUS, limits
    if round.currency:
        yield _CURRENCY, round.currency


def _ruleset_name(ruleset: Ruleset) -> Value:
    name = ruleset.name
    if ruleset.differs:
        return say("{name} (altered for this round)", name=name)
    return say("{name} (sent with this round)", name=name) if ruleset.inline else name


def _limits(least: Money | None, most: Money | None) -> Message | None:
    if least and most:
        return say("from {least} to {most}", least=Amount(least), most=Amount(most))
    if least:
        return say("from {least}", least=Amount(least))
    return say("up to {most}", most=Amount(most)) if most else None


def _notices(subject: Subject) -> Iterator[Message]:
    round = subject.round
    yield from round_remarks(subject)
    if round.ruleset.differs:
        yield say(
            "The rules sent with this round are named {name}, but differ from that ruleset.",
            name=round.ruleset.name,
        )
