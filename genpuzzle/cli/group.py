"""A command group that imports a subcommand only when it is wanted."""

from importlib import import_module

import click

from genpuzzle.errors import GenpuzzleError, unknown

SUBCOMMANDS = ("render", "solve", "check", "init", "compare", "run", "motif")


class LazyGroup(click.Group):
    """Subcommand NAME is `command` in `genpuzzle.cli.NAME`. What it returns is the exit status."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUBCOMMANDS:
            return None
        command: click.Command = import_module(f"genpuzzle.cli.{cmd_name}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in SUBCOMMANDS and not ctx.resilient_parsing:
            mistake = unknown("command", args[0], SUBCOMMANDS)
            raise GenpuzzleError(
                mistake.problem, f'{mistake.hint}\nhint: a secret word is given as --word "STEM CELL"'
            )
        return super().resolve_command(ctx, args)
