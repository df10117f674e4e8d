"""What standard error says of how a log was read, and of the options that would read more of it."""

from russian_poker.game.faults import Fault
from russian_poker.i18n.message import say
from russian_poker.rendering.formatters import TextFormatter
from russian_poker_backoffice.audit.report.log import Input, RefusedRounds
from russian_poker_backoffice.logs.notes import columns_read, overruled, passed_over, rows_read
from russian_poker_backoffice.logs.profile import Profile
from russian_poker_backoffice.logs.spreadsheets.header import typed

_SUPPLIED_BY = {
    "/ruleset": "--set ruleset=NAME",
    "/table": "--set max_payout=AMOUNT",
    "/table/max_payout": "--set max_payout=AMOUNT",
}


def file_note(file: Input, profile: Profile) -> str:
    """A line for each thing, and none wrapped, so that an option can be copied from it."""
    account, formatter = file.account, TextFormatter.of(profile.lang)
    notes = [*rows_read(account), *passed_over(account), *overruled(account, profile.set)]
    notes += columns_read(account) if account.adds_up else ()
    return "".join(
        f"{formatter(file.name)}: {formatter(note)}\n" for note in [*notes, *file.failure]
    )


def options_note(refusals: RefusedRounds, lang: str) -> str:
    """A refusal of JSON is worded for HTTP too, and so names no option."""
    faults = [reason for each in refusals if isinstance(reason := each.first[0].reason, Fault)]
    extras = [f"--extra {typed(str(f.path[-1]))}" for f in faults if f.code == "unknown_field"]
    missing = [_SUPPLIED_BY.get(f.pointer, "") for f in faults if f.code == "missing_field"]
    advice = [
        (say("To allow fields that are the log's own: {options}"), extras),
        (say("To supply what the log leaves out: {options}"), [*filter(None, missing)]),
    ]
    return "".join(
        TextFormatter.of(lang)(purpose.with_values(options=" ".join(dict.fromkeys(options)))) + "\n"
        for purpose, options in advice
        if options
    )
