"""One box on a statement: its cards, its money, and what an audit found."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import Struct

from russian_poker.game.combinations import Combinations
from russian_poker.game.ledger import Line, Totals
from russian_poker.game.money import Amount
from russian_poker.game.round import Box, Recorded
from russian_poker.game.settlement import BoxSettlement
from russian_poker.game.showdown import Outcome
from russian_poker.i18n.formatter import Value
from russian_poker.i18n.message import Message, say
from russian_poker.rendering.formatters import in_measure, signed
from russian_poker.statements.cards import CardRow, dealt_rows, hand_row
from russian_poker.statements.debts import (
    is_down_to_a_ruling,
    owed,
    stakes_unchecked,
)
from russian_poker.statements.names import DUE, ITEMS, OUTCOMES, PAID, RESULTS
from russian_poker.statements.rulings import Choice, box_remarks
from russian_poker.statements.subject import JudgedBox, Subject

NO_CAUSE = say("No single known mistake gives this figure.")
PAID_BEFORE_THE_RULING = say("The table may have paid before the ruling was made.")


class Entry(Struct, frozen=True):
    """A row of a box's money."""

    kind: str  # A line's result, "placed" or "sum".
    name: Value
    amount: Value
    stake: Value = ""
    result: Value = ""
    note: Message | None = None

    def __hash__(self) -> int:
        """Like rows differ in their notes' cards, which a message leaves out of its own hash."""
        return hash((self.stake, self.amount, *(self.note.values.values() if self.note else ())))


class Finding(Struct, frozen=True):
    tone: str
    sentence: Message
    remarks: Sequence[Message] = ()


class BoxSection(Struct, frozen=True):
    box: Box
    outcome: Message
    tone: str
    dealt: Sequence[CardRow]
    entries: Sequence[Entry]
    finding: Finding | None
    hand: CardRow | None = None
    combinations: Combinations = ()  # Those that were paid.
    remarks: Sequence[Message] = ()
    lead: Message | None = None  # What an irregular box waits for.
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
        [*map(_entry, due.lines), *_sums(due.totals, box.recorded if audited else None)],
        _finding(audited, due.totals) if audited else None,
        hand_row(play.cards, play.hand, paid) if play.hand else None,
        paid,
        [*box_remarks(subject, box)],
    )


def paid_entry(recorded: Recorded) -> Entry:
    return Entry("sum", PAID[recorded.measure], in_measure(recorded.measure, recorded.amount))


def _entry(line: Line) -> Entry:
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


def _sums(totals: Totals, recorded: Recorded | None) -> Iterator[Entry]:
    yield _net_due(totals)
    if recorded:
        if recorded.measure != "net":
            yield Entry("sum", DUE[recorded.measure], Amount(getattr(totals, recorded.measure)))
        yield paid_entry(recorded)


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
    if is_down_to_a_ruling(audited):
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
