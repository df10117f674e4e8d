"""What a report was made from, so that it can be made again, and what it cannot see."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import asdict

from russian_poker.engine.summary.brief import RulesetName
from russian_poker.formats.rows.header import typed
from russian_poker.formats.rows.profile import Profile
from russian_poker.papers.reports.accounts import (
    columns_read,
    fields_read,
    overruled,
    passed_over,
    rows_read,
)
from russian_poker.papers.reports.log import LogReport
from russian_poker.papers.toml import toml_line, toml_value
from russian_poker.papers.values import in_currency
from russian_poker.version import __version__
from russian_poker.words.message import Message, say, say_count
from russian_poker.words.voice import Value

MADE_BY = say(
    "Made by russian-poker {version}. Amounts are exact, and different currencies are never added.",
    version=__version__,
)
BLIND_SPOTS = say(
    "An audit sees only the log. It cannot see a round that was left out, cards or stakes that "
    "were written down wrongly, or chips that differed from the recorded figure."
)
_NOT_WHOLE = say("Not read to its end.")
_BORROWED = say("Given in the log, and not the same as the known ruleset of this name.")


class Source(NamedTuple):
    """A file or a ruleset."""

    name: Value
    digest: str | None
    notes: Sequence[Message]
    warnings: Sequence[Message]
    passed_over: Sequence[Message] = ()  # Its rows, sheets and columns that played no part.


def files(report: LogReport, *, in_full: bool) -> Iterator[Source]:
    """`in_full` adds what the command says of each file on standard error."""
    for name, rounds, account, failure, digest in report.inputs:
        notes = [say_count("{count} round was read.", "{count} rounds were read.", rounds)]
        notes += [*rows_read(account), *overruled(account, report.profile.set)]
        if in_full and account.adds_up:
            notes += [*fields_read(account), *columns_read(account)]
        warnings = [_NOT_WHOLE, *(failure if in_full else ())] if failure else []
        yield Source(name, digest, notes, warnings, [*passed_over(account)] if in_full else ())


def rulesets(report: LogReport) -> Iterator[Source]:
    """Each with each of its caps, the most played first."""
    caps: defaultdict[RulesetName, list[Message]] = defaultdict(list)
    for (ruleset, currency, cap), rounds in report.terms.most_common():
        caps[ruleset].append(_capped(rounds, None if cap is None else in_currency(cap, currency)))
    for (name, digest), notes in caps.items():
        differs = report.differs_from_known(name, digest)
        yield Source(say("Ruleset {name}", name=name), digest, notes, [_BORROWED] * differs)
    if others := report.summary.checked - report.terms.total():
        note = say_count(
            "{count} round had other rulesets or caps, which --format jsonl gives.",
            "{count} rounds had other rulesets or caps, which --format jsonl gives.",
            others,
        )
        yield Source(say("Others"), None, [note], ())


def _capped(rounds: int, cap: Value | None) -> Message:
    if cap is None:
        return say_count(
            "{count} round had no maximum payout.", "{count} rounds had no maximum payout.", rounds
        )
    return say_count(
        "{count} round had a maximum payout of {cap}.",
        "{count} rounds had a maximum payout of {cap}.",
        rounds,
        cap=cap,
    )


def options(report: LogReport) -> tuple[Message, list[str]]:
    """Those in force, from a profile or the command line, as lines that a profile can hold."""
    given, usual = asdict(report.profile), asdict(Profile())
    lines = [
        toml_line(key, value)
        for key, value in given.items()
        if key not in ("lang", "extra") and toml_value(value) != toml_value(usual[key])
    ]
    lines += [f"# --extra {typed(name)}" for name in report.profile.extra]
    if report.profile_file:
        return say("Options, with those of the profile {file}:", file=report.profile_file), lines
    return say("Options, as a profile would hold them:") if lines else say("No options."), lines
