"""One round or one box of a log, as the text report lists it."""

from collections.abc import Sequence

from russian_poker.engine.summary.brief import AuditBrief
from russian_poker.formats.documents.problems import Problem
from russian_poker.formats.results import RefusedRound
from russian_poker.game.faults import Fault
from russian_poker.papers.columns import bullet, wrap
from russian_poker.papers.reports import sentences
from russian_poker.papers.reports.names import IN_CONFLICT, place_name
from russian_poker.papers.reports.rounds import BoxReport, Place, RoundReport, facts_of
from russian_poker.papers.statements.boxes import NO_CAUSE
from russian_poker.papers.statements.text import error_lines
from russian_poker.papers.voices import TextVoice
from russian_poker.words.languages import ENGLISH
from russian_poker.words.message import say, say_as
from russian_poker.words.values import Listed
from russian_poker.words.voice import Value, Voice

REFUSED = say_as("of one round", "refused")


def round_text(round: RoundReport, by: Sequence[str], lang: str = ENGLISH) -> str:
    voice = TextVoice.of(lang)
    if isinstance(refused := round.brief, RefusedRound):
        reasons: Sequence[Fault | Problem] = refused.problem.errors or [refused.problem]
        first = heading(round.place, refused.round_id, [REFUSED], voice)
        return "".join(f"{line}\n" for line in [first, *(reason_line(it, lang) for it in reasons)])
    if not isinstance(brief := round.brief, AuditBrief):
        return ""
    boxes = round.boxes(facts_of(brief), brief.discrepancies)
    return "".join(f"{box_lines(each, by, voice)}\n\n" for each in boxes)


def box_lines(
    each: BoxReport, by: Sequence[str], voice: Voice, *, in_conflict: bool = False
) -> str:
    place, round, box = each
    facts = [
        *sentences.whose(each, by),
        *filter(None, [round.currency]),
        *[IN_CONFLICT] * in_conflict,
    ]
    number = say("Box {box}.", box=box.box)
    lines = [heading(place, round.round_id, facts, voice)]
    lines += [wrap(voice(Listed(when)), 2) for when in [sentences.on_camera(round)] if when]
    lines += [wrap(f"{voice(number)} {voice(sentences.payment(box))}", 2)]
    details = [f"{voice(detail)} [{code}]" for code, detail in box.reasons]
    return "\n".join([*lines, *map(bullet, details or [voice(NO_CAUSE)])])


def reason_line(reason: Fault | Problem, lang: str) -> str:
    if isinstance(reason, Fault):
        return error_lines([reason], lang)[0]
    return bullet(Voice.of(lang)(reason.detail))


def heading(place: Place, round_id: str | None, facts: Sequence[Value], voice: Voice) -> str:
    """On one line however long, for an editor or grep to find."""
    round = [say("round {id}", id=round_id)] if round_id else []
    return f"{voice(place_name(place))}: {voice(Listed([*round, *facts]))}"
