"""A comparison as a picture: cost against board size, the read counts and the depth profile."""

import io
from collections.abc import Sequence
from itertools import cycle
from pathlib import Path

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FixedLocator, MaxNLocator, PercentFormatter
from msgspec.structs import replace

from genpuzzle.errors import GenpuzzleError
from genpuzzle.lab.summary import Summary
from genpuzzle.lab.table import describe
from genpuzzle.puzzle.board import Board
from genpuzzle.puzzle.rulebook import strategy_files

FORMATS = ("png", "svg", "pdf")
COLOURS = ("#D55E00", "#CC79A7", "#0072B2", "#E69F00", "#009E73", "#56B4E9", "#000000")  # Okabe and Ito
MAX_BARS = 100  # more would be thinner than a pixel or two
AXIS_LABELS = {
    "length": "board length (bases)",
    "read_length": "read length (bases)",
    "min_depth": "minimum depth",
    "min_overlap": "minimum overlap (bases)",
    "max_reads": "cap on reads",
}

Colours = dict[str, str]


def plot_format(path: Path) -> str:
    if (suffix := path.suffix[1:].lower()) not in FORMATS:
        raise GenpuzzleError(
            f"cannot tell the format of the plot {path}", "end its name in .png, .svg or .pdf"
        )
    return suffix


def plot(summaries: Sequence[Summary], file_format: str) -> bytes:
    """Read counts and depth are those of the first board."""
    strategies = dict.fromkeys(summary.strategy for summary in summaries)
    # A built-in strategy has the same colour in every plot.
    palette = dict(zip(dict.fromkeys([*sorted(strategy_files(None)), *strategies]), cycle(COLOURS)))
    colours = {name: palette[name] for name in strategies}
    board = summaries[0].board
    placed = [summary for summary in summaries if summary.board == board and summary.successes]
    with rc_context({"text.parse_math": False, "axes.spines.top": False, "axes.spines.right": False}):
        figure = Figure(figsize=(12, 4), layout="constrained")
        grid = figure.add_gridspec(1, 3)
        left, right = figure.add_subfigure(grid[0]), figure.add_subfigure(grid[1:])
        left.suptitle("Time for a valid layout")
        _plot_cost(left.subplots(), summaries, colours)
        right.suptitle(describe(board))
        reads_axes, depth_axes = right.subplots(1, 2)
        _plot_read_counts(reads_axes, placed, colours)
        _plot_depths(depth_axes, board, placed, colours)
        keys = [Line2D([], [], color=colour, linewidth=3) for colour in colours.values()]
        labels = list(colours)
        if any(summary.seconds.median_is_lower_bound for summary in summaries):
            keys.append(Line2D([], [], color="grey", marker="^", markerfacecolor="white", linestyle=""))
            labels.append("at least this: runs hit the budget")
        figure.legend(keys, labels, loc="outside lower center", ncols=min(len(keys), 6), frameon=False)
        picture = io.BytesIO()
        figure.savefig(picture, format=file_format, dpi=100)
    return picture.getvalue()


def _plot_cost(axes: Axes, summaries: Sequence[Summary], colours: Colours) -> None:
    """Against the first measure of the board that varies. A line joins boards alike in the other measures."""
    varied = [name for name in AXIS_LABELS if len({getattr(s.board, name) for s in summaries}) > 1]
    swept, *others = varied or ["length"]
    boards = {summary.board for summary in summaries}
    if len({replace(board, max_reads=0) for board in boards}) == len(boards):  # the cap only follows the rest
        others = [name for name in others if name != "max_reads"]
    lines: dict[tuple[object, ...], list[Summary]] = {}
    for summary in sorted(summaries, key=lambda summary: getattr(summary.board, swept)):
        lines.setdefault((summary.strategy, *(getattr(summary.board, name) for name in others)), []).append(
            summary
        )
    for line in lines.values():
        colour = colours[line[0].strategy]
        points = [(getattr(summary.board, swept), 1000 * summary.seconds.median) for summary in line]
        axes.plot(*zip(*points), color=colour)
        note = "\n".join(f"{name.replace('_', ' ')} {getattr(line[0].board, name)}" for name in others)
        axes.annotate(note, points[-1], (5, 0), textcoords="offset points", va="center", color=colour, size=8)
        for point, summary in zip(points, line):
            marker, face = ("^", "white") if summary.seconds.median_is_lower_bound else ("o", colour)
            axes.plot(*point, color=colour, marker=marker, markerfacecolor=face)
    axes.set(xlabel=AXIS_LABELS[swept], ylabel="median time (ms)", yscale="log")
    axes.xaxis.set_major_locator(FixedLocator(sorted({getattr(board, swept) for board in boards}), nbins=8))
    axes.yaxis.set_major_formatter("{x:,g}")
    axes.yaxis.set_minor_formatter("{x:,g}" if axes.get_ylim()[1] < 10 * axes.get_ylim()[0] else "")


def _plot_read_counts(axes: Axes, summaries: Sequence[Summary], colours: Colours) -> None:
    used = [reads for summary in summaries for reads in summary.read_counts]
    counts = range(min(used, default=0), max(used, default=0) + 1)
    for index, summary in enumerate(summaries):
        shares = [summary.read_counts.get(reads, 0) / summary.successes for reads in counts]
        colour, width = colours[summary.strategy], 0.8 / len(summaries)
        if len(counts) * len(summaries) <= MAX_BARS:
            axes.bar([reads - 0.4 + (index + 0.5) * width for reads in counts], shares, width, color=colour)
        else:
            axes.step(counts, shares, where="mid", color=colour)
    axes.set(xlabel="reads used", ylabel="share of layouts")
    axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def _plot_depths(axes: Axes, board: Board, summaries: Sequence[Summary], colours: Colours) -> None:
    for summary in summaries:
        axes.plot(summary.mean_depths, color=colours[summary.strategy])
    axes.axhline(board.min_depth, color="grey", linestyle=":")
    axes.set(xlabel="column", ylabel="mean depth", ylim=(0, None))
    axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1))
