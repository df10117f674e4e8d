"""The answer of `edge` as a manager reads it: its sentences and tables, in no format yet."""

from collections.abc import Iterator, Mapping, Sequence
from math import hypot, sqrt
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from russian_poker.documents.answers import options_document
from russian_poker.game.cards import CardList
from russian_poker.game.money import Amount
from russian_poker.game.names import ACTION_NAMES
from russian_poker.game.round import ActionType
from russian_poker.game.ruleset import Rules, Ruleset
from russian_poker.i18n.formatter import Value
from russian_poker.i18n.message import Capitalized, Message, say, say_as, say_count, sentences
from russian_poker.rendering.formatters import Figure, Joined
from russian_poker_backoffice.edge.answer import EdgeAnswer, Edges, HandAnswer, Question
from russian_poker_backoffice.toml import toml_value

if TYPE_CHECKING:
    from russian_poker_backoffice.edge.solver import Choice, Edge

_SHORT_OF_BEST = 0.1  # The most by which the solver's play of one box falls short, in percent.
_BOXES_PLAYED = (10_000, 100_000, 1_000_000)  # Over fewer, results are far from a normal curve.


class Table(NamedTuple):
    headings: Sequence[Value]
    rows: Sequence[Sequence[Value]]  # Each has a name, and then its figures.


Parts: TypeAlias = Iterator[Message | Table]


class Section(NamedTuple):
    title: Message
    parts: Sequence[Message | Table]


class AnswerSheet(NamedTuple):
    title: Message
    ruleset: Ruleset
    headline: Message
    is_warning: bool
    summary: Sequence[Message]
    sections: Sequence[Section]


def sheet_of(answer: EdgeAnswer | HandAnswer) -> AnswerSheet:
    return _hand_sheet(answer) if isinstance(answer, HandAnswer) else _edge_sheet(answer)


def _edge_sheet(answer: EdgeAnswer) -> AnswerSheet:
    question, edges, before = answer
    sections = _sections(
        (say("What the change costs"), _cost(question, before, edges) if before else iter(())),
        (say("How sure this is"), _certainty(question.rules, edges)),
        (say("What luck can do"), _luck(edges.one)),
        (say("What this assumes"), _assumptions(question, edges)),
        (say("How the best player starts"), _first_moves(edges.one)),
    )
    title = say("The house's edge after a change") if before else say("The house's edge")
    loses = any(edge.house_edge < 0 for edge in (edges.one, edges.together) if edge)
    summary = [*_summary(question, edges)]
    return AnswerSheet(title, question.ruleset, _headline(edges), loses, summary, sections)


def _sections(*titled: tuple[Message, Parts]) -> list[Section]:
    return [Section(title, listed) for title, parts in titled if (listed := [*parts])]


def _headline(edges: Edges) -> Message:
    if edges.one.house_edge < 0:
        return say("The house loses, even to a player with one box.")
    if edges.together and edges.together.house_edge < 0:
        return say("The house loses to a player with several boxes, though not to a single box.")
    if edges.together:
        return say("The house wins against one box, and no way was found to beat it with several.")
    return say("The house wins against one box.")


def _summary(question: Question, edges: Edges) -> Iterator[Message]:
    one, boxes, together = edges
    yield (
        say("Against best play on one box, it loses {size} of the ante on average.")
        if one.house_edge < 0
        else say("Against best play on one box, it keeps {size} of the ante on average.")
    ).with_values(size=_percent(abs(one.house_edge)))
    yield _in_money(question, one.house_edge)
    if together:
        yield (
            say_count(
                "If a player sees {count} box together, the house loses at least {size} on each.",
                "If a player sees {count} boxes together, the house loses at least {size} on each.",
                boxes,
            )
            if together.house_edge < 0
            else say_count(
                "If a player sees {count} box together, the house keeps at most {size} on each.",
                "If a player sees {count} boxes together, the house keeps at most {size} on each.",
                boxes,
            )
        ).with_values(size=_percent(abs(together.house_edge)))
    if _is_near_zero(one) or (one.house_edge >= 0 and together and _is_near_zero(together)):
        yield say("The game is too near to even to be sure who wins.")


