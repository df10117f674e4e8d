"""One box's section of a statement: its cards, its money and what an audit found.

An irregular box cannot be settled, so its section lists the rulings that would close it.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from russian_poker.game.audit.verdicts import RulingFigure
from russian_poker.game.combinations import Combinations
from russian_poker.game.ledger import Line, Result, Totals
from russian_poker.game.money import Amount
from russian_poker.game.names import RULING_NAMES
from russian_poker.game.play import Play
from russian_poker.game.round import Box, Measure, Recorded
from russian_poker.game.settlement import BoxSettlement
from russian_poker.game.showdown import Outcome
from russian_poker.i18n.formatter import Value
from russian_poker.i18n.message import (
    Capitalized,
    Listed,
    Message,
    say,
    say_as,
    sentences,
)
from russian_poker.rendering.formatters import in_currency, in_measure, signed
from russian_poker.statements.cards import CardRow, Marks, dealt_rows, hand_row
from russian_poker.statements.debts import (
    is_by_payout,
    is_changed_by_ruling,
    owed,
    stakes_unchecked,
)
from russian_poker.statements.faults import box_remarks, first_few, one_of_faults
from russian_poker.statements.names import ACTIONS, DUE, ITEMS, OUTCOMES, PAID, RESULTS, RULINGS
from russian_poker.statements.subject import JudgedBox, Subject, box_at_fault

NO_CAUSE = say("No single known mistake gives this figure.")
PAID_BEFORE_THE_RULING = say("The table may have paid before the ruling was made.")


_CHOOSE_A_RULING = say("A supervisor chooses one of these rulings, unless the record is wrong.")
_CORRECT_THE_RECORD = say(
    "The record must be corrected. No ruling can close this box as it stands."
)
_STAKES_NOT_RECORDED = say("The record has only the winnings, and not who now holds the stakes.")
_UNSETTLED = say("This box cannot be settled as recorded.")
# They avoid "due", which a player reads as what is still to be paid.
_AGAINST_THE_RECORD: dict[Measure, Message] = {
    "net": say("The player's result comes to {due}, and the table settled it as {paid}."),
    "total_return": say(
        "Winnings and returned stakes come to {due}, and the table has handed over {paid}."
    ),
    "payout": say("The winnings come to {due}, and the table has paid {paid}."),
}


class Entry(Struct, frozen=True):
    """A row of a box's money."""

    kind: str  # A line's result, "placed" or "sum".
    name: Value
    amount: Value
    stake: Value = ""
    result: Value = ""
    note: Message | None = None

    def __hash__(self) -> int:
        """Hashes the note's values too. Similar rows differ only there, in their cards."""
        return hash((self.stake, self.amount, *(self.note.values.values() if self.note else ())))


class Finding(Struct, frozen=True):
    """What an audit found at one box."""

    css_class: str
    sentence: Message
    remarks: Sequence[Message] = ()


class Choice(Struct, frozen=True):
    """A ruling that would close an irregular box."""

    name: Value
    debt: Message  # Who must hand what to whom.
    working: Sequence[Message]  # How that is worked out.


class BoxSection(Struct, frozen=True):
    box: Box
    outcome: Message
    css_class: str
    dealt: Sequence[CardRow]
    entries: Sequence[Entry]
    finding: Finding | None
    hand: CardRow | None = None
    combinations: Combinations = ()  # Those that were paid.
    remarks: Sequence[Message] = ()
    next_step: Message | None = None  # What an irregular box waits for.
    choices: Sequence[Choice] = ()

    @property
    def title(self) -> Message:
        box, player = self.box.number, self.box.player
        if not player:
            return (
                say("Box {box} (blind)", box=box) if self.box.blind else say("Box {box}", box=box)
            )
        if self.box.blind:
            return say("Box {box} (blind), player {player}", box=box, player=player)
        return say("Box {box}, player {player}", box=box, player=player)


