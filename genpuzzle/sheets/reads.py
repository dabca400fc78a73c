"""Page parts for any game in which reads are assembled between two primers."""

from collections.abc import Sequence

from genpuzzle.puzzle.pileup import Pileup, Placement, ReadSet
from genpuzzle.puzzle.plain import Move, plain_path
from genpuzzle.sheets import tracks
from genpuzzle.sheets.bases import strip_name
from genpuzzle.sheets.blocks import Block, Items
from genpuzzle.sheets.board import KEY_ROW, BoardLayout
from genpuzzle.sheets.press import Page, Press
from genpuzzle.sheets.strips import strip_pages
from genpuzzle.sheets.tables import table
from genpuzzle.sheets.tracks import Laid, Track

MOVES_PER_HINT = 3


def primer_row(sheet: ReadSet) -> str:
    """The forward strand as the board gives it."""
    known = dict(sheet.primer_bases())
    return "".join(known.get(column, " ") for column in range(sheet.length))


def laying_steps(press: Press, sheet: ReadSet, errors: int, warning: str = "") -> list[str]:
    """From the scissors to the forward strand."""
    say = press.say
    laying = [say("assembly.step_lay"), say("common.step_turn") * sheet.promises.both_strands, warning]
    return [
        say("assembly.step_cut"),
        " ".join(filter(None, laying)),
        say("common.step_vote" if errors else "common.step_copy"),
    ]


def board_and_strips(
    press: Press, sheet: ReadSet, puzzle_id: str, board: BoardLayout, below: Sequence[Track]
) -> list[Page]:
    """`below` are the rows that players fill in under the strips."""
    above = [tracks.caption(press, press.say("common.board_reads")), tracks.numbers()]
    return [
        *board.pages(above, below),
        *strip_pages(press, sheet.reads, puzzle_id, board.cell, sheet.promises.both_strands),
    ]


def promises(press: Press, sheet: ReadSet, errors: int, notes: Sequence[str] = ()) -> list[Block]:
    kept, say = sheet.promises, press.say
    items = [say("common.promise_either_strand" if kept.both_strands else "common.promise_forward")]
    if errors:
        per_read = say("common.promise_per_read", n=kept.max_errors_per_read)
        items.append(f"{say('common.promise_errors', n=errors)} {per_read}")
    else:
        items.append(say("common.promise_no_errors"))
    items.append(
        say("common.promise_depth", n=kept.min_depth) + f" {say('common.promise_vote')}" * bool(errors)
    )
    if kept.min_overlap:
        items.append(say("common.promise_overlap", n=kept.min_overlap))
    items += [*notes, say("common.promise_unique")]
    return [press.heading("common.promises"), Items(items)]


def solved_tracks(press: Press, pileup: Pileup, placements: Sequence[Placement], dna: str) -> list[Track]:
    """The strips in place with their errors, the depth and the IUPAC consensus."""
    laid = [
        Laid(start, bases, strip_name(press, number, placements[number].strand), errors)
        for number, ((start, bases), errors) in enumerate(zip(pileup.laid, pileup.errors(dna)))
    ]
    return [
        tracks.numbers(),
        *tracks.pile(press, laid, KEY_ROW),
        tracks.caption(press, press.say("common.key_depth"), size=8),
        tracks.counts([len(votes) for votes in pileup.columns], KEY_ROW),
        tracks.caption(press, press.say("common.key_consensus"), size=8),
        tracks.characters(
            "".join(code if votes else " " for code, votes in zip(pileup.iupac(), pileup.columns)), KEY_ROW
        ),
    ]


def placement_table(press: Press, pileup: Pileup, placements: Sequence[Placement], dna: str) -> list[Block]:
    say = press.say
    turns = {"+": say("common.upright"), "-": say("common.turned")}
    rows = [
        (
            number,
            f"{start + 1}–{start + len(bases)}",
            turns[at.strand],
            ", ".join(str(column + 1) for column in errors),
        )
        for number, (at, (start, bases), errors) in enumerate(
            zip(placements, pileup.laid, pileup.errors(dna)), 1
        )
    ]
    headers = [say(f"common.table_{name}") for name in ("strip", "columns", "turn", "error")]
    return [
        press.heading("common.key_strips"),
        *table(press, headers, (3, 4.5, 4.5, 4), rows, side_by_side=3),
    ]


def assembly_hints(press: Press, sheet: ReadSet, placements: Sequence[Placement]) -> list[str]:
    """The plain method's first moves, the trap if it meets one, and a foothold halfway."""
    steps = list(plain_path(sheet, placements))
    halfway = max(len(steps) // 2, 1 + MOVES_PER_HINT)
    stages = [steps[:1], steps[1:][:MOVES_PER_HINT], steps[halfway:][:MOVES_PER_HINT]]
    hints = [" ".join(move_hint(press, step.move) for step in stage) for stage in stages if stage]
    for step in steps:
        if trap := step.trap:
            warning = press.say("common.hint_trap", strip=trap.read + 1, column=trap.placement.start + 1)
            already_given = any(step in stage for stage in stages)
            return [*hints, warning if already_given else f"{warning} {move_hint(press, step.move)}"]
    return hints


def move_hint(press: Press, move: Move) -> str:
    message = "common.hint_turned" if move.placement.strand == "-" else "common.hint_upright"
    return press.say(message, strip=move.read + 1, column=move.placement.start + 1)
