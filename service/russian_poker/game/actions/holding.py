"""Following a box's cards through its sixth card or its exchanges. Paths start at the box."""

from collections.abc import Iterator, Sequence

from russian_poker.game.cards import HAND_SIZE, UNSEEN, Card, Cards, spell
from russian_poker.game.faults import Fault, Path, Violation, count_of
from russian_poker.game.round import Box, BuySixth, Draw, Exchange
from russian_poker.game.ruleset import Rules


class Holding:
    """A box's cards, as far as the record shows them."""

    __slots__ = ("_cards", "_unknown_discard", "_unseen", "faults", "revealed")

    def __init__(self, box: Box, draws: Sequence[Draw], rules: Rules) -> None:
        self.faults: list[Fault] = []
        self.revealed: list[tuple[Card, Path]] = []  # Dealt unseen, then named as a discard.
        self._cards: list[Card] = []
        self._unseen: list[Path] = []  # Where each ?? among the cards came from.
        self._unknown_discard: Path | None = None  # One of the cards is gone, but which?

        self._take(box.cards, ("cards",))
        for turn, draw in enumerate(draws):
            if isinstance(draw, BuySixth):
                self._cards.append(draw.card)
                if draw.card == UNSEEN:
                    self._unseen.append(("actions", turn, "card"))
            else:
                if not self.faults:  # After a bad exchange, no one can say what the box holds.
                    self._discard(box.number, draw.discard, ("actions", turn, "discard"))
                    self._take(draw.draw, ("actions", turn, "draw"))
                self.faults += _check_exchange(box.number, draws[:turn], draw, rules)

    def final_cards(self) -> Cards:
        if self._unknown_discard or self.faults:
            return (UNSEEN,) * HAND_SIZE
        return tuple(self._cards)

    def unseen_at(self) -> Path | None:
        """A ?? that hides the final cards."""
        return self._unseen[0] if self._unseen else self._unknown_discard

    def _take(self, cards: Cards, path: Path) -> None:
        self._cards += cards
        if UNSEEN in cards:
            self._unseen += [(*path, place) for place, card in enumerate(cards) if card == UNSEEN]

    def _discard(self, number: int, cards: Cards, path: Path) -> None:
        held = self._cards.copy()
        for place, card in enumerate(cards):
            if card == UNSEEN:
                continue
            if card in cards[:place]:
                self._refuse(f"Box {number} discards {card} twice.", (*path, place))
            elif card in self._cards:
                self._cards.remove(card)
            elif self._discard_unseen():
                self.revealed.append((card, (*path, place)))
            else:
                detail = f"Box {number} discards {card}, which is not in its hand ({spell(held)})."
                self._refuse(detail, (*path, place))
        # These come last, so that none takes the ?? that a named card needs.
        for _ in range(cards.count(UNSEEN)):
            if not self._discard_unseen():
                self._unknown_discard = (*path, cards.index(UNSEEN))
        if len(cards) == HAND_SIZE:  # Whatever they were, they are all gone.
            self._cards, self._unseen, self._unknown_discard = [], [], None

    def _discard_unseen(self) -> bool:
        if not self._unseen:
            return False
        self._unseen.pop()
        self._cards.remove(UNSEEN)
        return True

    def _refuse(self, detail: str, path: Path) -> None:
        self.faults.append(Fault(Violation.INVALID_EXCHANGE, path, detail))


def _check_exchange(
    number: int, earlier: Sequence[Draw], exchange: Exchange, rules: Rules
) -> Iterator[Fault]:
    turn, discarded, drawn = len(earlier), len(exchange.discard), len(exchange.draw)

    def invalid(fault: str, *field: str) -> Fault:
        detail = f"Box {number} {fault}."
        return Fault(Violation.INVALID_EXCHANGE, ("actions", turn, *field), detail)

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
