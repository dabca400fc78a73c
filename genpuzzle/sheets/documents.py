"""The documents of a lesson, for any game: players' pages, keys, hints, summary and lesson plan."""

from collections.abc import Sequence
from importlib import import_module
from typing import Protocol, cast

from genpuzzle.puzzle.game import find_game
from genpuzzle.puzzle.model import AnyPuzzle
from genpuzzle.puzzle.settings import command_words
from genpuzzle.sheets.blocks import GUTTER, Block, Columns, Items, Paragraph
from genpuzzle.sheets.drawing import CUT, GREY, Drawing
from genpuzzle.sheets.press import Page, Press
from genpuzzle.sheets.tables import ROW, code_lines, table

COMMAND_WIDTH = 100  # characters
NARROW_ANSWER = 30  # characters that stay legible in half a page


class GamePages(Protocol):
    """What the module `genpuzzle.sheets.games.NAME` defines for the game NAME."""

    def player_pages(self, press: Press, puzzle: AnyPuzzle) -> list[Page]: ...

    def key_blocks(self, press: Press, puzzle: AnyPuzzle) -> list[Block]: ...

    def hints(self, press: Press, puzzle: AnyPuzzle) -> list[str]:
        """From the gentlest to the strongest. None states the answer."""


def pages_of(game: str) -> GamePages:
    return cast("GamePages", import_module(f"genpuzzle.sheets.games.{game}"))


def player_document(press: Press, puzzle: AnyPuzzle) -> list[Page]:
    pages = pages_of(puzzle.game).player_pages(press, puzzle)
    return press.framed(pages, press.title(puzzle.game), press.say("common.puzzle_id", id=puzzle.id))


def key_document(press: Press, puzzle: AnyPuzzle) -> list[Page]:
    say = press.say
    blocks: list[Block] = [
        press.banner(say("common.key_answer", answer=find_game(puzzle.game).headline(puzzle.answer)), 20)
    ]
    if grade := puzzle.grade:
        blocks.append(
            Paragraph(say("common.key_grade", level=say(f"common.{grade.level}"), minutes=grade.minutes))
        )
    blocks += pages_of(puzzle.game).key_blocks(press, puzzle)
    if puzzle.settings and puzzle.seed is not None:
        note = Paragraph(say("common.key_command", version=puzzle.version), 9, GREY)
        command = code_lines(press, _wrapped(command_words(puzzle.seed, puzzle.settings, press.style)), 8)
        blocks.append(Columns([(press.width, [note, command])]))
    return press.framed(press.flow(blocks), say("common.teacher_only"), say("common.key_id", id=puzzle.id))


def hint_document(press: Press, puzzle: AnyPuzzle) -> list[Page]:
    """Cards between cutting lines, each with the puzzle's ID."""
    cut = Drawing(press.width, 5)
    cut.line(CUT, (0, 2.5), (press.width, 2.5))
    blocks: list[Block] = [press.heading("common.hints"), Paragraph(press.say("common.hints_intro")), cut]
    tag_width = 30.0
    for number, hint in enumerate(pages_of(puzzle.game).hints(press, puzzle), 1):
        tag = Drawing(tag_width, 18)
        tag.label(
            0, 2.2, press.say("common.hint", n=number), 15, font="bold", colour=press.accent, within=tag_width
        )
        tag.label(0, 9, puzzle.id, 9, font="mono", colour=GREY)
        blocks += [
            Columns([(tag_width, [tag]), (press.width - tag_width - GUTTER, [Paragraph(hint, 12)])]),
            cut,
        ]
    return press.framed(
        press.flow(blocks), press.title(puzzle.game), press.say("common.puzzle_id", id=puzzle.id)
    )


def summary_document(press: Press, puzzles: Sequence[AnyPuzzle]) -> list[Page]:
    say = press.say
    rows = [
        (number, puzzle.id, find_game(puzzle.game).headline(puzzle.answer), puzzle.seed)
        for number, puzzle in enumerate(puzzles, 1)
    ]
    headers = [say(f"common.summary_{name}") for name in ("number", "id", "answer", "seed")]
    top: list[Block] = [press.banner(say("common.summary"), 20)]
    per_column = int((press.text_page().body_height - 14) / ROW) - 1
    side_by_side = 2 if len(rows) > per_column and all(len(row[2]) <= NARROW_ANSWER for row in rows) else 1
    lists = table(
        press, headers, (2, 3, 10, 4) if side_by_side > 1 else (1, 2, 13, 2.5), rows,
        side_by_side=side_by_side, fonts=("text", "mono", "mono", "text"), rows_per_block=per_column,
    )  # fmt: skip
    return press.framed(press.flow([*top, *lists]), say("common.teacher_only"), "")


def lesson_document(press: Press, puzzles: Sequence[AnyPuzzle]) -> list[Page]:
    say, game = press.say, puzzles[0].game
    minutes = max((puzzle.grade.minutes for puzzle in puzzles if puzzle.grade), default=30)
    blocks: list[Block] = [
        press.banner(say("common.lesson_plan"), 20),
        Paragraph(say(f"{game}.lesson_aim")),
        press.heading("common.lesson_before"),
        Items(say.lines("common.lesson_preparation")),
        press.heading("common.lesson_during"),
        Items(
            say.lines("common.lesson_steps", minutes=minutes, opening=say(f"{game}.lesson_opening")),
            numbered=True,
        ),
        press.heading("common.lesson_discussion"),
        Items(say.lines(f"{game}.lesson_questions"), numbered=True),
        press.heading("common.lesson_contest"),
        Paragraph(say("common.lesson_contest_rules")),
    ]
    return press.framed(press.flow(blocks), say("common.teacher_only"), "")


def _wrapped(words: list[str]) -> list[str]:
    """Lines that a shell takes as one command."""
    lines = [words[0]]
    for word in words[1:]:
        if len(lines[-1]) + len(word) < COMMAND_WIDTH:
            lines[-1] += f" {word}"
        else:
            lines[-1] += " \\"
            lines.append(word)
    return lines
