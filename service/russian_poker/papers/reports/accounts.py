"""What is said of how a file was read: the fate of its rows and of its columns."""

from collections.abc import Iterator, Mapping

from russian_poker.formats.rows.account import Account, ColumnFate, RowFate, WhyUnread
from russian_poker.words.message import Message, say, say_count
from russian_poker.words.values import Listed, Quoted

_ROWS = {
    RowFate.ROUND: say_count("{count} in a round", "{count} in rounds", 0),
    RowFate.HEADER: say_count("{count} header", "{count} headers", 0),
    RowFate.REPEAT: say_count("{count} repeat", "{count} repeats", 0),
    RowFate.REFUSED: say_count("{count} refused row", "{count} refused rows", 0),
    RowFate.SKIPPED: say_count(
        "{count} left out by the profile", "{count} left out by the profile", 0
    ),
    RowFate.TITLE: say_count("{count} title", "{count} titles", 0),
    RowFate.TOTAL: say_count("{count} total that adds up", "{count} totals that add up", 0),
    RowFate.PASSED_OVER: say_count("{count} passed over", "{count} passed over", 0),
}
_SHEETS = {
    WhyUnread.HIDDEN: say("Sheets not read, since they are hidden: {names}."),
    WhyUnread.NOT_NAMED: say("Sheets not read, since --sheet names others: {names}."),
    WhyUnread.NO_HEADER: say("Sheets not read, since they have no header of rounds: {names}."),
}
_COLUMNS = {
    ColumnFate.LABEL: say("Columns read as labels: {headers}."),
    ColumnFate.IGNORED: say("Columns left out: {headers}."),
}


def rows_read(account: Account) -> Iterator[Message]:
    """Nothing, for JSON or for a file that was refused before its rounds were reached."""
    if not account.rows or not account.adds_up:
        return
    counts = [(fate, account.fates[fate]) for fate in RowFate if account.fates[fate]]
    fates = Listed([_ROWS[fate].with_values(count=count) for fate, count in counts])
    yield say_count("{count} row: {fates}.", "{count} rows: {fates}.", account.rows, fates=fates)
    for row, first in account.repeats:
        yield say("Row {row} repeats row {first}, and is counted once.", row=row, first=first)


def passed_over(account: Account) -> Iterator[Message]:
    """Yields a sentence for each row, sheet and payment's column that played no part."""
    if not account.adds_up:
        return
    for text, row in account.passed_over.items():
        yield say('Row {row} was passed over: "{text}".', row=row, text=text)
    for why, sentence in _SHEETS.items():
        if names := [Quoted(name) for name, its in account.unread_sheets.items() if its is why]:
            yield sentence.with_values(names=Listed(names))
    for (unused, used), rows in account.unused_payments.items():
        yield say_count(
            "The column {unused} was not used in {count} row, where {used} gives the payment.",
            "The column {unused} was not used in {count} rows, where {used} gives the payment.",
            rows,
            unused=Quoted(unused),
            used=Quoted(used),
        )


def fields_read(account: Account) -> Iterator[Message]:
    fields = {
        header if header == name else f"{header} ({name})": None
        for header, fate, name in account.columns
        if fate is ColumnFate.FIELD
    }
    if fields:
        yield say("Columns read as fields: {headers}.", headers=Listed([*fields]))


def columns_read(account: Account) -> Iterator[Message]:
    """So that a column which should have been a field does not pass unnoticed."""
    for fate, sentence in _COLUMNS.items():
        if headers := {column.header: None for column in account.columns if column.fate is fate}:
            yield sentence.with_values(headers=Listed([*headers]))


def overruled(account: Account, supplied: Mapping[str, str]) -> Iterator[Message]:
    for field in filter(account.overruled.__getitem__, supplied):
        yield say_count(
            "{count} round has its own {field}, which is used in place of --set {field}={value}.",
            "{count} rounds have their own {field}, "
            "which is used in place of --set {field}={value}.",
            account.overruled[field],
            field=field,
            value=supplied[field],
        )
