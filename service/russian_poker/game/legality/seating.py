"""The checks of seating: how many boxes are in play, and who plays them."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from russian_poker.game.faults import Fault, Violation
from russian_poker.game.legality.box import ReviewedBox
from russian_poker.game.money import Amount
from russian_poker.game.round import Box, Ruling, player_key
from russian_poker.game.ruleset import Rules
from russian_poker.i18n.message import Listed, say, say_count


def check_numbers(boxes: Sequence[Box]) -> Iterator[Fault]:
    """Yields each repeated box number. No ruling closes that, since it could be for either box."""
    numbers = [box.number for box in boxes]
    if len(set(numbers)) < len(numbers):
        for index, number in enumerate(numbers):
            if number in numbers[:index]:
                detail = say("Box {box} appears more than once.", box=number)
                yield Fault(Violation.DUPLICATE_BOX, ("boxes", index, "box"), detail)


def check_seating(
    in_play: Sequence[ReviewedBox], out_of_play: Sequence[Box], rules: Rules
) -> list[Fault]:
    """Returns the faults of seating, but for any that touches a box that is ruled to stand."""
    return [
        fault
        for fault in _seating_faults(in_play, out_of_play, rules)
        if not any(
            each.box.ruling is Ruling.STANDS and each.box.number in fault.touches
            for each in in_play
        )
    ]


def _seating_faults(
    in_play: Sequence[ReviewedBox], out_of_play: Sequence[Box], rules: Rules
) -> Iterator[Fault]:
    if len(in_play) > rules.max_boxes:
        detail = say_count(
            "{count} box is in play, and this house allows {most}.",
            "{count} boxes are in play, and this house allows {most}.",
            len(in_play),
            most=rules.max_boxes,
        )
        yield Fault(Violation.TOO_MANY_BOXES, ("boxes",), detail)

    numbers = set()
    players: dict[str | int, list[ReviewedBox]] = {}
    for each in in_play:
        if each.box.number not in numbers:
            numbers.add(each.box.number)
            players.setdefault(player_key(each.box), []).append(each)

    fewest = min(rules.open_boxes_per_player, rules.blind_boxes_per_player)
    for player, held in players.items():
        if len(held) > fewest:
            yield from _check_count(held, rules.open_boxes_per_player, blind=False)
            yield from _check_count(held, rules.blind_boxes_per_player, blind=True)
        if rules.equal_antes:
            yield from _check_antes(held)
        if rules.adjacent_boxes:
            # A player's box that is ruled out of play must not part the others.
            ruled_out = [box.number for box in out_of_play if player_key(box) == player]
            yield from _check_adjacent(held, ruled_out)


def _numbers(boxes: Sequence[ReviewedBox]) -> list[int]:
    return [each.box.number for each in boxes]


def _check_count(held: Sequence[ReviewedBox], most: int, *, blind: bool) -> Iterator[Fault]:
    alike = [each for each in held if each.box.blind == blind]
    if len(alike) <= most:
        return
    if blind:
        code = Violation.TOO_MANY_BLIND_BOXES
        detail = say_count(
            "One player has {count} blind box ({boxes}), and this house allows {most}.",
            "One player has {count} blind boxes ({boxes}), and this house allows {most}.",
            len(alike),
        )
    else:
        code = Violation.TOO_MANY_OPEN_BOXES
        detail = say_count(
            "One player has {count} open box ({boxes}), and this house allows {most}.",
            "One player has {count} open boxes ({boxes}), and this house allows {most}.",
            len(alike),
        )
    detail = detail.with_values(boxes=Listed(_numbers(alike)), most=most)
    yield Fault(code, ("boxes", alike[most].index), detail, _numbers(held))


def _check_antes(held: Sequence[ReviewedBox]) -> Iterator[Fault]:
    first = held[0].box
    if odd := next((each for each in held if each.box.ante != first.ante), None):
        detail = say(
            "One player has an ante of {ante} on box {box} and of {other_ante} on box {other_box}, "
            "and this house wants them equal.",
            ante=Amount(first.ante),
            box=first.number,
            other_ante=Amount(odd.box.ante),
            other_box=odd.box.number,
        )
        yield Fault(Violation.UNEQUAL_ANTES, ("boxes", odd.index, "ante"), detail, _numbers(held))


def _check_adjacent(held: Sequence[ReviewedBox], ruled_out: Collection[int]) -> Iterator[Fault]:
    for left, right in pairwise(sorted(held, key=lambda each: each.box.number)):
        low, high = left.box.number, right.box.number
        if any(number not in ruled_out for number in range(low + 1, high)):
            detail = say(
                "One player has boxes {low} and {high}, and this house wants them adjacent.",
                low=low,
                high=high,
            )
            path = ("boxes", right.index, "box")
            yield Fault(Violation.BOXES_NOT_ADJACENT, path, detail, _numbers(held))
            return
