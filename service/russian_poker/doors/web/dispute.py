"""The dispute page's words: its HTML in one language, and its part of every catalogue."""

import json
from collections.abc import Sequence
from functools import cache

from babel.messages.pofile import read_po
from markupsafe import Markup

from russian_poker.doors.web.language import TAGS
from russian_poker.papers.templating import templates_of
from russian_poker.words.languages import CATALOGUES, ENGLISH
from russian_poker.words.message import Message, say_as
from russian_poker.words.voice import Voice

_SOURCES = ("doors/web/templates/", "doors/web/static/")
_OWN_NAME = say_as("this language's name for itself", "English")
_SAID = Markup('<span data-as="{context}" data-say="{english}">{words}</span>')


@cache  # A reload builds the app anew, and must be quick.
def dispute_html(lang: str) -> str:
    voice = Voice.of(lang)

    def said(context: str, english: str) -> Markup:
        """The words keep their message, so that the switch can say it in another language."""
        words = voice(Message(english, {}, context=context))
        return _SAID.format(context=context, english=english, words=words)

    template = templates_of(__package__, lang).get_template("dispute.html")
    return template.render(
        languages={tag: Voice.of(each)(_OWN_NAME) for each, tag in TAGS.items()},
        say=lambda english: said("", english),
        say_as=said,
    )


@cache
def catalogues_script() -> str:
    """A script and not JSON, because a catalogue's rule for plurals is an expression."""
    entries = [f"  {json.dumps(tag)}: {_catalogue(lang)},\n" for lang, tag in TAGS.items()]
    return f"export default {{\n{''.join(entries)}}};\n"


def _catalogue(lang: str) -> str:
    rule, forms = ("n != 1", {}) if lang == ENGLISH else _translated(lang)
    return f"{{ plural: (n) => Number({rule}), forms: {json.dumps(forms, ensure_ascii=False)} }}"


def _translated(lang: str) -> tuple[str, dict[str, list[str]]]:
    """A catalogue says which files use each message, and the page gets only its own."""
    with (CATALOGUES / f"{lang}.po").open("rb") as source:
        catalogue = read_po(source)
    forms = {}
    for message in catalogue:
        if not message.fuzzy and any(file.startswith(_SOURCES) for file, _ in message.locations):
            english = _forms(message.id)[0]
            forms[f"{message.context or ''}|{english}"] = _forms(message.string or "")
    return catalogue.plural_expr, forms


def _forms(text: Sequence[str]) -> list[str]:
    return [text] if isinstance(text, str) else [*text]
