"""Lays out the answer of `edge` for a terminal, and as one page for a phone or a printer."""

from russian_poker.i18n.message import Message
from russian_poker.rendering.formatters import TextFormatter
from russian_poker.rendering.html import csp_for, jinja_environment, read_style_sheet
from russian_poker.rendering.text import WIDTH, table, wrap
from russian_poker_backoffice.edge.answer import EdgeAnswer, HandAnswer
from russian_poker_backoffice.edge.answer_sheet import Table, sheet_of

_STYLE = read_style_sheet(__package__, "answer.css")


def answer_text(answer: EdgeAnswer | HandAnswer, lang: str) -> str:
    sheet, formatter = sheet_of(answer), TextFormatter.of(lang)
    blocks = [
        wrap(f"{formatter(sheet.title)}: {formatter(sheet.ruleset.name)}"),
        wrap(formatter(sheet.headline)),
        wrap(" ".join(map(formatter, sheet.summary))),
    ]
    for title, parts in sheet.sections:
        body = "\n\n".join(_part_text(part, formatter) for part in parts)
        blocks.append(f"{formatter(title).upper()}\n{'-' * WIDTH}\n{body}")
    return "\n\n".join(blocks) + "\n"


def answer_html(answer: EdgeAnswer | HandAnswer, lang: str) -> str:
    environment = jinja_environment(__package__, lang)
    environment.tests.update(table=lambda part: isinstance(part, Table))
    template = environment.get_template("answer.html")
    return template.render(sheet_of(answer)._asdict(), style=_STYLE, policy=csp_for(_STYLE))


def _part_text(part: Message | Table, formatter: TextFormatter) -> str:
    if isinstance(part, Table):
        rows = [[*map(formatter, row)] for row in (part.headings, *part.rows)]
        return "\n".join(table(rows, names=1))
    return wrap(formatter(part))
