"""A comparison as tables for people."""

import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from statistics import fmean

from rich import box
from rich.console import Console
from rich.table import Table

from genpuzzle.lab.comparison import Comparison
from genpuzzle.lab.summary import Cost, Summary
from genpuzzle.puzzle.board import Board

PROFILE_PARTS = 8
UNLIMITED_WIDTH = 1000  # a number is never cut short to fit the terminal


def as_table(comparison: Comparison) -> str:
    boards = groupby(comparison.summaries, key=lambda summary: summary.board)
    sections = [section for board, summaries in boards for section in _sections(board, list(summaries))]
    footer = (
        f"seed {comparison.seed}; {comparison.summaries[0].runs:,} runs of each, "
        f"with a budget of {comparison.budget:,} draws a run"
        f"{'' if comparison.restarts else '; no restarts'}\n"
    )
    if any(summary.budget_hits for summary in comparison.summaries):
        footer += '">" marks a cost that is at least this, because runs hit the --budget\n'
    return "\n".join([*sections, footer])


def describe(board: Board) -> str:
    return (
        f"{board.length} bases, reads of {board.read_length}, depth {board.min_depth}, "
        f"overlap {board.min_overlap}, at most {board.max_reads} reads"
    )


def _sections(board: Board, summaries: Sequence[Summary]) -> Iterator[str]:
    yield describe(board) + "\n"
    yield _table(
        ["attempts", "succeed", "95% interval", "runs over budget", "mean reads"],
        map(_success_row, summaries),
    )
    yield _table(
        ["draws\nmedian", "p95", "backtracks\nmedian", "p95", "ms\nmedian", "p95"],
        map(_cost_row, summaries),
        corner="cost of\na success",
    )
    if placed := [summary for summary in summaries if summary.successes]:
        parts = _parts(board.length)
        yield _table(
            [f"{part[0]}-{part[-1]}" for part in parts],
            (
                [s.strategy, *(f"{fmean(s.mean_depths[i] for i in part):.2f}" for part in parts)]
                for s in placed
            ),
            corner="mean depth",
        )
        skews = [row for summary in placed for row in _skew_rows(summary)]
        yield (
            _table(["reads", "valid layouts", "samples", "distance", "noise alone"], skews, corner="skew")
            if skews
            else "skew: too many layouts to enumerate; --help shows a board that is small enough\n"
        )


def _success_row(summary: Summary) -> list[str]:
    success = summary.success
    return [
        summary.strategy,
        f"{summary.attempts:,}",
        f"{_percent(success.share)}%",
        f"{_percent(success.low)}-{_percent(success.high)}%",
        f"{summary.budget_hits:,} of {summary.runs:,}",
        "-" if summary.mean_reads is None else f"{summary.mean_reads:.1f}",
    ]


def _cost_row(summary: Summary) -> list[str]:
    def cells(cost: Cost, scale: int = 1) -> list[str]:
        return [
            ">" * cost.median_is_lower_bound + _figure(cost.median * scale),
            ">" * cost.p95_is_lower_bound + _figure(cost.p95 * scale),
        ]

    return [
        summary.strategy,
        *cells(summary.draws),
        *cells(summary.backtracks),
        *cells(summary.seconds, 1000),
    ]


def _skew_rows(summary: Summary) -> Iterator[list[str]]:
    for skew in summary.skew:
        counts = (f"{count:,}" for count in (skew.reads, skew.valid_layouts, skew.samples))
        yield [summary.strategy, *counts, f"{skew.distance:.3f}", f"{skew.noise:.3f}"]


def _parts(length: int) -> list[range]:
    count = min(length, PROFILE_PARTS)
    return [range(length * part // count, length * (part + 1) // count) for part in range(count)]


def _percent(share: float) -> str:
    """Rounding never turns nearly all into all."""
    return f"{min(100 * share, 99.99):.2f}" if 0.999 < share < 1 else _figure(100 * share)


def _figure(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}" if number >= 0.001 else f"{number:.1g}"


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]], corner: str = "strategy") -> str:
    table = Table(corner, box=box.Box("    \n    \n -  \n" + "    \n" * 5), show_edge=False, pad_edge=False)
    for heading in headings:
        table.add_column(heading, justify="right")
    for row in rows:
        table.add_row(*row)
    text = io.StringIO()
    Console(file=text, width=UNLIMITED_WIDTH, markup=False, emoji=False, color_system=None).print(table)
    return "".join(line.rstrip() + "\n" for line in text.getvalue().splitlines())
