"""One box on a statement: its cards, its money, and what an audit found."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from russian_poker.game.audit.verdicts import BoxAudit
from russian_poker.game.combinations import Combinations
from russian_poker.game.ledger import Line, Totals
from russian_poker.game.money import Amount
from russian_poker.game.names import RULING_NAMES
from russian_poker.game.round import Box, Recorded
from russian_poker.game.settlement import BoxSettlement
from russian_poker.game.showdown import Outcome
from russian_poker.papers.statements.cards import CardRow, dealt_rows, hand_row
from russian_poker.papers.statements.debts import is_in_doubt
from russian_poker.papers.statements.names import DUE, ITEMS, OUTCOMES, PAID, RESULTS, RULINGS
from russian_poker.papers.statements.subject import Subject
from russian_poker.papers.values import in_measure, signed
from russian_poker.words.message import Message, Words, say, sentences
from russian_poker.words.voice import Value

NO_CAUSE = say("No single known mistake gives this figure.")
_STAKES_UNCHECKED = say("A payout does not show if lost stakes were taken.")


class Entry(Struct, frozen=True):
    """A row of a box's money."""

    kind: str  # A line's result, a ruling, or "sum".
    name: Value
    amount: Value
    stake: Value = ""
    result: Value = ""
    note: Value = ""


class Finding(Struct, frozen=True):
    tone: str
    sentence: Message
    remarks: Sequence[Words] = ()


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
    rulings: Sequence[Entry] = ()  # Those that would close an irregular box.
    next_step: Message | None = None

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


def settled_section(subject: Subject, due: BoxSettlement, audited: BoxAudit | None) -> BoxSection:
    box, play, outcome = due.box, due.showdown.play, due.showdown.outcome
    paid = play.combinations if outcome is Outcome.WIN else ()
    return BoxSection(
        box,
        OUTCOMES[outcome],
        outcome,
        dealt_rows(box, {}),
        [*map(_entry, due.lines), *_sums(due.totals, box.recorded if audited else None)],
        _finding(audited) if audited else None,
        hand_row(play.cards, play.hand, paid) if play.hand else None,
        paid,
        [*ruling_remarks(subject, box)],
    )


def ruling_remarks(subject: Subject, box: Box) -> Iterator[Message]:
    if box.ruling and subject.round.ruling:
        yield say(
            "The round's ruling overrides this box's own, which was {ruling}.",
            ruling=RULING_NAMES[box.ruling],
        )
    elif box.ruling:
        yield sentences(
            say("Ruling: {ruling}.", ruling=RULING_NAMES[box.ruling]), RULINGS[box.ruling]
        )
    if box.reason:
        yield reason_given(subject, box.reason)


def reason_given(subject: Subject, reason: str) -> Message:
    if subject.is_private:  # Free text could tell of anyone's cards or money.
        return say("The reason given is on the house's statement of the whole round.")
    return say("Reason given: {reason}", reason=reason)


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


def _sums(totals: Totals, recorded: Recorded | None) -> Iterator[Entry]:
    note = say(
        "Staked {staked}, payout {payout}, total return {total_return}.",
        staked=Amount(totals.staked),
        payout=Amount(totals.payout),
        total_return=Amount(totals.total_return),
    )
    yield Entry("sum", DUE["net"], signed(totals.net), note=note)
    if recorded:
        if recorded.measure != "net":
            yield Entry("sum", DUE[recorded.measure], Amount(getattr(totals, recorded.measure)))
        yield paid_entry(recorded)


def _finding(audited: BoxAudit) -> Finding:
    if audited.difference is None:
        return Finding("doubt", say("Not checked: no payment was recorded."))
    caveats = [] if audited.stakes_checked else [_STAKES_UNCHECKED]
    if not audited.difference:
        if caveats:
            return Finding("doubt", say("The winnings were paid correctly."), caveats)
        return Finding("correct", say("Paid correctly."))
    remarks = [*([cause.detail for cause in audited.causes] or [NO_CAUSE]), *caveats]
    amount = Amount(abs(audited.difference))
    if audited.difference > 0:
        certain = say("Overpaid by {amount}.", amount=amount)
        doubtful = say("Either overpaid by {amount}, or only wrongly recorded.", amount=amount)
    else:
        certain = say("Underpaid by {amount}.", amount=amount)
        doubtful = say("Either underpaid by {amount}, or only wrongly recorded.", amount=amount)
    if is_in_doubt(audited):
        return Finding("doubt", doubtful, remarks)
    return Finding("mispaid", certain, remarks)
