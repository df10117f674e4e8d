"""The code's messages, and the catalogues that translate them.

python -m tests.support.catalogues [NEW_LANGUAGE]
"""

import sys
from functools import cache

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from russian_poker.words.languages import CATALOGUES, LANGUAGES

PACKAGE = CATALOGUES.parent.parent
TRANSLATED = LANGUAGES[1:]

_READERS = [("**.py", "python"), ("**.html", "jinja2"), ("**.js", "javascript")]
_IN_CONTEXT = ((1, "c"), 2)
_FUNCTIONS = {
    "say": (1,),
    **dict.fromkeys(["say_count", "sayCount"], (1, 2)),
    **dict.fromkeys(["say_as", "sayAs", "pgettext"], _IN_CONTEXT),
}


@cache
def messages_in_code():
    found = Catalog()
    for file, _, text, notes, context in extract_from_dir(
        PACKAGE,
        _READERS,
        {"**.html": {"silent": "false"}, "**.js": {"parse_template_string": True}},
        _FUNCTIONS,
        comment_tags=["Translators:"],
    ):
        found.add(text, locations=[(file, 0)], auto_comments=notes, context=context)
    return found


def read_catalogue(lang):
    with (CATALOGUES / f"{lang}.po").open("rb") as source:
        return read_po(source)


def write_catalogue(lang, catalogue):
    with (CATALOGUES / f"{lang}.po").open("wb") as target:
        write_po(target, catalogue, width=100, include_lineno=False, ignore_obsolete=True)


def started(lang):
    named = {"project": "russian-poker", "version": "", "msgid_bugs_address": ""}
    no_one = {"header_comment": "", "last_translator": "", "language_team": lang}
    return Catalog(lang, fuzzy=False, **named, **no_one)


def update(lang):
    """A message that was reworded keeps its old translation, marked as fuzzy."""
    catalogue = read_catalogue(lang) if lang in TRANSLATED else started(lang)
    catalogue.update(messages_in_code(), update_creation_date=False)
    write_catalogue(lang, catalogue)


if __name__ == "__main__":
    for each in [*TRANSLATED, *sys.argv[1:]]:
        update(each)
