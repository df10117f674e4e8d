"""Matches columns to fields. A header suggests a field, and the cells under it must bear it out."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cached_property
from itertools import pairwise
from statistics import mode
from typing import NamedTuple

from russian_poker.game.cards import HAND_SIZE
from russian_poker.labels import usual_label
from russian_poker.rows.amounts import readings_of
from russian_poker.rows.cells import BETS, BLANKS, FLAGS, cards_in, read_box_number
from russian_poker.rows.fields import FIELDS, PAYMENTS, FieldKind, field_named
from russian_poker_backoffice.logs.profile import CardSigns
from russian_poker_backoffice.logs.spreadsheets.header import DRAWS, Guess, guesses

# Words that say of a column that it is the bet.
PLAYS = "игра|играет|бет|bet|play|played|call|raise"
FOLDS = "пас|сброс|фолд|fold|folded|pass"

_MOST_VALUES = 50
_NEARLY_ALL = 0.9  # A few cells may be damaged.
_HANDS = ("cards", "dealer_cards")
_OF_THE_DEALER = re.compile("dealer|up.?card|hole|дилер|крупье|открыт|закрыт", re.IGNORECASE)
_CLUB_CARD = re.compile("(№|номер) ?карты|card.?(no|num|id|#)|^(карта|card)$", re.IGNORECASE)
_BETTING = re.compile(f"{PLAYS}|{FOLDS}", re.IGNORECASE)


class SampledColumn:
    """A column's header, and its cell in each of the rows that are surveyed."""

    def __init__(self, header: str, cells: Sequence[str], signs: CardSigns) -> None:
        self.header, self.cells, self._signs = header, cells, signs
        self.values = [*filter(None, dict.fromkeys(cells))][:_MOST_VALUES]
        self.filled = [text for text in self.values if text not in BLANKS]

    def holds(self, is_right: Callable[[str], object]) -> bool:
        """Returns whether nearly all its values pass a test. An empty column passes any."""
        return sum(map(bool, map(is_right, self.filled))) >= _NEARLY_ALL * len(self.filled)

    def cards_in(self, text: str) -> int:
        return 0 if text in BLANKS else len(cards_in(self._signs.as_ours(text)))

    @cached_property
    def card_count(self) -> int:
        """How many cards a cell most often has, or 0 if this is no column of cards."""
        has_cards = self.filled and self.holds(self.cards_in)
        return mode(map(self.cards_in, self.filled)) if has_cards else 0

    @cached_property
    def amounts(self) -> list[Decimal]:
        """Each cell as an amount, or else 0. One that could be two is read with a decimal point."""
        read = {text: next(iter(readings_of(text).values()), "0") for text in {*self.cells}}
        return [Decimal(read[text]) for text in self.cells]


class Match(NamedTuple):
    field: str
    columns: Sequence[SampledColumn]  # Several if a hand is spread over them.
    is_sure: bool


def matches_for(
    columns: Sequence[SampledColumn], given: Mapping[str, Sequence[SampledColumn]]
) -> list[Match]:
    """Returns the fields that these columns probably are, beside those that are `given`."""
    matcher = _Matcher(given)
    matcher.take([*_hands_among(columns)])
    # Others are judged beside the ante and the discard, so the plainest headers go first.
    for fields in ("ante", "discard"), FIELDS:
        free = [column for column in columns if not matcher.has(column)]
        matcher.take([each for it in free for each in matcher.claims(it) if each.field in fields])
    matcher.share_draws()
    return matcher.matches


