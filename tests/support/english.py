"""Finding English that was left in something rendered in Russian."""

import html
import re

# What is the same in every language.
_KEPT = re.compile(
    r"""
    russian-poker | sha256:\w+ | <stdin>
    | \b(?:JSON|JSONL|CSV|XLSX|HTML|HTTP|TOML|UTF|URI|API|Excel)\b
    | (?<![\w-])--[a-z-]+                # An option.
    | \[[a-z_]+ | \b[a-z]+(?:_[a-z]+)+\b # A code, a field or a rule.
    | «[a-z]+»                           # A field, by its name in the input.
    | (?<!\w)/\S+                        # A pointer or a path.
    | \b[2-9TJQKA][cdhs]\b
    """,
    re.VERBOSE,
)
_WORD = re.compile("[A-Za-z]{2,}")
_SPOKEN = re.compile(r'\b(?:aria-label|title|placeholder|alt|data-label|data-name)="([^"]*)"')
_STYLED = re.compile(r"(?<![\w-])content:([^;}]*)")


def english_in(text, *given):
    """The Latin words in the text, but for those in `given`: the rounds, names and so on sent."""
    own = {*_WORD.findall(repr(given))}
    return sorted({*_WORD.findall(_KEPT.sub(" ", text))} - own)


def english_in_html(markup, *given):
    """Also in what is read aloud, and in what the styles write."""
    styles = " ".join(re.findall("(?s)<style.*?</style>", markup))
    written = re.findall('"(.*?)"', " ".join(_STYLED.findall(styles)))
    shown = re.sub(r"(?s)<(style|script).*?</\1>|<[^>]+>", " ", markup)
    return english_in(html.unescape(" ".join([shown, *_SPOKEN.findall(markup), *written])), *given)
