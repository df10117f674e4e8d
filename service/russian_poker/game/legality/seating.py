"""The checks of seating: how many boxes are in play, and who plays them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import TypeAlias

from russian_poker.game.faults import Fault, Violation
from russian_poker.game.money import Amount
from russian_poker.game.round import Box, Ruling, player_key
from russian_poker.game.ruleset import Rules
from russian_poker.i18n.message import Listed, say, say_count

BoxesByIndex: TypeAlias = Mapping[int, Box]  # By their places among the record's boxes, in order.


def check_numbers(boxes: Sequence[Box]) -> Iterator[Fault]:
    """Yields each repeated box number. No ruling closes that, since it could be for either box."""
    seen = set()
    for index, box in enumerate(boxes):
        if box.number in seen:
            detail = say("Box {box} appears more than once.", box=box.number)
            yield Fault(Violation.DUPLICATE_BOX, ("boxes", index, "box"), detail)
        seen.add(box.number)


def check_seating(in_play: BoxesByIndex, boxes: Sequence[Box], rules: Rules) -> Iterator[Fault]:
    """Yields the faults of seating, but for any that touches a box that is ruled to stand."""
    for fault in _seating_faults(in_play, boxes, rules):
        rulings = [box.ruling for box in in_play.values() if box.number in fault.touches]
        if Ruling.STANDS not in rulings:
            yield fault


def _seating_faults(in_play: BoxesByIndex, boxes: Sequence[Box], rules: Rules) -> Iterator[Fault]:
    if len(in_play) > rules.max_boxes:
        detail = say_count(
            "{count} box is in play, and this house allows {most}.",
            "{count} boxes are in play, and this house allows {most}.",
            len(in_play),
            most=rules.max_boxes,
        )
        yield Fault(Violation.TOO_MANY_BOXES, ("boxes",), detail)

    numbers = set()
    players: dict[str | int, dict[int, Box]] = {}
    for index, box in in_play.items():
        if box.number not in numbers:
            numbers.add(box.number)
            players.setdefault(player_key(box), {})[index] = box

    fewest = min(rules.open_boxes_per_player, rules.blind_boxes_per_player)
    for player, held in players.items():
        if len(held) > fewest:
            yield from _check_count(held, rules.open_boxes_per_player, blind=False)
            yield from _check_count(held, rules.blind_boxes_per_player, blind=True)
        if rules.equal_antes:
            yield from _check_antes(held)
        if rules.adjacent_boxes:
            # A player's box that is ruled out of play must not part the others.
            ruled_out = [
                box.number
                for index, box in enumerate(boxes)
                if index not in in_play and player_key(box) == player
            ]
            yield from _check_adjacent(held, ruled_out)


def _numbers(boxes: BoxesByIndex) -> list[int]:
    return [box.number for box in boxes.values()]


def _check_count(held: BoxesByIndex, most: int, *, blind: bool) -> Iterator[Fault]:
    alike = {index: box for index, box in held.items() if box.blind == blind}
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
    yield Fault(code, ("boxes", [*alike][most]), detail, _numbers(held))


def _check_antes(held: BoxesByIndex) -> Iterator[Fault]:
    first, *_ = held.values()
    for index, box in held.items():
        if box.ante != first.ante:
            detail = say(
                "One player has an ante of {ante} on box {box} and of {other_ante} "
                "on box {other_box}, and this house wants them equal.",
                ante=Amount(first.ante),
                box=first.number,
                other_ante=Amount(box.ante),
                other_box=box.number,
            )
            yield Fault(Violation.UNEQUAL_ANTES, ("boxes", index, "ante"), detail, _numbers(held))
            return


def _check_adjacent(held: BoxesByIndex, ruled_out: Collection[int]) -> Iterator[Fault]:
    index_of = {box.number: index for index, box in held.items()}
    for low, high in pairwise(sorted(index_of)):
        if any(number not in ruled_out for number in range(low + 1, high)):
            detail = say(
                "One player has boxes {low} and {high}, and this house wants them adjacent.",
                low=low,
                high=high,
            )
            path = ("boxes", index_of[high], "box")
            yield Fault(Violation.BOXES_NOT_ADJACENT, path, detail, _numbers(held))
            return
