"""From what a user asked for to the settings of each puzzle, with its game and its word."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import cycle
from pathlib import Path

from msgspec.structs import replace

from genpuzzle.errors import GenpuzzleError
from genpuzzle.puzzle.game import find_game
from genpuzzle.puzzle.settings import Settings, chosen, option_name
from genpuzzle.puzzle.words import spell, stock_words

SHARED_OPTIONS = {"game", "level", "rules"}


def completed(orders: Sequence[Settings], lang: str, seed: int) -> list[Settings]:
    """Equal orders without a word are dealt the stock words in turn, so that groups do not share one."""
    decks = {order: cycle(_completions(order, lang, seed)) for order in dict.fromkeys(orders)}
    return [next(decks[order]) for order in orders]


def _completions(order: Settings, lang: str, seed: int) -> Iterator[Settings]:
    if order.dna is not None and "game" not in chosen(order):
        order = replace(order, game="dna")
    game = find_game(order.game)
    if strays := [
        option_name(field) for field in chosen(order) if field not in game.options | SHARED_OPTIONS
    ]:
        raise GenpuzzleError(f"the {order.game} game has no use for {', '.join(strays)}", "leave that out")
    if order.word is not None:
        yield replace(order, word=spell(order.word))
    elif "word" in game.options:
        yield from _with_stock_words(order, lang, seed)
    else:
        yield order


def _with_stock_words(order: Settings, lang: str, seed: int) -> Iterator[Settings]:
    """Those that suit the other settings. If none does, the shortest, whose refusal will say why."""
    words = stock_words(Path(order.rules) if order.rules else None, lang, seed)
    any_suits = False
    for word in words:
        with suppress(GenpuzzleError):
            find_game(order.game).plan(settings := replace(order, word=word))
            any_suits = True
            yield settings
    if not any_suits:
        yield replace(order, word=min(words, key=len))
