"""Takes every five- and six-card hand through the product, and checks what comes out."""

import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache
from itertools import pairwise
from math import comb
from typing import NamedTuple, cast

from pokerkit import StandardHighHand

from russian_poker.game.cards import Cards
from russian_poker.game.combinations import paid_combinations
from russian_poker.game.hands import best_hand
from russian_poker.rulebook import load_rulebook
from verification import super_bet
from verification.census import COUNTS, hands, suit_lengths
from verification.definition import Made, first_and_second, made_of

CLASSIC = load_rulebook()["classic"].rules
STRAIGHT_AND_PAIR = replace(CLASSIC, paired_straight="straight_and_pair")


class Survey(NamedTuple):
    cells: Counter[tuple[str, str]]
    paired_straights: int
    classes: set[tuple[str, ...]]
    disagreements: list[str]
    five_card_hands: dict[tuple[str, ...], set[int]]  # The strengths met in each class.


def class_of(cards: tuple[str, ...], lengths: tuple[int, ...]) -> tuple[str, ...]:
    """One hand to stand for all with these ranks and, if there is a flush, this flush."""
    if lengths[0] >= 5:
        return cards
    return tuple(rank + "shdc"[at % 4] for at, rank in enumerate(sorted(card[0] for card in cards)))


by_definition = cache(first_and_second)


def survey(lengths: tuple[int, ...]) -> Survey:
    cells: Counter[tuple[str, str]] = Counter()
    paired_straights = 0
    classes, disagreements = set(), []
    strengths: dict[tuple[str, ...], set[int]] = {}
    for names, weight in hands(lengths):
        cards, example = cast(Cards, names), class_of(names, lengths)
        hand = best_hand(cards)
        paid = paid_combinations(cards, hand, CLASSIC)
        second = paid[1].category if paid[1:] else "alone"
        cells[hand.category, second] += weight
        if hand.category == second == "straight":
            other = paid_combinations(cards, hand, STRAIGHT_AND_PAIR)[1]
            paired_straights += weight * (other.category == "pair")

        classes.add(example)
        made: list[Made | None] = [made_of(combination.cards) for combination in paid]
        if (
            made != by_definition(example)
            or [each.category for each in paid] != [each.category for each in made if each]
            or not all(set(each.cards) <= set(cards) for each in paid)
            or (paid[1:] and set(paid[1].cards) <= set(paid[0].cards))
        ):
            disagreements.append(" ".join(cards))
        if len(cards) == 5:
            strengths.setdefault(example, set()).add(hand.strength)
    return Survey(cells, paired_straights, classes, disagreements, strengths)


def claims(size: int, surveys: list[Survey]) -> Iterator[tuple[bool, str]]:
    cells = sum((part.cells for part in surveys), Counter())
    yield cells.total() == comb(52, size), f"{cells.total():,} hands of {size} cards are counted"

    table = COUNTS[str(size)]
    due = Counter(
        {(first, second): table[first][second] for first in table for second in table[first]}
    )
    wrong = sorted(f"{first}+{second}" for first, second in (cells - due) + (due - cells))
    yield not wrong, f"all {len(due)} cells of their table match {', '.join(wrong)}"

    classes = set().union(*(part.classes for part in surveys))
    odd = [hand for part in surveys for hand in part.disagreements]
    yield not odd, f"their {len(classes):,} classes agree with the definition {', '.join(odd[:3])}"

    if size == 6:
        paired = sum(part.paired_straights for part in surveys)
        yield paired == COUNTS["paired_straights"], f"{paired:,} are paired straights"
    else:
        ranked = sorted(
            {
                (strength, StandardHighHand("".join(example)))
                for part in surveys
                for example, strengths in part.five_card_hands.items()
                for strength in strengths
            }
        )
        rising = all(low[0] < high[0] and low[1] < high[1] for low, high in pairwise(ranked))
        yield (
            rising and len(ranked) == 7462,
            f"{len(ranked):,} distinct hands are in PokerKit's order",
        )


def all_claims() -> Iterator[tuple[bool, str]]:
    with ProcessPoolExecutor() as pool:
        for size in (5, 6):
            yield from claims(size, [*pool.map(survey, suit_lengths(size))])
        yield from super_bet.claims(pool.map(super_bet.survey, super_bet.FIRST_CARDS))


def main() -> int:
    proved = True
    for holds, claim in all_claims():
        print("ok    " if holds else "FAILED", claim.strip(), flush=True)
        proved &= holds
    return 0 if proved else 1


if __name__ == "__main__":
    sys.exit(main())
