"""Pictures of a motif and of the search for it."""

import math
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from genpuzzle.errors import GenpuzzleError
from genpuzzle.motif.model import Motif

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

PICTURE_FORMATS = ("png", "svg", "pdf")
COLOURS = {"A": "#009E73", "C": "#0072B2", "G": "#E69F00", "T": "#D55E00"}  # colour-blind safe


def sequence_logo(motif: Motif) -> "Figure":
    """A stack of letters for each column, as tall as the column's information."""
    from matplotlib.font_manager import FontProperties
    from matplotlib.patches import PathPatch
    from matplotlib.textpath import TextPath
    from matplotlib.transforms import Bbox, BboxTransform

    k = len(motif.consensus)
    figure, axes = _figure(1 + 0.36 * max(k, 4), 2.3)
    font = FontProperties(family="DejaVu Sans", weight="bold")
    glyphs = {base: TextPath((0, 0), base, prop=font) for base in motif.counts}
    for position, column in enumerate(zip(*motif.counts.values()), 1):
        bottom = 0.0
        for height, base in sorted(zip(letter_heights(column), motif.counts)):
            if height > 0:
                box = Bbox.from_bounds(position - 0.46, bottom, 0.92, height)
                letter = glyphs[base].transformed(BboxTransform(glyphs[base].get_extents(), box))
                axes.add_artist(PathPatch(letter, facecolor=COLOURS[base], linewidth=0))
                bottom += height
    axes.set(xlim=(0.4, k + 0.6), ylim=(0, 2), xticks=range(1, k + 1), yticks=[0, 1, 2])
    axes.set(xlabel="column", ylabel="bits")
    return figure


def letter_heights(counts: Iterable[int]) -> list[float]:
    """Each base's share of a column's information in bits, with no small-sample correction."""
    column = list(counts)
    shares = [count / sum(column) for count in column]
    bits = 2 + sum(share * math.log2(share) for share in shares if share)
    return [share * bits for share in shares]


def convergence_plot(motif: Motif) -> "Figure":
    """Scores against steps, in the batch of chains that found the motif."""
    history = motif.search.history
    steps = [point.step for point in history]
    figure, axes = _figure(6.4, 3.2)
    axes.plot(steps, [point.mean for point in history], color=COLOURS["G"], label="mean of the chains")
    axes.plot(steps, [point.best_seen for point in history], color=COLOURS["C"], label="best seen")
    axes.axhline(motif.score, color="black", linestyle=":", label=f"after the polish: {motif.score}")
    axes.set(xlim=(0, steps[-1]), xlabel="step", ylabel="score (mismatches)")
    axes.locator_params(integer=True)
    figure.legend(loc="outside upper center", ncols=3, frameon=False)
    return figure


def picture_format(path: Path) -> str:
    suffix = path.suffix.lower().removeprefix(".")
    if suffix not in PICTURE_FORMATS:
        raise GenpuzzleError(
            f"cannot tell what kind of picture {path} is", "end its name in .png, .svg or .pdf"
        )
    return suffix


def picture_bytes(figure: "Figure", kind: str) -> bytes:
    buffer = BytesIO()
    figure.savefig(buffer, format=kind, dpi=150)
    return buffer.getvalue()


def _figure(width: float, height: float) -> tuple["Figure", "Axes"]:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(width, height), layout="constrained")
    axes = figure.add_subplot()
    axes.spines[["top", "right"]].set_visible(False)
    return figure, axes
