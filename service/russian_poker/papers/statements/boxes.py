"""One box on a statement: its cards, its money, and what an audit found."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import Struct

from russian_poker.game.audit.verdicts import BoxAudit
from russian_poker.game.combinations import Combinations
from russian_poker.game.ledger import Item, Line, Result, Totals
from russian_poker.game.money import Money
from russian_poker.game.names import ITEM_NAMES
from russian_poker.game.round import Box, Measure, Recorded, Round, Ruling
from russian_poker.game.settlement import BoxSettlement
from russian_poker.game.showdown import Outcome
from russian_poker.papers.statements.balances import is_in_doubt
from russian_poker.papers.statements.cards import CardRow, dealt_rows, hand_row
from russian_poker.papers.statements.wording import grouped, in_measure, readable, signed, spoken
from russian_poker.words.text import isolated

RULINGS = {
    Ruling.STANDS: "The stakes play as they were placed.",
    Ruling.TRIM: "Each stake plays up to its limit, and the excess comes back.",
    Ruling.VOID: "Every stake and fee comes back.",
    Ruling.FORFEIT: "Every stake is lost, and every fee is kept.",
}
ITEMS = {item: str(ITEM_NAMES[item]).capitalize() for item in Item} | {
    Item.CAP: "Above the maximum"
}
_OUTCOMES = {outcome: spoken(outcome).capitalize() for outcome in Outcome} | {
    Outcome.LOSE: "Loss",
    Outcome.INSTANT: "Instant win",
}
_RESULTS = {Result.FEE: "taken", Result.ADJUSTMENT: "taken off"}
_UNEXPLAINED = "No single known mistake gives this figure."
_STAKES_UNCHECKED = "A payout does not show if lost stakes were taken."


class Entry(Struct, frozen=True):
    """A row of a box's money."""

    kind: str  # A line's result, a ruling, or "sum".
    name: str
    amount: str
    stake: str = ""
    result: str = ""
    note: str = ""


class Remark(Struct, frozen=True):
    sentence: str
    pointer: str | None = None  # If it is a fault, to its place in the round.


class Finding(Struct, frozen=True):
    tone: str
    sentence: str
    remarks: Sequence[Remark] = ()


class BoxSection(Struct, frozen=True):
    box: Box
    outcome: str
    tone: str
    dealt: Sequence[CardRow]
    entries: Sequence[Entry]
    finding: Finding | None
    hand: CardRow | None = None
    combinations: Combinations = ()  # Those that were paid.
    remarks: Sequence[str] = ()
    rulings: Sequence[Entry] = ()  # Those that would close an irregular box.
    next_step: str = ""

    @property
    def title(self) -> str:
        player = f", player {isolated(self.box.player)}" if self.box.player else ""
        return f"Box {self.box.number}{' (blind)' if self.box.blind else ''}{player}"


def settled_section(round: Round, due: BoxSettlement, audited: BoxAudit | None) -> BoxSection:
    box, play, outcome = due.box, due.showdown.play, due.showdown.outcome
    paid = play.combinations if outcome is Outcome.WIN else ()
    return BoxSection(
        box,
        _OUTCOMES[outcome],
        outcome,
        dealt_rows(box, {}),
        [*map(_entry, due.lines), *_sums(due.totals, box.recorded if audited else None)],
        _finding(audited) if audited else None,
        hand_row(play.cards, play.hand, paid) if play.hand else None,
        paid,
        [*ruling_remarks(round, box)],
    )


def ruling_remarks(round: Round, box: Box) -> Iterator[str]:
    if box.ruling and round.ruling:
        yield f"The round's ruling overrides this box's own, which was {box.ruling}."
    elif box.ruling:
        yield f"Ruling: {box.ruling}. {RULINGS[box.ruling]}"
    if box.reason:
        yield f"Reason given: {isolated(box.reason)}"


def sum_entry(measure: Measure, which: str, amount: Money) -> Entry:
    """Such as "Net paid", or "Total return due"."""
    return Entry("sum", f"{spoken(measure).capitalize()} {which}", in_measure(measure, amount))


@lru_cache(maxsize=1024)  # A line that names no card comes up again and again.
def _entry(line: Line) -> Entry:
    return Entry(
        line.result,
        ITEMS[line.item],
        signed(line.amount),
        grouped(line.stake) if line.stake else "",
        f"won {line.odds:,} to 1" if line.odds else _RESULTS.get(line.result, line.result),
        readable(str(line.note)),
    )


def _sums(totals: Totals, recorded: Recorded | None) -> list[Entry]:
    note = (
        f"Staked {grouped(totals.staked)}, payout {grouped(totals.payout)}, "
        f"total return {grouped(totals.total_return)}."
    )
    sums = [Entry("sum", "Net due", signed(totals.net), note=note)]
    if recorded:
        if recorded.measure != "net":
            sums.append(sum_entry(recorded.measure, "due", getattr(totals, recorded.measure)))
        sums.append(sum_entry(recorded.measure, "paid", recorded.amount))
    return sums


def _finding(audited: BoxAudit) -> Finding:
    if audited.difference is None:
        return Finding("doubt", "Not checked: no payment was recorded.")
    caveats = [] if audited.stakes_checked else [Remark(_STAKES_UNCHECKED)]
    if not audited.difference:
        if caveats:
            return Finding("doubt", "The winnings were paid correctly.", caveats)
        return Finding("correct", "Paid correctly.")
    causes = [Remark(readable(str(cause.detail))) for cause in audited.causes] or [
        Remark(_UNEXPLAINED)
    ]
    mispayment = f"{audited.verdict} by {grouped(abs(audited.difference))}"
    if is_in_doubt(audited):
        return Finding("doubt", f"Either {mispayment}, or only wrongly recorded.", causes + caveats)
    return Finding("mispaid", f"{mispayment.capitalize()}.", causes + caveats)
