"""What a user may ask for. A field is also an option, and a line of the settings file."""

import shlex
from typing import Any, Literal, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from genpuzzle.errors import GenpuzzleError

Level = Literal["easy", "medium", "hard"]
Paper = Literal["a4", "letter", "a3"]


class Settings(Struct, frozen=True, kw_only=True):
    """What decides a puzzle, beside the seed. `None` leaves the choice to the game and the level."""

    game: str = "assembly"
    word: str | None = None
    level: Level = "medium"
    strategy: str = "gibbs"
    length: int | None = None
    read_length: int | None = None
    min_depth: int | None = None
    min_overlap: int | None = None
    max_reads: int | None = None
    error_rate: float | None = None
    mutations: str | None = None
    invent_codons: bool = False
    dna: str | None = None
    rules: str | None = None


class Style(Struct, frozen=True, kw_only=True):
    """How a puzzle is printed."""

    paper: Paper = "a4"
    lang: str = "en"
    title: str | None = None
    black_and_white: bool = False
    mrna: bool = False
    hints: bool = False
    lesson_plan: bool = False
    dice: bool = False
    auto_translate: bool = False


Options = TypeVar("Options", Settings, Style)


def validated(options: Options) -> Options:
    """A caller from Python may have put anything in the fields."""
    try:
        return msgspec.convert(msgspec.to_builtins(options, enc_hook=str), type(options))
    except msgspec.ValidationError as error:
        raise GenpuzzleError(f"bad {type(options).__name__}: {error}".replace("$.", "")) from None


def chosen(options: Settings | Style) -> dict[str, Any]:
    """The fields that differ from their defaults."""
    defaults = type(options)()
    return {field: value for field, value in asdict(options).items() if value != getattr(defaults, field)}


def option_name(field: str) -> str:
    return "--" + field.replace("_", "-")


def command_words(seed: int, settings: Settings, style: Style) -> list[str]:
    """The command that makes a puzzle again: its name, then each option with its value."""
    options = {**chosen(settings), "seed": seed, **chosen(style)}
    return ["genpuzzle"] + [
        option_name(field) if value is True else f"{option_name(field)} {shlex.quote(str(value))}"
        for field, value in options.items()
    ]
