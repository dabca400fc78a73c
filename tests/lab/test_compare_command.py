import csv
import io
import json
from pathlib import Path

import pytest
from placement_boards import SMALL

from genpuzzle.lab.sweep import sweep

SMALL_BOARD = ["--length", 12, "--read-length", 5, "--min-overlap", 2, "--max-reads", 7]
QUICK = ["compare", *SMALL_BOARD, "--runs", 10, "--seed", 1, "--jobs", 1]
BUILT_IN = ["adaptive", "constraint", "gibbs", "msw", "soft_msw"]


def results(outcome):
    assert outcome.status == 0, outcome.err
    return json.loads(outcome.out)["results"]


def own_strategy(text, name="own"):
    Path("rules/strategies").mkdir(parents=True)
    Path(f"rules/strategies/{name}.pl").write_text(text, encoding="utf-8")
    return ["--rules", "rules", "--strategy", name]


def test_the_table_has_every_strategy_and_measure(cli):
    outcome = cli(*QUICK)
    assert outcome.status == 0
    for text in [
        *BUILT_IN,
        "95% interval",
        "over budget",
        "backtracks",
        "mean depth",
        "noise alone",
        "seed 1",
    ]:
        assert text in outcome.out


def test_results_do_not_depend_on_jobs(cli):
    def without_times(jobs):
        found = results(cli(*QUICK, "--format", "json", "--jobs", jobs, "--layouts", f"{jobs}.jsonl"))
        return [row | {"seconds": None} for row in found], Path(f"{jobs}.jsonl").read_bytes()

    assert without_times(1) == without_times(2)


def test_layouts_has_one_valid_line_for_each_success(cli):
    cli(*QUICK, "--strategy", "gibbs", "--strategy", "msw", "--layouts", "out.jsonl")
    lines = [json.loads(line) for line in Path("out.jsonl").read_text(encoding="utf-8").splitlines()]
    assert [line["strategy"] for line in lines] == ["gibbs"] * 10 + ["msw"] * 10
    assert all(set(line) == {"strategy", "starts"} and SMALL.is_valid(line["starts"]) for line in lines)


def test_csv_has_a_row_for_each_board_of_a_sweep(cli):
    out = cli("compare", "--strategy", "gibbs", "--length", "12, 200", "--runs", 2, "--format", "csv").out
    rows = list(csv.DictReader(io.StringIO(out)))
    assert [(row["length"], row["max_reads"], row["success_share"]) for row in rows] == [
        ("12", "5", "1.0"),
        ("200", "75", "1.0"),
    ]
    assert [row["skew_reads"] for row in rows] == ["5", ""]


def test_the_usual_cap_is_never_below_the_fewest_reads():
    assert [board.max_reads for board in sweep([40], [10], [2], [4, 9])] == [15, 33]


def test_runs_over_budget_are_shown(cli):
    arguments = ["compare", "--strategy", "msw", "--runs", 3, "--budget", 40, "--seed", 1]
    (row,) = results(cli(*arguments, "--format", "json"))
    assert (row["budget_hits"], row["attempts"], row["draws"]["median"]) == (3, 9, 40)
    table = cli(*arguments, "--plot", "empty.png").out
    assert "3 of 3" in table
    assert ">40" in table


@pytest.mark.parametrize(("name", "magic"), [("a.png", b"\x89PNG"), ("a.SVG", b"<?xml"), ("a.pdf", b"%PDF")])
def test_plots(cli, name, magic):
    assert cli(*QUICK, "--length", 13, "--strategy", "gibbs,adaptive", "--plot", name).status == 0
    assert Path(name).read_bytes().startswith(magic)


def test_a_plot_of_two_measures_names_each_line(cli):
    sweep = ["--length", "20,30", "--read-length", "8,9", "--strategy", "gibbs", "--runs", 2]
    assert cli("compare", *sweep, "--plot", "a.svg").status == 0
    assert all(f"read length {size}" in Path("a.svg").read_text("utf-8") for size in (8, 9))


def test_a_rule_file_is_a_strategy(cli):
    own_strategy("place_reads(_, [7, 7, 5, 3, 0, 0]).")
    rows = {row["strategy"]: row for row in results(cli(*QUICK, "--rules", "rules", "--format", "json"))}
    assert sorted(rows) == sorted([*BUILT_IN, "own"])
    assert rows["own"]["read_counts"] == {"6": 10}


def test_a_strategy_that_fails_without_a_draw_stops(cli):
    own = own_strategy("place_reads(_, _) :- fail.")
    (row,) = results(cli(*QUICK, *own, "--budget", 50, "--format", "json"))
    assert (row["budget_hits"], row["attempts"]) == (10, 500)


@pytest.mark.parametrize("starts", ["[0, 7]", "[a]", "_", "[0, 0, 3, 5, 7, 7, 99]", "[0, 0, 3.0, 5, 7, 7]"])
def test_an_invalid_layout_is_refused(cli, starts):
    outcome = cli(*QUICK, *own_strategy(f"place_reads(_, {starts})."), "--layouts", "out.jsonl")
    assert outcome.status == 2
    assert "own.pl returned" in outcome.err
    assert not Path("out.jsonl").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--strategy", "gibs"], 'did you mean "gibbs"'),
        (["--max-reads", 5], "needs 9 reads"),
        (["--length", "40,x"], "'x' is not a valid integer"),
        (["--length", 5000], "--length 5000 is out of range"),
        (["--read-length", 0], "--read-length 0 is out of range"),
        (["--runs", 0], "--runs 0 is out of range"),
        (["--budget", 0], "--budget 0 is out of range"),
        (["--seed", -1], "--seed -1 is out of range"),
        (["--jobs", 0], "--jobs"),
        (["--rules", "nowhere"], "not a folder"),
        (["--plot", "plot.txt"], ".png"),
        (["--plot", "a.png", "--layouts", "a.png"], "both name"),
    ],
)
def test_bad_input(cli, arguments, message):
    outcome = cli("compare", *arguments)
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err
    assert not list(Path().iterdir())


def test_files_are_overwritten_only_with_force(cli):
    Path("out.jsonl").write_text("mine", encoding="utf-8")
    assert cli(*QUICK, "--layouts", "out.jsonl").status == 2
    assert Path("out.jsonl").read_text(encoding="utf-8") == "mine"
    assert cli(*QUICK, "--layouts", "out.jsonl", "--force").status == 0
    assert Path("out.jsonl").read_text(encoding="utf-8").startswith('{"strategy"')
