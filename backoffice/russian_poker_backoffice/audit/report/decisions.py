"""What a report says of the players' choices, and of what it could not look for."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from russian_poker.i18n.formatter import Value
from russian_poker.i18n.message import Message, say, say_as, say_count
from russian_poker_backoffice.audit.decisions import MOST_RULESETS, DecisionTally
from russian_poker_backoffice.audit.report.names import per_hundred
from russian_poker_backoffice.audit.screens import PLAYER
from russian_poker_backoffice.audit.summary import LogSummary
from russian_poker_backoffice.names import sort_key

TITLE = say("Cost of choices")
HEADINGS = say("Player"), say("Boxes"), say_as("boxes", "Unseen"), say("Share of the ante")

_EXPERT_BOXES = 200
_EXPERT_COST = 0.02
_MOST_UNSEEN = 0.05


class PlayerCost(NamedTuple):
    player: str
    boxes: int
    unseen: int
    seen_share: float  # Of the ante, on the boxes that were valued.

    @property
    def is_lower_bound(self) -> bool:
        """Whether so many boxes were unseen that mucked folds may hide the player's mistakes."""
        return self.unseen > _MOST_UNSEEN * (self.boxes + self.unseen)

    @property
    def share(self) -> float:
        """The cost to report. A lower bound takes each unseen box to have cost nothing."""
        seen = self.boxes / (self.boxes + self.unseen) if self.is_lower_bound else 1
        return self.seen_share * seen

    @property
    def is_expert(self) -> bool:
        return self.boxes >= _EXPERT_BOXES and self.share < _EXPERT_COST and not self.is_lower_bound

    @property
    def remark(self) -> Message | None:
        """What a workbook says beside the bare share."""
        if self.is_lower_bound:
            return say("The cost is at least this.")
        return say("Expert") if self.is_expert else None

    @property
    def cells(self) -> Sequence[Value]:
        """A value under each of `HEADINGS`."""
        name = say("{player} (expert)", player=self.player) if self.is_expert else self.player
        cost = per_hundred(f"{100 * self.share:.1f}")
        bound = say("at least {cost}", cost=cost)
        return name, self.boxes, self.unseen, bound if self.is_lower_bound else cost


class Costs(NamedTuple):
    """The report's section on choices."""

    players: Sequence[PlayerCost]
    left_out: int
    notes: Sequence[Message]


def costs(summary: LogSummary, most: int | None) -> Costs | None:
    """Returns the experts and then those who played most, or None if no player's box was valued.

    Every expert is there, even if they are more than `most`.
    """
    by_player: defaultdict[str, list[DecisionTally]] = defaultdict(list)
    for (_, player), tally in summary.decisions.tallies.get(PLAYER, {}).items():
        if player is not None:
            by_player[player].append(tally)
    players = [_cost(name, own) for name, own in by_player.items() if any(it.boxes for it in own)]
    if not players:
        return None
    players.sort(key=lambda it: (not it.is_expert, -it.boxes, sort_key(it.player)))
    shown = players[: most and max(most, sum(each.is_expert for each in players))]
    return Costs(shown, len(players) - len(shown), [*_notes(summary, shown)])


def warnings(summary: LogSummary) -> Iterator[Message]:
    if summary.decisions.is_up_card_unfair:
        yield say(
            "The dealer's card that was named as the up card cannot be it: its ranks are not those "
            "of a fair card, as happens when an export sorts each hand. So no choices were valued, "
            "and no folds were screened."
        )


def not_looked_for(summary: LogSummary) -> Iterator[Message]:
    """Yields which screens could not be run and why, and what no screen looks for."""
    if not summary.audits.by_key():
        yield say("No screen for lucky cards was run, since the rounds were not grouped.")
    else:
        if not summary.luck.has_bluffs:
            yield say("Lucky bluffs were not looked for: no seen hand below ace-king was bet.")
        if why := _why_folds_were_not_screened(summary):
            yield why
    yield say("Players who share their cards are not looked for.")


def _why_folds_were_not_screened(summary: LogSummary) -> Message | None:
    decisions = summary.decisions
    if not decisions.up_card:
        return say(
            "Lucky folds were not looked for, and no choices were valued: the audit was not told "
            "which of the dealer's cards was face up."
        )
    if decisions.is_up_card_unfair:
        return say("Lucky folds were not looked for: the up card is not a fair one.")
    if PLAYER not in summary.audits.by_key():
        return say(
            "Lucky folds were not looked for, and no player's cost is given: the rounds were not "
            "grouped by player."
        )
    if not summary.luck.has_folds:
        return say(
            "Lucky folds were not looked for: the log shows no folded pair or better beside the "
            "dealer's five cards."
        )
    return None


def _cost(player: str, tallies: Sequence[DecisionTally]) -> PlayerCost:
    """Returns a player's cost. Currencies are never added, so each counts by its boxes."""
    boxes = sum(each.boxes for each in tallies)
    share = sum(each.boxes * each.cost / each.antes for each in tallies if each.boxes) / boxes
    return PlayerCost(player, boxes, sum(each.unseen for each in tallies), share)


def _notes(summary: LogSummary, players: Sequence[PlayerCost]) -> Iterator[Message]:
    yield say(
        "The cost is an estimate of what a player's choices gave up against best play, before any "
        "cap. It does not depend on how the cards then fell."
    )
    if any(each.is_expert for each in players):
        yield say(
            "An expert has {boxes} boxes or more, and a cost under {cost}. Skill is not cheating, "
            "but the house makes little from such a player, and may lose.",
            boxes=_EXPERT_BOXES,
            cost=per_hundred(f"{100 * _EXPERT_COST:g}"),
        )
    if any(each.is_lower_bound for each in players):
        yield say(
            "Mucked folds hide mistakes. Where over {share} of a player's open boxes were unseen, "
            "the figure takes those to have cost nothing, and the player is not called an expert.",
            share=per_hundred(f"{100 * _MOST_UNSEEN:g}"),
        )
    if boxes := summary.decisions.boxes_left_out:
        yield say_count(
            "{count} box was not valued, since only the {most} most played rulesets are solved.",
            "{count} boxes were not valued, since only the {most} most played rulesets are solved.",
            boxes,
            most=MOST_RULESETS,
        )
