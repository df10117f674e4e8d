"""The Jinja environment, style sheet and security policy of a self-contained HTML page."""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from russian_poker.i18n.escaping import isolated
from russian_poker.i18n.formatter import Value
from russian_poker.i18n.message import say, say_as, say_count
from russian_poker.rendering.formatters import HtmlFormatter
from russian_poker.version import __version__


def jinja_environment(package: str, lang: str) -> Environment:
    """Returns a package's templates. Each value is translated and escaped as it is written."""
    formatter = HtmlFormatter.of(lang)

    def localize(value: Value) -> str:
        if isinstance(value, str):
            return value if isinstance(value, Markup) else isolated(value)
        return Markup(formatter(value))

    environment = Environment(
        loader=PackageLoader(package),
        autoescape=True,
        finalize=localize,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        lang=lang.replace("_", "-"),
        say=say,
        say_as=say_as,
        say_count=say_count,
        version=__version__,
    )
    return environment


def read_style_sheet(package: str, name: str) -> Markup:
    return Markup((files(package) / "templates" / name).read_text(encoding="utf-8"))


def csp_source_of(style: str) -> str:
    """Returns the hash by which a Content-Security-Policy allows this style sheet."""
    return f"'sha256-{b64encode(sha256(style.encode()).digest()).decode()}'"


def csp_for(style: str) -> str:
    """Returns the Content-Security-Policy of a page that has this style and loads nothing."""
    return (
        f"default-src 'none'; style-src {csp_source_of(style)}; base-uri 'none'; form-action 'none'"
    )
