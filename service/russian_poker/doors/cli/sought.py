"""The rounds that `--round` asks for."""

from collections.abc import Collection

from russian_poker.doors.cli.outputs import complain, write
from russian_poker.doors.cli.work import Job
from russian_poker.engine.summary.register import Recurrence
from russian_poker.formats.names import read_round_id
from russian_poker.formats.results import Answer, RefusedRound, Reply
from russian_poker.papers.reports.entries import round_text
from russian_poker.papers.reports.names import place_name
from russian_poker.papers.reports.rounds import RoundReport
from russian_poker.papers.statements.text import statement_text
from russian_poker.papers.voices import TextVoice
from russian_poker.words.message import say
from russian_poker.words.values import Quoted


class SoughtRounds:
    def __init__(self, job: Job, *, as_page: bool) -> None:
        self.missing = dict(job.sought_ids)
        self._job, self._as_page = job, as_page
        self._voice = TextVoice.of(job.profile.lang)
        self._answers: dict[int, Answer] = {}  # By their numbers in the log.
        self._second_records: set[int] = set()

    def add(
        self, round: RoundReport, number: int, reply: Reply, recurrence: Recurrence | None
    ) -> str:
        """Keeps a round, unless it is a repeat. Returns what standard error should say of it."""
        if isinstance(reply, RefusedRound):
            self.missing.pop(read_round_id(reply.round_id), None)
            return round_text(round, (), self._voice.lang)
        round_id = reply.round.round_id or ""
        self.missing.pop(read_round_id(round_id), None)
        if recurrence is not Recurrence.REPEAT:
            self._answers[number] = reply
        if recurrence is Recurrence.CONFLICT:
            self._second_records.add(number)
        found = self._voice(say("round {id}", id=round_id))
        return f"{self._voice(place_name(round.place))}: {found}\n"

    def show(self, in_conflict: Collection[int]) -> None:
        """Prints their statements. `in_conflict` has the rounds that a later record contradicts."""
        lang, answers = self._voice.lang, [*self._answers.values()]
        conflicts = [it in in_conflict or it in self._second_records for it in self._answers]
        if self._as_page and answers:
            from russian_poker.papers.statements.html import statements_html  # Slow to import.

            write(statements_html(answers, lang, from_log=True, in_conflict=conflicts))
        elif self._job.as_text:
            texts = (
                statement_text(answer, lang, from_log=True, in_conflict=conflict)
                for answer, conflict in zip(answers, conflicts, strict=True)
            )
            write("\n".join(texts))
        for round_id in self.missing.values():
            complain(self._voice(say("No round has the id {id}.", id=Quoted(round_id))) + "\n")
