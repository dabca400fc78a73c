"""How much sooner `gibbs` gives a valid layout than `adaptive`, and how its cost grows."""

from timing import print_row

from genpuzzle.lab.comparison import compare
from genpuzzle.lab.summary import Summary
from genpuzzle.lab.sweep import sweep

BUDGET = 20_000


def milliseconds(summary: Summary) -> float:
    """Per success; a lower bound if there was none."""
    return 1000 * (summary.seconds.mean or summary.seconds.median * summary.runs)


def main() -> None:
    print_row("Bases", "Reads", "gibbs, ms", "ms per read", "adaptive, ms", "Times sooner", "Must reach")
    print_row(*["---"] * 7)
    for length, runs, target in ((40, 200, 5), (200, 10, 50), (1000, 10, None)):
        (board,) = sweep([length], [10], [2], [0])
        strategies = ["gibbs", "adaptive"] if target else ["gibbs"]
        gibbs, *rivals = compare([board], strategies, runs=runs, seed=1, budget=BUDGET, cores=1).summaries
        ours = milliseconds(gibbs)
        cells = ["-"] * 3
        for adaptive in rivals:
            bound = "" if adaptive.successes else "> "
            theirs = milliseconds(adaptive)
            cells = [f"{bound}{theirs:,.1f}", f"{bound}{theirs / ours:,.1f}", str(target)]
        print_row(length, board.max_reads, ours, f"{ours / board.max_reads:.3f}", *cells)


if __name__ == "__main__":
    main()
