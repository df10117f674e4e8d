"""The languages: English, which the code is written in, and one for each catalogue."""

import io
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

ENGLISH = "en"
CATALOGUES = Path(__file__).parent / "catalogues"
LANGUAGES = (ENGLISH, *sorted(path.stem for path in CATALOGUES.glob("*.po")))


@cache
def translations_of(lang: str) -> NullTranslations:
    """Compiled on first use, so that there is no compiled copy to fall out of date."""
    if lang == ENGLISH:
        return NullTranslations()
    if lang not in LANGUAGES:
        raise ValueError(f"lang must be one of {', '.join(LANGUAGES)}, not {lang!r}.")
    from babel.messages.mofile import write_mo  # English starts faster without Babel.
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    with (CATALOGUES / f"{lang}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return GNUTranslations(compiled)
