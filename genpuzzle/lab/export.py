"""A comparison as data: JSON, CSV, and the layouts themselves."""

import csv
import io
import json

import msgspec
from msgspec.structs import asdict

from genpuzzle.lab.comparison import Comparison
from genpuzzle.lab.skew import Skew
from genpuzzle.lab.summary import Summary


def as_json(comparison: Comparison) -> str:
    document = {
        "seed": comparison.seed,
        "budget": comparison.budget,
        "restarts": comparison.restarts,
        "results": msgspec.to_builtins(comparison.summaries),
    }
    return json.dumps(document, indent=2) + "\n"


def as_csv(comparison: Comparison) -> str:
    rows = [_flat(summary) for summary in comparison.summaries]
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def _flat(summary: Summary) -> dict[str, object]:
    """Of the skews, a row has room only for that of the most reads."""
    skew = asdict(summary.skew[-1]) if summary.skew else dict.fromkeys(Skew.__struct_fields__)
    fields = asdict(summary) | {
        "read_counts": " ".join(f"{reads}:{count}" for reads, count in summary.read_counts.items()),
        "mean_depths": " ".join(f"{depth:.3f}" for depth in summary.mean_depths),
        "skew": skew,
    }
    row: dict[str, object] = {}
    for name, value in msgspec.to_builtins(fields).items():
        if isinstance(value, dict):
            row |= value if name == "board" else {f"{name}_{part}": value[part] for part in value}
        else:
            row[name] = value
    return row


def layout_lines(comparison: Comparison) -> str:
    """One JSON line for each success. In a sweep, a line also names its board."""
    swept = len({trial.board for trial in comparison.runs}) > 1
    return "".join(
        json.dumps(
            {"strategy": trial.strategy, "starts": run.starts} | (asdict(trial.board) if swept else {})
        )
        + "\n"
        for trial, runs in comparison.runs.items()
        for run in runs
        if run.starts is not None
    )
