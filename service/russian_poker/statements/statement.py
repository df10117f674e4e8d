"""What a statement says, whichever way it is then laid out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from russian_poker.audit.verdicts import BoxAudit, BoxVerdict, Verdict
from russian_poker.game.cards import Cards, spell
from russian_poker.game.dealer import DealerPlay
from russian_poker.game.faults import Fault
from russian_poker.game.hands import Hand
from russian_poker.game.ledger import Line, Totals
from russian_poker.game.money import Money, format_money
from russian_poker.game.round import Box, BuySixth, Exchange, Round
from russian_poker.game.settlement import BoxSettlement, PlayerSettlement, Settlement
from russian_poker.results import Answer, Settled
from russian_poker.text import printable


class DealerRow(NamedTuple):
    label: str
    cards: Cards
    marked: str | None  # The card given up, or the one that took its place.
    caption: str


class BoxSection(NamedTuple):
    box: Box
    title: str
    history: Sequence[tuple[str, str]]
    settled: BoxSettlement | None  # None if the box is irregular.
    audited: BoxAudit | None


class Statement(NamedTuple):
    title: str
    facts: Sequence[tuple[str, str]]
    verdict: Verdict | None
    headline: str
    violations: Sequence[Fault]
    dealer: Sequence[DealerRow]
    boxes: Sequence[BoxSection]
    players: Sequence[PlayerSettlement]  # Only those with more than one box.
    totals: Totals | None
    digests: Sequence[tuple[str, str]]


def statement_of(answer: Answer) -> Statement:
    round = answer.round
    settlement: Settlement | None
    dealer: DealerPlay | None
    violations: Sequence[Fault]
    if isinstance(answer, Settled):
        settlement = answer.settlement
        boxes = [_section(box.box, box, None) for box in settlement.boxes]
        kind, verdict, headline, violations = "Settlement", None, "", ()
        dealer = settlement.dealer
    else:
        audit = answer.audit
        settlement, dealer = audit.settlement, audit.review.dealer
        boxes = [_section(box.box, box.due, box) for box in audit.boxes]
        kind, verdict, violations = "Audit", audit.verdict, answer.violations
        headline = _headline(round, audit.verdict, audit.boxes)
    return Statement(
        f"{kind} of round {printable(round.round_id)}" if round.round_id else f"{kind} of a round",
        [*_facts(round)],
        verdict,
        headline,
        violations,
        [*_dealer_rows(round, dealer)],
        boxes,
        [player for player in settlement.players if player.boxes[1:]] if settlement else [],
        settlement.totals if settlement else None,
        [("Round", answer.digest), ("Ruleset", round.ruleset.digest)],
    )


def spoken(word: str) -> str:
    return word.replace("_", " ")


def line_result(line: Line) -> str:
    return f"won {line.odds} to 1" if line.odds else line.result


def signed(amount: Money) -> str:
    return ("+" if amount > 0 else "") + format_money(amount)


def box_finding(audited: BoxAudit) -> str:
    recorded = audited.box.recorded
    if audited.verdict is BoxVerdict.IRREGULAR:
        return "Irregular: no amount can be said to be due."
    if recorded is None or audited.expected is None:
        return "Not checked: nothing was recorded."
    figure = f"{spoken(recorded.measure)} of {format_money(recorded.amount)} was recorded"
    if audited.difference:
        due = format_money(audited.expected)
        finding = f"{_mispayment(audited).capitalize()}: a {figure}, and {due} was due."
    else:
        finding = f"Correct: a {figure}."
    caveat = "" if audited.stakes_checked else " A payout does not show if lost stakes were taken."
    return finding + caveat


def _mispayment(audited: BoxAudit) -> str:
    return f"{audited.verdict} by {format_money(abs(audited.difference or 0))}"


def _headline(round: Round, verdict: Verdict, boxes: Sequence[BoxAudit]) -> str:
    currency = f" {printable(round.currency)}" if round.currency else ""
    sentences = [
        f"Box {box.box.number} was {_mispayment(box)}{currency}." for box in boxes if box.difference
    ]
    if verdict is Verdict.IRREGULAR:
        sentences.insert(0, "The round breaks its rules.")
    return " ".join(sentences) or "Every recorded figure is right."


def _facts(round: Round) -> Iterator[tuple[str, str]]:
    most, min_ante, max_ante = round.table.max_payout, round.table.min_ante, round.table.max_ante
    yield "Ruleset", printable(round.ruleset.name)
    yield "Maximum payout", format_money(most) if most else "none"
    limits = [(word, limit) for word, limit in [("from", min_ante), ("to", max_ante)] if limit]
    if limits:
        yield "Ante", " ".join(f"{word} {format_money(limit)}" for word, limit in limits)
    if round.currency:
        yield "Currency", printable(round.currency)
    for label, value in round.labels.items():
        yield printable(label), printable(value)


def _dealer_rows(round: Round, dealer: DealerPlay | None) -> Iterator[DealerRow]:
    bought = dealer and dealer.bought_game
    if dealer is None:
        yield DealerRow("Dealer", round.dealer.cards, None, "As recorded")
    else:
        given_up = bought.replaced if bought else None
        yield DealerRow("Dealer", dealer.hand.cards, given_up, _standing(dealer.hand))
    if bought:
        change = f"Gave up {bought.replaced} and drew {', then '.join(bought.draws)}"
        caption = f"{change}. {_standing(bought.hand)}"
        yield DealerRow("Bought game", bought.hand.cards, bought.draws[-1], caption)
    elif round.dealer.draws:
        yield DealerRow("Drew", round.dealer.draws, None, "As recorded")


def _standing(hand: Hand) -> str:
    return f"{hand.name.capitalize()}: {'qualifies' if hand.qualifies else 'does not qualify'}"


def _section(box: Box, settled: BoxSettlement | None, audited: BoxAudit | None) -> BoxSection:
    player = f", player {printable(box.player)}" if box.player else ""
    title = f"Box {box.number}{' (blind)' if box.blind else ''}{player}"
    history = [("Dealt", spell(box.cards))]
    for action in box.actions:
        if isinstance(action, BuySixth):
            history.append(("Sixth card", action.card))
        elif isinstance(action, Exchange):
            history.append(("Exchanged", f"{spell(action.discard)} for {spell(action.draw)}"))
    return BoxSection(box, title, history, settled, audited)
