"""The operations. Routes, batches, commands and Python programs all come through here."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from operator import attrgetter
from os import PathLike
from pathlib import Path

from msgspec import Struct

from russian_poker.documents.advice import (
    dealer_advice_document,
    player_advice_document,
    progress_document,
)
from russian_poker.documents.answers import (
    Answer,
    Audited,
    Document,
    Operation,
    Settled,
    answer_document,
)
from russian_poker.documents.codec import as_received, as_sent
from russian_poker.documents.digests import round_digest
from russian_poker.documents.problems import (
    INVALID,
    Problem,
    located,
    problem_of,
    problem_of_record,
    problem_of_round,
)
from russian_poker.game import advice
from russian_poker.game.audit.verdicts import audit
from russian_poker.game.faults import Fault
from russian_poker.game.legality.review import Review, permanent_faults, review_round, review_so_far
from russian_poker.game.round import Round
from russian_poker.game.ruleset import Rulebook
from russian_poker.game.settlement import settle
from russian_poker.i18n.formatter import ENGLISH, Formatter
from russian_poker.i18n.message import say
from russian_poker.rulebook import load_rulebook
from russian_poker.schemas.live_table import (
    DealerHandSchema,
    PlayerHandSchema,
    without_hidden_cards,
)
from russian_poker.schemas.round import RoundReader


class LoadedRound(Struct, frozen=True):
    round: Round
    document: object  # Faults point into it.


class ReviewedRound(Struct, frozen=True):
    round: Round
    document: object
    review: Review


class Engine:
    """Settles, audits and advises on rounds.

    No call affects another, so threads can share one. Any operation may raise `Problem`.
    """

    def __init__(self, rulesets: str | PathLike[str] | Rulebook | None = None) -> None:
        """Loads the built-in rulesets, and a house's own if `rulesets` names their folder."""
        if isinstance(rulesets, Mapping):
            self.rulebook: Rulebook = rulesets
        else:
            self.rulebook = load_rulebook(None if rulesets is None else Path(rulesets))
        self._round = RoundReader(self.rulebook)
        self._player_hand = PlayerHandSchema(self.rulebook)
        self._dealer_hand = DealerHandSchema(self.rulebook)

    # The Python API: plain values in, and out the same document as over HTTP.

    def settle(self, round: Mapping[str, object], lang: str = ENGLISH) -> Document:
        """Returns every line of every box, and the totals."""
        with _problems_in(lang):
            return as_received(answer_document(self._settled(self.read(as_sent(round))), lang))

    def audit(self, round: Mapping[str, object], lang: str = ENGLISH) -> Document:
        """Returns what was due beside what was `recorded`, and the mistakes that would fit."""
        with _problems_in(lang):
            return as_received(answer_document(self._audited(self.read(as_sent(round))), lang))

    def next(self, round: Mapping[str, object], lang: str = ENGLISH) -> Document:
        """Returns what each box of a round so far may do now, and what the dealer must."""
        with _problems_in(lang):
            return as_received(self.advise_table(as_sent(round), lang))

    # The same operations on decoded JSON, for callers that write the answer themselves.
    # A batch takes many rounds through each step together, so the steps can be called apart.

    def load(self, document: object) -> LoadedRound:
        return LoadedRound(self._round.read_request(document), document)

    def review(self, loaded: LoadedRound) -> ReviewedRound:
        return ReviewedRound(loaded.round, loaded.document, review_round(loaded.round))

    def read(self, document: object) -> ReviewedRound:
        return self.review(self.load(document))

    def answer(self, operation: Operation, reviewed: ReviewedRound) -> Answer:
        return self._audited(reviewed) if operation == "audit" else self._settled(reviewed)

    def advise_table(self, document: object, lang: str = ENGLISH) -> Document:
        try:
            round = self._round.read_request(document)
        except Problem as problem:
            raise without_hidden_cards(problem, document) from None
        review = review_so_far(round)
        if faults := permanent_faults(review):
            raise problem_of_round(faults, document)
        progress = advice.progress_of(round, review)
        return progress_document(progress, document, Formatter.of(lang))

    def advise_player(self, document: object, lang: str = ENGLISH) -> Document:
        cards, ante, table, rules = self._player_hand.read_request(document)
        if faults := advice.check_player_cards(cards):
            raise problem_of_record(faults, document)
        given = advice.advise_player(cards, ante, table, rules)
        return player_advice_document(given, Formatter.of(lang), at_a_table=table is not None)

    def advise_dealer(self, document: object, lang: str = ENGLISH) -> Document:
        cards, draws, rules = self._dealer_hand.read_request(document)
        if faults := advice.check_dealer_cards(cards, draws, rules):
            raise problem_of_record(faults, document)
        return dealer_advice_document(advice.advise_dealer(cards, draws, rules), Formatter.of(lang))

    def _settled(self, reviewed: ReviewedRound) -> Settled:
        round, review = reviewed.round, reviewed.review
        if review.faults:
            raise problem_of_round(review.faults, reviewed.document)
        return Settled(round, round_digest(round), settle(round, review.dealer, review.plays))

    def _audited(self, reviewed: ReviewedRound) -> Audited:
        round, review = reviewed.round, reviewed.review
        violations: list[Fault] = []
        # An irregular round is a finding before anything is paid, and its figures guide a ruling.
        if review.faults:
            if any(fault.is_gap for fault in review.faults):
                raise problem_of_record(review.faults, reviewed.document)
            violations = located(review.faults, reviewed.document)
        elif not any(map(attrgetter("recorded"), round.boxes)):
            detail = say('An audit needs what the table paid ("recorded") on at least one box.')
            raise problem_of(INVALID, [Fault("nothing_recorded", ("boxes",), detail)])
        return Audited(round, round_digest(round), audit(round, review), violations)


@contextmanager
def _problems_in(lang: str) -> Iterator[None]:
    """Sets the language of any `Problem` that the block raises."""
    Formatter.of(lang)  # An unknown language is the caller's bug, whatever the round.
    try:
        yield
    except Problem as problem:
        problem.lang = lang
        raise
