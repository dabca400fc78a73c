import json
from collections import Counter
from itertools import pairwise
from pathlib import Path
from random import Random

import constraint
import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment

from genpuzzle.puzzle.matching import Matching
from genpuzzle.puzzle.pileup import Promises, ReadSet
from genpuzzle.puzzle.solver import assemblies
from genpuzzle.puzzle.verdict import Budget, Outcome, verdict_of

CASES = [
    json.loads(line) for line in Path(__file__).with_name("fairness_cases.jsonl").read_text().splitlines()
]


def turned(read):
    return read[::-1].translate(str.maketrans("ACGT", "TGCA"))


@pytest.mark.parametrize("case", CASES)
def test_finds_exactly_the_known_assemblies(case):
    sheet = msgspec.convert(case["sheet"], ReadSet)
    assert sorted(assemblies(sheet, Budget(10**6))) == sorted(case["assemblies"])


@pytest.mark.parametrize("case", CASES)
def test_solve_prints_the_verdict_first(case, cli):
    Path("sheet.json").write_text(json.dumps({"sheet": case["sheet"]}))
    status, out, _ = cli("solve", "sheet.json")
    assert (out.split()[0], status) == (case["verdict"], int(case["verdict"] != "unique"))


def test_a_spent_budget_is_undecided():
    sheet = msgspec.convert(CASES[1]["sheet"], ReadSet)
    assert verdict_of(assemblies(sheet, Budget(50))).outcome is Outcome.UNDECIDED


def constraint_model(sheet):
    """The promises as constraints on each read's place. Shares no code with the solver."""
    promises, width = sheet.promises, len(sheet.reads[0])
    problem = constraint.Problem()
    for number, read in enumerate(sheet.reads):
        sides = {read, turned(read)} if promises.both_strands else {read}
        problem.addVariable(
            number, [(at, bases) for at in range(sheet.length - width + 1) for bases in sorted(sides)]
        )

    def vote(places):
        dna = ""
        for column in range(sheet.length):
            votes = [bases[column - at] for at, bases in places if at <= column < at + width]
            tally = [*Counter(votes).most_common(), ("", 0)]
            if len(votes) < promises.min_depth or tally[0][1] == tally[1][1]:
                return None
            dna += tally[0][0]
        return dna

    def chained(*places):
        return all(a + width - b >= promises.min_overlap for a, b in pairwise(sorted(at for at, _ in places)))

    def faithful(*places):
        dna = vote(places)
        return (
            dna is not None
            and dna.startswith(sheet.left_primer)
            and dna.endswith(sheet.right_primer)
            and all(
                sum(map(str.__ne__, bases, dna[at:])) <= promises.max_errors_per_read for at, bases in places
            )
        )

    problem.addConstraint(chained)
    problem.addConstraint(faithful)
    return {vote(solution.values()) for solution in problem.getSolutions()}


def tiny_sheet(random):
    """Mostly sheets that have a layout, on few letters so that many have several."""
    width, count = random.randint(2, 5), random.randint(1, 5)
    promises = Promises(
        min_depth=1 + (count > 3 and random.random() < 0.5),
        min_overlap=random.randint(0, width - 1),
        max_errors_per_read=random.choice([0, 1, 1, 2]),
        both_strands=random.random() < 0.6,
    )
    last = min(random.randint(0, (count - 1) * (width - promises.min_overlap)), 7 - count)
    dna = "".join(random.choices(random.choice(["AT", "ACG", "ACGT"]), k=last + width))
    starts = ([0, last] * promises.min_depth + [random.randint(0, last) for _ in range(count)])[:count]
    reads = []
    for start in starts:
        read = "".join(
            random.choice("ACGT") if random.random() < 0.06 else base for base in dna[start : start + width]
        )
        reads.append(turned(read) if promises.both_strands and random.random() < 0.5 else read)
    left, right = random.randint(0, width), random.randint(0, width)
    return ReadSet(
        length=len(dna),
        left_primer=dna[:left],
        right_primer=dna[len(dna) - right :],
        reads=reads,
        promises=promises,
    )


@pytest.mark.parametrize("seed", range(300))
def test_agrees_with_an_independent_constraint_model(seed):
    sheet = tiny_sheet(Random(seed))
    found = list(assemblies(sheet, Budget(10**6)))
    assert sorted(found) == sorted(constraint_model(sheet))


@given(
    st.integers(3, 7).flatmap(
        lambda n: st.lists(st.lists(st.integers(0, 9), min_size=n, max_size=n), min_size=n, max_size=n)
    )
)
@settings(max_examples=200)
def test_matching_stays_cheapest_as_pairs_are_taken_out(rows):
    costs = np.array(rows)
    matching = Matching([list(enumerate(row)) for row in rows], Budget(10**6))
    assert matching.match(range(len(rows)), 1000)
    assert matching.cost == costs[linear_sum_assignment(costs)].sum()
    smaller = costs[2:, :-2]
    cheapest = smaller[linear_sum_assignment(smaller)].sum()
    last = len(rows) - 1
    assert matching.without((0, 1), (last, last - 1), cheapest).cost == cheapest
    assert matching.without((0, 1), (last, last - 1), cheapest - 1) is None
