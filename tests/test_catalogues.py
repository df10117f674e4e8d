"""Each catalogue translates all that the code says, and nothing else. See `make messages`."""

import ast
import re
import subprocess
from gettext import c2py
from string import Formatter

import pytest
from babel.messages import Catalog
from babel.messages.plurals import get_plural

from tests.support.catalogues import (
    FOLDERS,
    PACKAGES,
    SERVICE,
    compiled_files,
    forms_of,
    messages_in_code,
    new_catalogue,
    read_catalogue,
    translated_languages,
    write_catalogue,
)
from tests.support.programs import installed

pytestmark = pytest.mark.quick

TRANSLATED = translated_languages()


def by_key(catalogue):
    """The header is the one entry with no English."""
    return {(message.context, message.id): message for message in catalogue if message.id}


def placeholders(template):
    """With any conversion or format, which the page would not understand."""
    try:
        return {tuple(field) for _, *field in Formatter().parse(template) if field[0] is not None}
    except ValueError:
        return None


def flaw_in(entry, message, plurals):
    if entry is None or not all(forms_of(entry.string or "")):
        return "not translated"
    if entry.fuzzy:
        return "fuzzy"
    if len(forms_of(entry.string)) != (plurals if message.pluralizable else 1):
        return "wrong number of plural forms"
    if any(
        placeholders(form) != placeholders(forms_of(message.id)[-1])
        for form in forms_of(entry.string)
    ):
        return "placeholders do not match"
    if {file for file, _ in entry.locations} != {file for file, _ in message.locations}:
        return "used in other files"  # The page is sent its messages by these.
    return None


def flaws(catalogue, code):
    entries, messages = by_key(catalogue), by_key(code)
    found = dict.fromkeys(entries.keys() - messages.keys(), "stale")
    for key, message in messages.items():
        if flaw := flaw_in(entries.get(key), message, catalogue.num_plurals):
            found[key] = flaw
    return found


for_each_package = pytest.mark.parametrize("package", PACKAGES, ids=lambda package: package.name)


def test_there_is_a_russian_catalogue():
    assert "ru" in TRANSLATED


@pytest.mark.parametrize("lang", TRANSLATED)
@for_each_package
def test_a_catalogue_has_no_flaw(package, lang):
    assert flaws(read_catalogue(package, lang), messages_in_code(package)) == {}


@pytest.mark.parametrize("lang", TRANSLATED)
@for_each_package
def test_a_catalogues_rule_picks_each_plural_form_of_its_language(package, lang):
    catalogue = read_catalogue(package, lang)
    assert catalogue.num_plurals == get_plural(lang).num_plurals
    assert {*map(c2py(catalogue.plural_expr), range(200))} == {*range(catalogue.num_plurals)}


def assert_gettext_accepts(file):
    """`msgfmt` only warns of some unfilled headers, and passes others."""
    command = [installed("msgfmt"), "--check", "--output-file=-", file]
    checked = subprocess.run(command, capture_output=True, check=False)
    assert (checked.returncode, checked.stderr) == (0, b"")
    header = file.read_text("utf-8").partition("\n\n")[0]
    assert re.findall("PROJECT|VERSION|FULL NAME|EMAIL|LANGUAGE|YEAR", header) == []


@pytest.mark.parametrize("lang", TRANSLATED)
@for_each_package
def test_gettext_accepts_a_catalogue(package, lang):
    assert_gettext_accepts(FOLDERS[package] / f"{lang}.po")


def test_gettext_accepts_a_new_catalogue_with_a_percent_sign_in_it(tmp_path, monkeypatch):
    monkeypatch.setitem(FOLDERS, SERVICE, tmp_path)
    catalogue = new_catalogue(SERVICE, "de")
    catalogue.add("Under 1% of {name}.", "{name}: unter 1 %.")
    write_catalogue(SERVICE, "de", catalogue)
    assert_gettext_accepts(tmp_path / "de.po")


@for_each_package
def test_every_message_has_only_plain_named_placeholders(package):
    for message in by_key(messages_in_code(package)).values():
        for form in forms_of(message.id):
            for name, *formatting in placeholders(form):
                assert name.isidentifier(), form
                assert not any(formatting), form


@for_each_package
def test_every_message_is_a_literal_since_no_other_would_reach_a_catalogue(package):
    computed = re.compile(r"""(?<!def )\bsay(?:_as|As|_count|Count)?\(\s*[^\s"'].*""")
    sources = [file for file in package.rglob("*") if file.suffix in (".py", ".js", ".html")]
    assert [call for file in sources for call in computed.findall(file.read_text("utf-8"))] == []


@for_each_package
def test_no_message_is_inside_an_f_string_where_it_would_not_be_found(package):
    hidden = [
        f"{file.name}:{node.lineno}"
        for file in package.rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(node, ast.JoinedStr) and re.search(r"\bsay\w*\(", ast.unparse(node))
    ]
    assert hidden == []


@for_each_package
def test_every_value_given_to_a_message_is_one_that_it_names(package):
    """Otherwise a renamed value would fail only when its sentence was first written out."""
    unnamed = [
        f"{file.name}:{call.lineno} {value.arg}"
        for file in package.rglob("*.py")
        for call in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(call, ast.Call) and ast.unparse(call.func) in ("say", "say_as", "say_count")
        for value in call.keywords
        if value.arg and f"{{{value.arg}}}" not in "".join(map(ast.unparse, call.args))
    ]
    assert unnamed == []


def test_what_is_compiled_from_the_catalogues_is_up_to_date():
    assert [path for path, bytes in compiled_files().items() if path.read_bytes() != bytes] == []


BOXES = ("{count} box of {name}", "{count} boxes of {name}")
GOOD = {"id": BOXES, "string": 3 * ("{name}: {count}",), "locations": [("a.py", 0)]}


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({}, []),
        ({"string": ("{name}: {count}", "", "{name}: {count}")}, ["not translated"]),
        ({"flags": ["fuzzy"]}, ["fuzzy"]),
        ({"string": 2 * ("{name}: {count}",)}, ["wrong number of plural forms"]),
        ({"string": ("{name}: 1", *GOOD["string"][1:])}, ["placeholders do not match"]),
        ({"string": 3 * ("{name}: {count} {box}",)}, ["placeholders do not match"]),
        ({"string": 3 * ("{name!r}: {count}",)}, ["placeholders do not match"]),
        ({"string": 3 * ("{name}: {count",)}, ["placeholders do not match"]),
        ({"locations": [("b.js", 0)]}, ["used in other files"]),
        ({"context": "another"}, ["stale", "not translated"]),
    ],
)
def test_each_kind_of_flaw_is_found(change, expected):
    code, catalogue = Catalog(), Catalog("ru")
    code.add(BOXES, locations=GOOD["locations"])
    catalogue.add(**GOOD | change)
    assert [*flaws(catalogue, code).values()] == expected
