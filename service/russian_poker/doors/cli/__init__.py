"""The `russian-poker` command."""

from importlib import import_module
from typing import Any

import click

from russian_poker.doors.cli.outputs import use_utf8
from russian_poker.doors.cli.statuses import failing_as_documented
from russian_poker.version import __version__

# Each command's module. Only the one that is run is imported, so that it starts sooner.
_MODULES = {
    "audit": "logs",
    "check": "check",
    "fit": "fit",
    "profile": "profile",
    "rulesets": "rulesets",
    "serve": "serve",
    "settle": "logs",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*_MODULES]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        """A misspelt name brings in them all, for click to suggest the nearest."""
        for name in [cmd_name] if cmd_name in _MODULES else _MODULES:
            self.add_command(getattr(import_module(f"{__name__}.{_MODULES[name]}"), name))
        return super().get_command(ctx, cmd_name)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with failing_as_documented(ctx):
            use_utf8()
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with failing_as_documented(ctx):
            return super().invoke(ctx)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="russian-poker")
def main() -> None:
    """Settle and audit rounds of Russian Poker.

    A house's own rulesets are read from the folder in RUSSIAN_POKER_RULESETS.
    """
