"""Following a box's cards through its sixth card or its exchanges."""

from collections.abc import Iterator, Sequence

from russian_poker.game.cards import HAND_SIZE, UNSEEN, Card, Cards, spell
from russian_poker.game.legality.findings import Finding, Path, Violation, count_of
from russian_poker.game.round import Box, BuySixth, Draw, Exchange
from russian_poker.game.ruleset import Rules


class Holding:
    """A box's cards, as far as the record shows them. Paths start at the box."""

    def __init__(self, box: Box, draws: Sequence[Draw], rules: Rules) -> None:
        self.findings: list[Finding] = []
        self.revealed: list[tuple[Card, Path]] = []  # Dealt unseen, then named as a discard.
        self._seen: list[Card] = []
        self._unseen: list[Path] = []
        self._unknown_discard: Path | None = None  # One of `_seen` is gone, but which?
        self._size = HAND_SIZE

        self._take(box.cards, ("cards",))
        for turn, draw in enumerate(draws):
            if isinstance(draw, BuySixth):
                self._size += 1
                if draw.card == UNSEEN:
                    self._unseen.append(("actions", turn, "card"))
                else:
                    self._seen.append(draw.card)
            else:
                if not self.findings:  # After a bad exchange, no one can say what the box holds.
                    self._discard(box.number, draw.discard, ("actions", turn, "discard"))
                    self._take(draw.draw, ("actions", turn, "draw"))
                self.findings += _check_exchange(box.number, draws[:turn], draw, rules)

    @property
    def final_cards(self) -> Cards:
        if self._unknown_discard or self.findings:
            return (UNSEEN,) * self._size
        return (*self._seen, *(UNSEEN,) * len(self._unseen))

    @property
    def unseen_at(self) -> Path | None:
        """A `??` that hides the final cards."""
        return self._unseen[0] if self._unseen else self._unknown_discard

    def _take(self, cards: Cards, path: Path) -> None:
        for place, card in enumerate(cards):
            if card == UNSEEN:
                self._unseen.append((*path, place))
            else:
                self._seen.append(card)

    def _discard(self, number: int, cards: Cards, path: Path) -> None:
        held = spell(self._seen)
        # Named cards go first, so that a `??` never takes the place that one of them needs.
        for place, card in sorted(enumerate(cards), key=lambda entry: entry[1] == UNSEEN):
            at = (*path, place)
            if card != UNSEEN and card in cards[:place]:
                detail = f"Box {number} discards {card} twice."
                self.findings.append(Finding(Violation.INVALID_EXCHANGE, at, detail))
            elif card in self._seen:
                self._seen.remove(card)
            elif self._unseen:
                self._unseen.pop()
                if card != UNSEEN:
                    self.revealed.append((card, at))
            elif card == UNSEEN:
                self._unknown_discard = at
            else:
                detail = f"Box {number} discards {card}, which is not in its hand ({held})."
                self.findings.append(Finding(Violation.INVALID_EXCHANGE, at, detail))
        if len(cards) == HAND_SIZE:  # Whatever they were, they are all gone.
            self._seen, self._unseen, self._unknown_discard = [], [], None


def _check_exchange(
    number: int, earlier: Sequence[Draw], exchange: Exchange, rules: Rules
) -> Iterator[Finding]:
    turn, discarded, drawn = len(earlier), len(exchange.discard), len(exchange.draw)

    def invalid(fault: str, *field: str) -> Finding:
        detail = f"Box {number} {fault}."
        return Finding(Violation.INVALID_EXCHANGE, ("actions", turn, *field), detail)

    if turn == len(rules.exchange_fees):
        yield invalid(f"makes exchange number {turn + 1}, and this house allows {turn}")
    elif 0 < turn < len(rules.exchange_fees):
        last = earlier[-1]
        if isinstance(last, Exchange) and len(last.discard) > 1:
            yield invalid(
                f"exchanges again after exchanging {len(last.discard)} cards, "
                "which is allowed only after exchanging one"
            )
    if not rules.exchange_min_cards <= discarded <= rules.exchange_max_cards:
        limits = f"{rules.exchange_min_cards} to {rules.exchange_max_cards}"
        cards = count_of(discarded, "card", "cards")
        yield invalid(f"discards {cards}, and this house allows {limits}", "discard")
    if drawn != discarded:
        yield invalid(f"discards {count_of(discarded, 'card', 'cards')} but draws {drawn}", "draw")
