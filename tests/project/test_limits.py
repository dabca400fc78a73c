"""docs/limits.md, tried in a process with little memory and time."""

import os
import shlex
import subprocess
import sys
from random import Random

import pytest

resource = pytest.importorskip("resource", reason="caps need POSIX")
MEMORY = 2 * 1024**3
SECONDS = 60
JSON = "--format json --seed 1"
# (arguments, a value at the limit, one past it). Where the first would take minutes, it is None.
LIMITS = [
    (f"--word {{}} {JSON}", "THESECRETLIFEINEACHLIVINGCELLS", "THESECRETLIFEINEACHLIVINGCELLSS"),
    ("--title {} --seed 1", "W" * 100, "W" * 101),
    ("--seed {} --format json", 2**28 - 1, 2**28),
    ("--word MENDELIAN --length {} --seed 1", 1000, 1001),
    *(
        (f"--game {game} --word MENDELIAN --length {{}} {JSON}", 300, 301)
        for game in ("variants", "paired", "splicing")
    ),
    (f"--game motif --level hard --length {{}} {JSON}", 25, 26),
    ("--dna {}.fasta --level hard --seed 1", 1000, 1001),
    (f"--dna {{}}.fasta {JSON}", 20, 19),
    ("--word GENE --read-length {} --paper a3 --seed 1", 60, 61),
    ("--word GENE --read-length {} --paper letter --seed 1", 40, 41),
    (f"--word MENDELIAN --length 1000 --level easy --max-reads {{}} {JSON}", 1000, 1001),
    (f"--word GENE --min-depth {{}} {JSON}", 10, 11),
    (f"--word GENE --error-rate {{}} {JSON}", 0.1, 0.11),
    ("--count {}", None, 1001),
    ("--count {} --format json", None, 10_001),
    (f"--words {{}}.txt {JSON}", 20_000_000, 20_000_001),
    ("run {}.pl -g true", 4_000_000, 4_000_001),
    ("run 100.pl -g 'X is 10 ** {}'", 99_000, 101_000),
    ("compare --strategy gibbs --runs {}", None, 1_000_001),
    ("compare --strategy gibbs --runs 1 --budget {}", 10**9, 10**9 + 1),
    ("motif motif.fasta -k {} --restarts 4 --steps 10", 100, 101),
    ("motif motif.fasta -k 8 --steps {}", None, 1_000_001),
]


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))


def capped_run(arguments, folder):
    random = Random(1)
    for name in shlex.split(arguments):
        size, _, suffix = name.partition(".")
        if name == "motif.fasta":
            (folder / name).write_text(
                "".join(f">{n}\n{''.join(random.choices('ACGT', k=200))}\n" for n in range(5))
            )
        elif suffix == "fasta":
            (folder / name).write_text(">own\n" + "".join(random.choices("ACGT", k=int(size))))
        elif suffix in ("txt", "pl"):
            (folder / name).write_text({"txt": "fern", "pl": "a."}[suffix].ljust(int(size)))
    return subprocess.run(
        [sys.executable, "-m", "genpuzzle", *shlex.split(arguments)],
        cwd=folder,
        env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},  # each thread reserves memory
        preexec_fn=cap,
        capture_output=True,
        text=True,
    )


@pytest.mark.parametrize("arguments", [line.format(at) for line, at, _ in LIMITS if at is not None])
def test_at_a_limit(arguments, tmp_path):
    run = capped_run(arguments, tmp_path)
    assert (run.returncode, run.stderr) == (0, "")


@pytest.mark.parametrize("arguments", [line.format(past) for line, _, past in LIMITS])
def test_past_a_limit(arguments, tmp_path):
    run = capped_run(arguments, tmp_path)
    assert (run.returncode, run.stderr[:7]) == (2, "error: ")
    assert len(run.stderr) < 500
    assert not list(tmp_path.glob("puzzle.*"))
