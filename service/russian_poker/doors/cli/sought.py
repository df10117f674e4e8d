"""The rounds that `--round` asks for."""

from russian_poker.doors.cli.outputs import complain, write
from russian_poker.doors.cli.work import Job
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
        self.missing = dict.fromkeys(job.round_ids)
        self._job, self._as_page = job, as_page
        self._voice = TextVoice.of(job.profile.lang)
        self._answers: list[Answer] = []

    def add(self, round: RoundReport, reply: Reply) -> str:
        """Gives what standard error should say of it."""
        if isinstance(reply, RefusedRound):
            self.missing.pop(reply.round_id or "", None)
            return round_text(round, (), self._voice.lang)
        round_id = reply.round.round_id or ""
        self.missing.pop(round_id, None)
        if all(reply.round != earlier.round for earlier in self._answers):  # Or it is a repeat.
            self._answers.append(reply)
        found = self._voice(say("round {id}", id=round_id))
        return f"{self._voice(place_name(round.place))}: {found}\n"

    def show(self) -> None:
        lang = self._voice.lang
        if self._as_page and self._answers:
            from russian_poker.papers.statements.html import statements_html  # Slow to import.

            write(statements_html(self._answers, lang))
        elif self._job.as_text:
            write("\n".join(statement_text(answer, lang) for answer in self._answers))
        for round_id in self.missing:
            complain(self._voice(say("No round has the id {id}.", id=Quoted(round_id))) + "\n")