def _is_near_zero(edge: "Edge") -> bool:
    return -2 * edge.error < edge.house_edge < 2 * edge.error + _SHORT_OF_BEST


def _in_money(question: Question, percent: float) -> Message:
    antes = round(abs(percent) * 100)
    if question.ante:
        return say(
            "At an ante of {ante}, that is about {amount} for every 10,000 boxes played.",
            ante=Amount(question.ante),
            amount=Amount(antes * question.ante),
        )
    return say_count(
        "That is about {count} ante for every 10,000 boxes played.",
        "That is about {count} antes for every 10,000 boxes played.",
        antes,
    )


def _cost(question: Question, before: Edges, after: Edges) -> Parts:
    yield from _changes(question)
    rows = [_compared(say("One box"), before.one, after.one)]
    if before.together or after.together:
        # Where a player may hold only one box, that is the most that they can see.
        several = [each.together or each.one for each in (before, after)]
        rows.append(_compared(say("Several boxes (upper limit)"), *several))
    headings = [say_as("a change of rules", "Before"), say_as("a change of rules", "After")]
    yield Table([say("The house's edge"), *headings, say_as("a change of rules", "Change")], rows)
    if before.boxes != after.boxes:
        yield say(
            "The boxes that a player sees together go from {before} to {after}.",
            before=before.boxes,
            after=after.boxes,
        )
    gain = _gain(before.one, after.one)
    if not gain:
        yield say("On one box, the change makes no difference that can be measured.")
        return
    cost = (
        say("On one box, the change costs the house {size} of the ante.")
        if gain < 0
        else say("On one box, the change gains the house {size} of the ante.")
    ).with_values(size=_percent(abs(gain)))
    yield sentences(cost, _in_money(question, gain))
    if abs(gain) < 2 * hypot(before.one.error, after.one.error):
        yield say("So small a difference may be only the error of the two estimates.")


def _compared(name: Message, before: "Edge", after: "Edge") -> list[Value]:
    gain = _percent(_gain(before, after), "+z.2f")
    return [name, _percent(before.house_edge), _percent(after.house_edge), gain]


def _gain(before: "Edge", after: "Edge") -> float:
    """Returns the difference of the edges as they are printed, so that a table adds up."""
    return round(after.house_edge, 2) - round(before.house_edge, 2)


def _changes(question: Question) -> Iterator[Message]:
    before, after = _entries(question.ruleset.rules), _entries(question.rules)
    absent = say_as("an empty table or list", "none")
    for option in before | after:
        if before.get(option) != after.get(option):
            yield say(
                "{option} changes from {before} to {after}.",
                option=option,
                before=before.get(option, absent),
                after=after.get(option, absent),
            )


def _entries(rules: Rules) -> dict[str, str]:
    """Returns the options as a ruleset's file has them, with each entry of a pay table apart."""
    entries: dict[str, str] = {}
    for option, value in options_document(rules).items():
        if isinstance(value, Mapping):
            entries |= {f"{option}.{hand}": toml_value(odds) for hand, odds in value.items()}
        else:
            entries[option] = toml_value(value)
    return entries


def _certainty(rules: Rules, edges: Edges) -> Parts:
    one, boxes, together = edges
    rows = [[say("One box"), _percent(one.house_edge), _percent(one.error)]]
    if together:
        name = say_count("{count} box together", "{count} boxes together", boxes)
        limit = say("at most {edge}", edge=_percent(together.house_edge))
        rows.append([name, limit, _percent(together.error)])
    yield Table(["", say("The house's edge"), say("Standard error")], rows)
    yield say(
        "An edge is in percent of the ante, and below zero the house loses. It is an estimate, "
        "which is right to within two standard errors 19 times in 20."
    )
    played = say(
        "It is the edge against a strategy that can be played, so the true one is no higher."
    )
    yield sentences(played, *_shortfall(rules, edges))


def _shortfall(rules: Rules, edges: Edges) -> Iterator[Message]:
    """Says how far the solver's play can be from the best. Its tables are rough on later draws."""
    if ActionType.EXCHANGE in rules.offered_actions and len(rules.exchange_fees) > 1:
        yield say("With repeat exchanges it may be well lower, since a better strategy may exist.")
        return
    margin = _percent(_SHORT_OF_BEST, ".1f")
    yield say("For one box, the true one is at most {margin} of the ante lower.", margin=margin)
    if edges.together:
        yield say("For several boxes it may be lower still, since a better strategy may exist.")