class _Matcher:
    def __init__(self, given: Mapping[str, Sequence[SampledColumn]]) -> None:
        self.matches: list[Match] = []
        self._columns = dict(given)

    def has(self, column: SampledColumn) -> bool:
        return any(column in columns for columns in self._columns.values())

    def take(self, claims: Sequence[Match]) -> None:
        """Gives each field to its best claim, which is not sure if another is as good."""
        for claim in sorted(claims, key=lambda each: (not _is_ours(each), not each.is_sure)):
            if claim.field in self._columns or any(map(self.has, claim.columns)):
                continue
            rivals = (
                it for it in claims if it.field == claim.field and it.columns != claim.columns
            )
            is_rivalled = not _is_ours(claim) and any(each.is_sure for each in rivals)
            self.matches.append(claim._replace(is_sure=claim.is_sure and not is_rivalled))
            self._columns[claim.field] = claim.columns

    def claims(self, column: SampledColumn) -> Iterator[Match]:
        """Yields each field that a column may be, the likeliest first."""
        if usual_label(column.header):
            return
        named = [*guesses(column.header)]
        if any(map(_BETTING.fullmatch, column.filled)):
            yield Match("bet", [column], any(each.field == "bet" for each in named))
        if _CLUB_CARD.search(column.header):
            named.insert(0, Guess("player", is_sure=False))
        for field, is_plain in named:
            if field in PAYMENTS and not is_plain and self._fits(field, column):
                yield Match(self._measure_of(column, field), [column], False)
            elif self._fits(field, column, is_plain):
                yield Match(field, [column], is_plain or self._proves(field, column))
            elif is_plain:  # Its words or signs may be the export's own.
                yield Match(field, [column], False)

    def _fits(self, field: str, column: SampledColumn, is_plain: bool = False) -> bool:
        """Returns whether the cells could be this field. `is_plain` says that the header is."""
        # A draw costs an ante too, so only the header can say that this is the game's price.
        if field == "buy_game" and is_plain and self._is_multiple_of_ante(column, 1):
            return True
        match FIELDS[field].kind:
            case FieldKind.CARDS if field in _HANDS:
                return column.card_count == HAND_SIZE
            case FieldKind.CARDS:
                most = 1 if field == "sixth_card" else HAND_SIZE
                return column.holds(lambda text: 0 < column.cards_in(text) <= most)
            case FieldKind.BOX:
                return column.holds(lambda text: isinstance(read_box_number(text), int))
            case FieldKind.FLAG:
                return column.holds(lambda it: it.lower() in FLAGS or read_box_number(it) in (0, 1))
            case FieldKind.AMOUNT:
                return column.holds(readings_of)
            case FieldKind.BET | FieldKind.CAP:
                return column.holds(lambda it: readings_of(it) or it.lower() in (*BETS, "none"))
            case FieldKind.WORD:
                return is_plain or not (column.card_count or any(column.amounts))
            case FieldKind.TEXT:
                is_money = any(each < 0 or each % 1 for each in column.amounts if abs(each) < 1e15)
                return not column.card_count and not is_money

    def _proves(self, field: str, column: SampledColumn) -> bool:
        """Returns whether the cells settle what a header only hints at."""
        if field == "bet":
            return self._is_multiple_of_ante(column, 2)
        if field == "draw":
            counts = {*self._drawn_and_discarded(column)} - {(0, 0), (1, 0)}
            return bool(counts) and all(drawn == discarded for drawn, discarded in counts)
        return False

    def _is_multiple_of_ante(self, column: SampledColumn, times: int) -> bool:
        pairs = [(amount, ante) for amount, ante in self._beside_ante(column) if amount]
        right = sum(amount == times * ante for amount, ante in pairs)
        return bool(pairs) and right >= _NEARLY_ALL * len(pairs)

    def _beside_ante(self, column: SampledColumn) -> Iterator[tuple[Decimal, Decimal]]:
        for antes in self._columns.get("ante", ()):
            yield from zip(column.amounts, antes.amounts, strict=True)

    def _drawn_and_discarded(self, column: SampledColumn) -> Iterator[tuple[int, int]]:
        discards = [each.cells for each in self._columns.get("discard", ())]
        for drawn, *discarded in {*zip(column.cells, *discards, strict=True)}:
            yield column.cards_in(drawn), sum(map(column.cards_in, discarded))

    def _measure_of(self, column: SampledColumn, hinted: str) -> str:
        """Returns the likeliest measure. Only a net is negative, and a payout is often an ante."""
        lowest = min(column.amounts, default=0)
        if lowest < 0 or not any(column.amounts) or (hinted == "net" and lowest > 0):
            return "net" if lowest else hinted
        is_payout = any(paid == ante for paid, ante in self._beside_ante(column) if paid)
        return "payout" if is_payout else "total_return"

    def share_draws(self) -> None:
        """Makes the column of draws the sixth card's too, if it has a card with no discard."""
        if "sixth_card" not in self._columns:
            self.matches += [
                match._replace(field="sixth_card")
                for match in self.matches
                if match.field == "draw" and (1, 0) in self._drawn_and_discarded(match.columns[0])
            ]


def _is_ours(match: Match) -> bool:
    """Returns whether its header is our own name, which an audit reads whatever a draft says."""
    return field_named(match.columns[0].header) == match.field


def _hands_among(columns: Sequence[SampledColumn]) -> Iterator[Match]:
    """Yields each set of columns whose cards come to five: one column, five, or one and four."""
    drawn = (*DRAWS, "discard", "dealer_draws")
    parts = [it for it in columns if it.card_count and not _named(it, drawn)]
    for is_named_as_dealers in True, False:
        hand: list[SampledColumn] = []
        for part in parts:
            if bool(_OF_THE_DEALER.search(part.header)) is not is_named_as_dealers:
                continue
            hand.append(part)
            while sum(each.card_count for each in hand) > HAND_SIZE:
                del hand[0]
            if sum(each.card_count for each in hand) == HAND_SIZE:
                yield _hand(hand, is_named_as_dealers)
                hand = []


def _hand(columns: Sequence[SampledColumn], is_named_as_dealers: bool) -> Match:
    headers = [column.header for column in columns]
    for field in _HANDS:
        if len(columns) == 1 and Guess(field, is_sure=True) in guesses(headers[0]):
            return Match(field, columns, True)
    if is_named_as_dealers:
        is_sure = all(re.search("(?i)dealer|дилер", it) for it in headers)
        return Match("dealer_cards", columns, is_sure)
    # The rows of a round share the dealer's hand, and never a player's.
    hands = zip(*(column.cells for column in columns), strict=True)
    is_shared = any(
        one == other and BLANKS.isdisjoint(one) and "?" not in one[0]
        for one, other in pairwise(hands)
    )
    return Match("dealer_cards" if is_shared else "cards", columns, False)


def _named(column: SampledColumn, fields: Collection[str]) -> bool:
    return next((each.field in fields for each in guesses(column.header)), False)
