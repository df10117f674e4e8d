"""Brings each product's catalogues up to date with its code, and compiles them.

python -m tests.support.catalogues [NEW_LANGUAGE]
"""

import io
import json
import sys
from functools import cache

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from tests.support.service import ROOT

SERVICE = ROOT / "service" / "russian_poker"
BACK_OFFICE = ROOT / "backoffice" / "russian_poker_backoffice"
FOLDERS = {SERVICE: SERVICE / "i18n" / "catalogues", BACK_OFFICE: BACK_OFFICE / "catalogues"}
PACKAGES = [package for package in FOLDERS if package.exists()]
PAGE_SCRIPT = SERVICE / "web" / "static" / "catalogues.js"

_READERS = [("**.py", "python"), ("**.html", "jinja2"), ("**.js", "javascript")]
_IN_CONTEXT = ((1, "c"), 2)
_FUNCTIONS = {
    "say": (1,),
    **dict.fromkeys(["say_count", "sayCount"], (1, 2)),
    **dict.fromkeys(["say_as", "sayAs", "pgettext"], _IN_CONTEXT),
}


def translated_languages():
    return sorted(path.stem for path in FOLDERS[SERVICE].glob("*.po"))


@cache
def messages_in_code(package):
    """A message that both products use is the service's alone, so it has one translation."""
    found = Catalog()
    for file, _, text, notes, context in extract_from_dir(
        package,
        _READERS,
        {"**.html": {"silent": "false"}, "**.js": {"parse_template_string": True}},
        _FUNCTIONS,
        comment_tags=["Translators:"],
    ):
        if package == SERVICE or not messages_in_code(SERVICE).get(text, context):
            found.add(text, locations=[(file, 0)], auto_comments=notes, context=context)
    return found


def read_catalogue(package, lang):
    with (FOLDERS[package] / f"{lang}.po").open("rb") as source:
        return read_po(source)


def write_catalogue(package, lang, catalogue):
    for message in catalogue:
        message.flags.discard("python-format")  # Babel takes the "% o" of "1% of" for a format.
    with (FOLDERS[package] / f"{lang}.po").open("wb") as target:
        write_po(target, catalogue, width=100, include_lineno=False, ignore_obsolete=True)


def compiled_files():
    """Returns the bytes of each file that is made from the catalogues, by its path."""
    files = {PAGE_SCRIPT: _page_script().encode()}
    for package in PACKAGES:
        for lang in translated_languages():
            write_mo(compiled := io.BytesIO(), read_catalogue(package, lang))
            files[FOLDERS[package] / f"{lang}.mo"] = compiled.getvalue()
    return files


def _page_script():
    """The page's own messages. It is a script because a rule for plurals is an expression."""
    entries = [_page_entry("en", "n != 1", {})]
    for lang in translated_languages():
        catalogue = read_catalogue(SERVICE, lang)
        forms = {
            f"{message.context or ''}|{forms_of(message.id)[0]}": forms_of(message.string or "")
            for message in catalogue
            if not message.fuzzy and any(_is_of_the_page(file) for file, _ in message.locations)
        }
        entries.append(_page_entry(lang.replace("_", "-"), catalogue.plural_expr, forms))
    return f"// Written by `make messages`.\nexport default {{\n{''.join(entries)}}};\n"


def _is_of_the_page(file):
    return file.startswith(("web/templates/", "web/static/"))


def _page_entry(tag, rule, forms):
    listed = json.dumps(forms, ensure_ascii=False, sort_keys=True)
    return f'  "{tag}": {{ plural: (n) => Number({rule}), forms: {listed} }},\n'


def forms_of(text):
    return [text] if isinstance(text, str) else [*text]


def new_catalogue(package, lang):
    """Returns an empty catalogue, with none of Babel's placeholders in its header."""
    named = {"project": "russian-poker", "version": package.parent.name}
    no_one = {"header_comment": "", "last_translator": "none", "language_team": "none"}
    catalogue = Catalog(lang, fuzzy=False, **named, **no_one)
    catalogue.msgid_bugs_address = ""  # The constructor would put a placeholder for this.
    catalogue.revision_date = catalogue.creation_date
    return catalogue


def update(new_languages):
    """A message that was reworded keeps its old translation, marked as fuzzy."""
    known = translated_languages()
    for package in PACKAGES:
        for lang in [*known, *new_languages]:
            catalogue = (read_catalogue if lang in known else new_catalogue)(package, lang)
            catalogue.update(messages_in_code(package), update_creation_date=False)
            write_catalogue(package, lang, catalogue)
    for path, content in compiled_files().items():
        path.write_bytes(content)


if __name__ == "__main__":
    update(sys.argv[1:])
