"""Totals over many audits: by currency, by cause, and by a key such as the dealer."""

from collections import defaultdict
from collections.abc import Sequence

from russian_poker.engine.summary.brief import AuditBrief
from russian_poker.engine.summary.causes import Causes
from russian_poker.engine.summary.luck import PLAYER
from russian_poker.engine.summary.tally import Currency, Tally
from russian_poker.game.audit.verdicts import Verdict


class AuditTotals:
    def __init__(self, by: Sequence[str] = ()) -> None:
        self.verdicts = dict.fromkeys(Verdict, 0)
        self.unchecked_boxes = 0
        self.stakes_unchecked = 0
        self.by_currency: defaultdict[Currency, Tally] = defaultdict(Tally)
        self._by_key: dict[str, defaultdict[tuple[Currency, str | None], Tally]] = {
            key: defaultdict(Tally) for key in by
        }
        self.causes = Causes()

    def add(self, round: AuditBrief) -> None:
        currency, discrepancies = round.currency, round.discrepancies
        self.verdicts[round.verdict] += 1
        self.unchecked_boxes += len(round.unchecked)
        self.stakes_unchecked += round.stakes_unchecked
        self.by_currency[currency].add_round(round.checked, round.staked, round.net, discrepancies)
        self.causes.add(round)
        for key, groups in self._by_key.items():
            if key == PLAYER:
                for player, checked, staked, net in round.seats:
                    own = discrepancies and round.discrepancies_of(player)
                    groups[currency, player].add_round(checked, staked, net, own)
            else:
                group = groups[currency, round.labels.get(key)]
                group.add_round(round.checked, round.staked, round.net, discrepancies)

    @property
    def overall(self) -> Tally:
        """For its counts alone, since it adds every currency."""
        return sum(self.by_currency.values(), Tally())

    def by_key(self) -> dict[str, defaultdict[tuple[Currency, str | None], Tally]]:
        """The groups of each key that some round has."""
        return {
            key: groups
            for key, groups in self._by_key.items()
            if any(value is not None for _, value in groups)
        }
