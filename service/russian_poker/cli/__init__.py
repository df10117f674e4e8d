"""The `russian-poker` command: the service's own commands, and those that the back office adds."""

from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from typing import Any

import click

from russian_poker.cli.console import reporting_failures, use_utf8
from russian_poker.version import __version__, build_digest

_NO_BACK_OFFICE = (
    "This installation has the service alone. The commands that read logs, such as audit and "
    "settle, are in the back office: install it with `pip install .` in a clone of the project."
)


def _installed_commands() -> dict[str, EntryPoint]:
    """Returns the commands that pyproject.toml declares, less those whose package is absent."""
    declared = entry_points(group="russian_poker.commands")
    return {each.name: each for each in declared if find_spec(each.module.partition(".")[0])}


class _Commands(click.Group):
    """Imports only the command that is run, so that it starts sooner."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_installed_commands())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        installed = _installed_commands()
        if cmd_name not in installed and "audit" not in installed:
            ctx.fail(f"No such command {cmd_name!r}. {_NO_BACK_OFFICE}")
        # A misspelt name loads them all, for click to suggest the nearest.
        for name in [cmd_name] if cmd_name in installed else installed:
            self.add_command(installed[name].load(), name)
        return super().get_command(ctx, cmd_name)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with reporting_failures(ctx):
            use_utf8()
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with reporting_failures(ctx):
            return super().invoke(ctx)


def _show_version(ctx: click.Context, _: click.Parameter, asked: bool) -> None:
    """Prints the version and build. click's own option would hash the build for every command."""
    if asked and not ctx.resilient_parsing:
        click.echo(f"russian-poker, version {__version__}\nbuild {build_digest()}")
        ctx.exit()


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the version and exit.",
)
def main() -> None:
    """Settle and audit rounds of Russian Poker.

    A house's own rulesets are read from the folder in RUSSIAN_POKER_RULESETS.
    """
