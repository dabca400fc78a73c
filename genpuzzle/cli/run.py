"""`genpuzzle run`: run any rule file."""

from pathlib import Path
from typing import Any

import click

from genpuzzle.cli.progress import show_trace
from genpuzzle.errors import NoResultError

POSITIVE = click.IntRange(min=1)
EXAMPLES = """\b
Examples:
  genpuzzle run coin.psm -g main --seed 7
  genpuzzle run coin.psm -g "msw(coin, X), writeln(X)" --trace
  genpuzzle run coin.psm
"""


@click.command(epilog=EXAMPLES)
@click.argument("file", type=click.Path(path_type=Path))
@click.option("-g", "--goal", metavar="GOAL", help="Solve this goal once. Without it, ask for goals.")
@click.option("--seed", type=int, metavar="N", help="Start as if by random_set_seed(N).")
@click.option("--trace", is_flag=True, help="Show each draw with its odds, and each retry.")
@click.option("--trust", is_flag=True, help="Let the rules read and write any file, and run commands.")
@click.option("--max-steps", type=POSITIVE, metavar="N", help="Steps allowed for one goal.")
@click.option("--max-seconds", type=POSITIVE, metavar="N", help="Processor time allowed for one goal.")
@click.option("--max-megabytes", type=POSITIVE, metavar="N", help="Memory allowed for one goal.")
@click.option("--max-digits", type=POSITIVE, metavar="N", help="Digits allowed in an integer.")
@click.option(
    "--max-draws", type=click.IntRange(min=0), metavar="N", help="Random draws allowed for one goal."
)
def command(file: Path, goal: str | None, seed: int | None, trace: bool, trust: bool, **limits: Any) -> int:
    """Run a rule file: Prolog with PRISM's random switches."""
    from genpuzzle.cli.toplevel import converse, with_advice
    from genpuzzle.prolog import Engine, Halt, LimitError, Limits
    from genpuzzle.resources import GRAMMAR

    engine = Engine(
        seed,
        folders=[GRAMMAR],
        trust=trust,
        limits=Limits(**{name: value for name, value in limits.items() if value is not None}),
        trace=show_trace if trace else None,
    )
    try:
        engine.consult(file)
        if goal is None:
            converse(engine)
        elif not engine.succeeds(goal):
            raise NoResultError(f"the goal failed: {goal}")
    except Halt as halt:
        return halt.status
    except LimitError as error:
        raise with_advice(error) from None
    finally:
        engine.close()
    return 0
