"""The mispaid boxes of a log, totalled by their sets of causes."""

from collections import Counter, defaultdict
from typing import TypeAlias

from russian_poker.engine.summary.brief import AuditBrief
from russian_poker.engine.summary.discrepancy import Discrepancy
from russian_poker.engine.summary.tally import Currency, Tally
from russian_poker.game.audit.judgement import UNEXPLAINED

# The codes of the mistakes that each give a box's figure, the most specific first. Never empty.
CauseSet: TypeAlias = tuple[str, ...]


def causes_of(box: Discrepancy) -> CauseSet:
    """Returns the causes of a mispaid box, or `UNEXPLAINED` alone."""
    return box.judgement.codes or (UNEXPLAINED,)


class Causes:
    def __init__(self) -> None:
        self.tallies: defaultdict[tuple[Currency, CauseSet], Tally] = defaultdict(Tally)
        self.boxes: Counter[CauseSet] = Counter()  # Over all currencies.
        self.fit_other_measure = 0

    def add(self, round: AuditBrief) -> None:
        for box in round.discrepancies:
            if box.difference:
                causes = causes_of(box)
                self.tallies[round.currency, causes].add_box(box)
                self.boxes[causes] += 1
                self.fit_other_measure += box.fits_other_measure
