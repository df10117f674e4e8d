"""What a log says of its own rules: the rulesets and the caps that its rounds name."""

from collections import Counter

from russian_poker.engine.fitting.cases import OWN, House
from russian_poker.engine.fitting.sample import Sample, Ticket
from russian_poker.game.money import Money
from russian_poker.game.ruleset import Ruleset
from russian_poker.words.voice import Value

_MOST_RULESETS = 20


def is_chosen(ruleset: Ruleset, choice: str | None) -> bool:
    return choice is None or choice in (ruleset.name.strip().lower(), ruleset.digest)


class Census:
    """Samples the rounds of the chosen ruleset, and only notes the others."""

    def __init__(self, choice: str | None) -> None:
        self.sample = Sample()
        self.seen: dict[tuple[str, str], None] = {}  # By name and digest.
        self.chosen: dict[str, Ruleset] = {}  # By digest. Only one can be fitted.
        self._choice = choice
        self._caps: set[Money | None] = set()

    def add(self, ticket: Ticket) -> None:
        round = ticket.case.round
        ruleset = round.ruleset
        if len(self.seen) < _MOST_RULESETS:
            self.seen[ruleset.name, ruleset.digest] = None
        if is_chosen(ruleset, self._choice):
            if len(self.chosen) < 2:
                self.chosen.setdefault(ruleset.digest, ruleset)
            if len(self._caps) < 2:
                self._caps.add(round.table.max_payout)
            self.sample.add(ticket)

    @property
    def choices(self) -> list[Value]:
        """What would choose each ruleset: its name, unless another has it too."""
        names = Counter(name for name, _ in self.seen)
        return [name if names[name] == 1 else digest for name, digest in self.seen]

    def start(self, ruleset: Ruleset) -> House:
        cap, *others = self._caps
        return House(ruleset.rules, OWN if others else cap)
