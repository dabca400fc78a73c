"""`genpuzzle check`: judge a team's answer."""

from pathlib import Path

import click

from genpuzzle.cli.options import FILE


@click.command("check")
@click.argument("path", metavar="PUZZLE.json", type=FILE)
@click.argument("answer", nargs=-1, required=True)
def command(path: Path, answer: tuple[str, ...]) -> int:
    """Judge an answer without giving the right one away.

    ANSWER is a word, a DNA sequence of either strand, or an IUPAC consensus, in any case.
    The exit status is 0 only if it is right.

    \b
    Example:
      genpuzzle check puzzle.json gene
    """
    from genpuzzle.puzzle.game import find_game
    from genpuzzle.puzzle.storage import load

    puzzle = load(path)
    judgement = find_game(puzzle.game).judge(puzzle.sheet, puzzle.answer, " ".join(answer))
    click.echo(f"{'correct' if judgement.right else 'not yet'}: {judgement.comment}")
    return int(not judgement.right)
