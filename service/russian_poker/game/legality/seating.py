"""How many boxes are in play, and who plays them."""

from collections.abc import Iterator, Sequence

from russian_poker.game.faults import Fault, Violation, count_of
from russian_poker.game.round import Box, player_key
from russian_poker.game.ruleset import Rules


def check_seating(boxes: Sequence[Box], rules: Rules) -> Iterator[Fault]:
    if len(boxes) > rules.max_boxes:
        detail = f"{len(boxes)} boxes are in play, and this house allows {rules.max_boxes}."
        yield Fault(Violation.TOO_MANY_BOXES, ("boxes",), detail)

    numbers = set()
    held: dict[tuple[str | int, bool], list[int]] = {}
    for index, box in enumerate(boxes):
        if box.number in numbers:
            detail = f"Box {box.number} appears more than once."
            yield Fault(Violation.DUPLICATE_BOX, ("boxes", index, "box"), detail)
        else:
            numbers.add(box.number)
            held.setdefault((player_key(box), box.blind), []).append(index)

    for (_, blind), indexes in held.items():
        most = rules.blind_boxes_per_player if blind else rules.open_boxes_per_player
        if len(indexes) > most:
            yield _too_many_for_one_player(boxes, indexes, most)


def _too_many_for_one_player(boxes: Sequence[Box], indexes: Sequence[int], most: int) -> Fault:
    excess = boxes[indexes[most]]
    kind = "blind" if excess.blind else "open"
    code = Violation.TOO_MANY_BLIND_BOXES if excess.blind else Violation.TOO_MANY_OPEN_BOXES
    held = count_of(len(indexes), f"{kind} box", f"{kind} boxes")
    numbers = ", ".join(str(boxes[index].number) for index in indexes)
    detail = f"One player has {held} ({numbers}), and this house allows {most}."
    touches = [box.number for box in boxes if player_key(box) == player_key(excess)]
    return Fault(code, ("boxes", indexes[most]), detail, touches)