def settled_section(subject: Subject, due: BoxSettlement, audited: JudgedBox | None) -> BoxSection:
    box, play, outcome = due.box, due.showdown.play, due.showdown.outcome
    paid = play.combinations if outcome is Outcome.WIN else ()
    return BoxSection(
        box,
        OUTCOMES[outcome],
        outcome,
        dealt_rows(box, {}),
        [
            *map(_line_entry, due.lines),
            *_sum_entries(due.totals, box.recorded if audited else None),
        ],
        _finding(audited, due.totals) if audited else None,
        hand_row(play.cards, play.hand, paid) if play.hand else None,
        paid,
        [*box_remarks(subject, box)],
    )


def irregular_section(
    subject: Subject, audited: JudgedBox, own_faults: Sequence[Message], offending: Marks
) -> BoxSection:
    round, box = subject.round, audited.box
    play = next((play for play in subject.plays if play.box is box), None)
    return BoxSection(
        box,
        say_as("a box's outcome", "Irregular"),
        "irregular",
        _irregular_cards(box, play, offending),
        [*_placed_entries(audited)],
        Finding("irregular", _UNSETTLED, _irregular_faults(subject, box, own_faults)),
        remarks=[_actions(box), *box_remarks(subject, box)],
        next_step=_next_step(audited),
        choices=[_choice(box, figure, round.currency) for figure in audited.rulings],
    )


def _paid_entry(recorded: Recorded) -> Entry:
    return Entry("sum", PAID[recorded.measure], in_measure(recorded.measure, recorded.amount))


def _line_entry(line: Line) -> Entry:
    return Entry(
        line.result,
        ITEMS[line.item],
        signed(line.amount),
        Amount(line.stake) if line.stake else "",
        RESULTS.get(line.result) or say("won {odds} to 1", odds=line.odds or 0),
        line.note,
    )


@lru_cache(maxsize=4096)
def _net_due(totals: Totals) -> Entry:
    note = say(
        "Staked {staked}, payout {payout}, total return {total_return}.",
        staked=Amount(totals.staked),
        payout=Amount(totals.payout),
        total_return=Amount(totals.total_return),
    )
    return Entry("sum", DUE["net"], signed(totals.net), note=note)


def _sum_entries(totals: Totals, recorded: Recorded | None) -> Iterator[Entry]:
    yield _net_due(totals)
    if recorded:
        if recorded.measure != "net":
            yield Entry("sum", DUE[recorded.measure], Amount(getattr(totals, recorded.measure)))
        yield _paid_entry(recorded)


def _finding(audited: JudgedBox, due: Totals) -> Finding:
    if audited.difference is None:
        return Finding("doubt", say("Not checked: no payment was recorded."))
    caveats = [] if audited.stakes_checked else [stakes_unchecked(due)]
    if not audited.difference:
        if caveats:
            return Finding("doubt", say("The winnings were paid correctly."), caveats)
        return Finding("correct", say("Paid correctly."))
    causes = [cause.detail for cause in audited.judgement.causes]
    amount = owed(audited.box, audited.difference)
    if audited.is_in_doubt:
        if audited.difference > 0:
            doubt = say("Either overpaid by {amount}, or only wrongly recorded.", amount=amount)
        else:
            doubt = say("Either underpaid by {amount}, or only wrongly recorded.", amount=amount)
        return Finding("doubt", doubt, [*causes, *caveats])
    if is_changed_by_ruling(audited):
        if audited.difference > 0:
            ruled = say("The ruling takes back {amount}.", amount=amount)
        else:
            ruled = say("The ruling gives the player a further {amount}.", amount=amount)
        return Finding("irregular", ruled, [*(causes or [PAID_BEFORE_THE_RULING]), *caveats])
    if audited.difference > 0:
        mispaid = say("Overpaid by {amount}.", amount=amount)
    else:
        mispaid = say("Underpaid by {amount}.", amount=amount)
    return Finding("mispaid", mispaid, [*(causes or [NO_CAUSE]), *caveats])


def _next_step(audited: JudgedBox) -> Message:
    if not audited.rulings:
        return _CORRECT_THE_RECORD
    if is_by_payout(audited.box):
        return sentences(_STAKES_NOT_RECORDED, _CHOOSE_A_RULING)
    return _CHOOSE_A_RULING


