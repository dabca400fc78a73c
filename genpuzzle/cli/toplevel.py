"""The top level of `genpuzzle run`: goals in, answers out."""

import sys
from contextlib import suppress

import click

from genpuzzle.prolog import Engine, LimitError, Limits, PrologError

WELCOME = 'Type a goal. After an answer, ";" asks for another. Leave with "halt."'


def converse(engine: Engine) -> None:
    if sys.stdin.isatty():
        with suppress(ImportError):  # the Windows console keeps a history by itself
            import readline  # noqa: F401
        click.echo(WELCOME, err=True)
    waiting = ""
    while True:
        try:
            goal, waiting = waiting or input("?- " if sys.stdin.isatty() else ""), ""
            if goal.strip():
                waiting = _answer(engine, goal)
        except EOFError:
            return
        except PrologError as error:
            sys.stdout.flush()
            click.echo(f"error: {with_advice(error)}", err=True)
        except KeyboardInterrupt:
            if not sys.stdin.isatty():
                raise
            click.echo("\ninterrupted", err=True)


def with_advice(error: PrologError) -> PrologError:
    """Name the option that raises a limit. The engine cannot, since only `run` has such options."""
    if isinstance(error, LimitError) and error.limit in Limits._fields:
        error.hint += f", or raise the limit with --{error.limit.replace('_', '-')}"
    return error


def _answer(engine: Engine, goal: str) -> str:
    """Show answers while they are wanted. The result is a reply that turned out to be the next goal."""
    for answer, may_have_more in engine.answers(goal):
        click.echo(answer, nl=False)
        reply = _reply() if may_have_more else ""
        click.echo(" ;" if reply == ";" else ".")
        if reply != ";":
            return reply
    click.echo("false.")
    return ""


def _reply() -> str:
    if sys.stdin.isatty():
        return ";" if click.getchar() in ("; n\t") else ""
    line = sys.stdin.readline().strip()
    return "" if line == "." else line