def _luck(edge: "Edge") -> Parts:
    yield say(
        "The result of one box has a standard deviation of {deviation} antes. "
        "About 19 times in 20, the house's result in antes falls within these limits.",
        deviation=Figure(f"{edge.deviation:.1f}"),
    )
    rows: list[list[Value]] = []
    for played in _BOXES_PLAYED:
        mean, swing = played * edge.house_edge / 100, 2 * edge.deviation * sqrt(played)
        results = (mean, mean - swing, mean + swing)
        rows.append([played, *(Figure(f"{round(each, -1):+z.0f}") for each in results)])
    limits = [say_as("a range", "From"), say_as("a range", "To")]
    yield Table([say("Boxes played singly"), say("Mean, in antes"), *limits], rows)


def _assumptions(question: Question, edges: Edges) -> Parts:
    yield say(
        "The player sees one of the dealer's cards, and makes the best of every choice that "
        "the rules offer. Real players make mistakes, and the house does better against them."
    )
    yield _cap(question)
    if edges.together:
        yield say(
            "With several boxes, the cards dealt to all of them are seen before any acts. "
            "Players who show each other their cards gain in the same way."
        )
    if edges.boxes > question.rules.max_boxes:
        yield say_count(
            "These rules allow only {count} box in a round.",
            "These rules allow only {count} boxes in a round.",
            question.rules.max_boxes,
        )
    if question.rules.bonus_pay_table:
        yield say("No bonus is staked. The rules sheet gives the return of each bonus.")
    yield say("The deck is fairly shuffled for each round, and every box is paid what it is due.")


def _cap(question: Question) -> Message:
    if question.ante and question.max_payout:
        return say(
            "The ante is {ante}, and the maximum payout is {cap}.",
            ante=Amount(question.ante),
            cap=Amount(question.max_payout),
        )
    return say("There is no maximum payout. A table that has one pays out less.")


def _first_moves(edge: "Edge") -> Parts:
    rows = [
        [Capitalized(ACTION_NAMES[move]), _percent(100 * share, ".1f")]
        for move, share in edge.first_moves.items()
        if share
    ]
    yield Table([say("First choice"), say("Share of hands")], rows)
    yield say(
        "On average, a box puts down {staked} antes in stakes and fees.",
        staked=Figure(f"{edge.staked:.2f}"),
    )


def _hand_sheet(answer: HandAnswer) -> AnswerSheet:
    question, (cards, up, seen), choices = answer
    if choices:
        headline = say("The best choice: {choice}.", choice=_choice_name(choices[0]))
    else:
        headline = say("This hand is paid at once, so there is nothing to choose.")
    summary = [
        say(
            "The box holds {cards}, and the dealer shows {up}.",
            cards=CardList(cards),
            up=CardList((up,)),
        ),
        *([say("Also out of the deck: {cards}.", cards=CardList(seen))] if seen else []),
        *_changes(question),
        _cap(question),
    ]
    sections = _sections((say("What each choice is worth"), _values(choices)))
    return AnswerSheet(say("One hand"), question.ruleset, headline, False, summary, sections)


def _values(choices: Sequence["Choice"]) -> Parts:
    if not choices:
        return
    yield say(
        "A value is the player's net on average, in antes and after fees, with best play from "
        "there on. Those of folding and betting are exact, and those of drawing are estimates."
    )
    rows: list[list[Value]] = [
        [Capitalized(_choice_name(each)), Figure(f"{each.value:+z.3f}")] for each in choices
    ]
    yield Table([say("First choice"), say_as("of a choice", "Value")], rows)


def _choice_name(choice: "Choice") -> Message:
    if choice.discard:
        return say("exchange {cards}", cards=CardList(choice.discard))
    return ACTION_NAMES[choice.type]


def _percent(percent: float, form: str = "z.2f") -> Value:
    return Joined([Figure(format(percent, form)), "%"], between="")