def _irregular_cards(box: Box, play: Play | None, offending: Marks) -> list[CardRow]:
    """Returns all the recorded cards, and their hand if they make one."""
    rows = dealt_rows(box, offending)
    if not (play and play.hand):
        return rows
    hand = hand_row(play.cards, play.hand, ())
    return [*rows, hand] if rows[1:] else [replace(rows[0], caption=hand.caption)]


def _irregular_faults(subject: Subject, box: Box, own: Sequence[Message]) -> list[Message]:
    touching = [fault for fault in subject.faults if box.number in fault.touches]
    elsewhere = (fault for fault in touching if box_at_fault(subject.round, fault) is not box)
    if first := next(elsewhere, None):
        fault = one_of_faults(first, len(touching) - len(own))
        return [*first_few(own), sentences(say("A fault elsewhere touches it."), fault)]
    return first_few(own)


def _actions(box: Box) -> Message:
    if not box.actions:
        return say("The player did not act.")
    actions = Listed([ACTIONS[action.type] for action in box.actions])
    return say("The player's actions, in order: {actions}.", actions=actions)


def _placed_entries(audited: JudgedBox) -> Iterator[Entry]:
    for stake in audited.placed:
        yield Entry("placed", ITEMS[stake.wager.item], Amount(stake.amount))
    yield Entry("sum", say("Staked"), Amount(sum(stake.amount for stake in audited.placed)))
    if recorded := audited.box.recorded:
        yield _paid_entry(recorded)
    else:
        yield Entry("sum", say("Paid"), say("not recorded"))


def _choice(box: Box, figure: RulingFigure, currency: str | None) -> Choice:
    return Choice(
        Capitalized(RULING_NAMES[figure.ruling]),
        sentences(*_debt_under_ruling(box, figure, currency)),
        [*_working(box, figure)],
    )


def _working(box: Box, figure: RulingFigure) -> Iterator[Message]:
    """Yields what the ruling means, what the hand then wins and loses, and what was paid."""
    yield RULINGS[figure.ruling]
    yield from (line.note for line in figure.lines if line.result is not Result.RETURNED)
    if (recorded := box.recorded) and figure.expected is not None:
        yield _AGAINST_THE_RECORD[recorded.measure].with_values(
            due=in_measure(recorded.measure, figure.expected),
            paid=in_measure(recorded.measure, recorded.amount),
        )


def _debt_under_ruling(box: Box, figure: RulingFigure, currency: str | None) -> Iterator[Message]:
    difference = figure.difference
    amount = owed(box, difference or 0, currency)
    if difference is None:
        yield _net_result(figure.totals, currency)
    elif difference > 0:
        yield say("The player owes the house {amount}.", amount=amount)
    elif difference < 0:
        yield say("The house owes {amount} to the player.", amount=amount)
    elif not is_by_payout(box):
        yield say("Nothing more is owed.")
    elif figure.expected:
        yield say("The winnings have been paid in full.")
    else:
        yield say("There are no winnings.")
    if is_by_payout(box):
        yield _whose_stakes(figure.totals, currency)


def _whose_stakes(due: Totals, currency: str | None) -> Message:
    back = due.total_return - due.payout
    if back == due.staked:
        whose = say("The {staked} staked belongs to the player.")
    elif back:
        whose = say(
            "Of the {staked} staked, {back} belongs to the player and the rest to the house.",
            back=in_currency(back, currency),
        )
    else:
        whose = say("The {staked} staked belongs to the house.")
    return whose.with_values(staked=in_currency(due.staked, currency))


def _net_result(due: Totals, currency: str | None) -> Message:
    """Says what the player wins or loses, for a box with no payment on record."""
    amount = in_currency(abs(due.net), currency)
    if due.net > 0:
        return say("The player wins {amount}.", amount=amount)
    if due.net < 0:
        return say("The player loses {amount}.", amount=amount)
    return say("The player neither wins nor loses.")
