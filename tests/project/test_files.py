"""Nothing is lost or left half written."""

import errno
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from pdf_reading import all_text

import genpuzzle
from genpuzzle import GenpuzzleError
from genpuzzle.files import write_files

COMMAND = [sys.executable, "-m", "genpuzzle"]


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes()
        for path in folder.rglob("*")
    }


@pytest.mark.parametrize("fault", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
@pytest.mark.parametrize(("method", "calls"), [("write_bytes", 3), ("replace", 4)])
def test_a_fault_at_any_step_leaves_everything_as_it_was(tmp_path, monkeypatch, fault, method, calls):
    (tmp_path / "b").write_bytes(b"old")
    original = getattr(Path, method)
    for failing_call in range(calls):
        countdown = iter(range(failing_call, -99, -1))

        def faulty(*arguments, countdown=countdown):
            if next(countdown) == 0:
                raise fault
            return original(*arguments)

        with monkeypatch.context() as patch, pytest.raises((GenpuzzleError, KeyboardInterrupt)):
            patch.setattr(Path, method, faulty)
            write_files({tmp_path / name: b"new" for name in ("a", "b", "new/c")}, force=True)
        assert contents(tmp_path) == {"b": b"old"}


@pytest.mark.parametrize("force", [[], ["--force"]])
def test_two_runs_into_one_folder_never_mix(tmp_path, force):
    runs = [subprocess.Popen([*COMMAND, "--seed", seed, *force], cwd=tmp_path) for seed in "12"]
    assert sorted(run.wait() for run in runs) == ([0, 0] if force else [0, 2])
    name = genpuzzle.load(tmp_path / "puzzle.json").id
    assert name in all_text(tmp_path / "puzzle.pdf")
    assert name in all_text(tmp_path / "key.pdf")
    assert len(contents(tmp_path)) == 5


@pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_class_set_writes_nothing(tmp_path, stop):
    cache = tmp_path / "cache"
    with subprocess.Popen(
        [*COMMAND, "--count", "1000", "-o", "out"],
        cwd=tmp_path,
        env={**os.environ, "GENPUZZLE_CACHE": str(cache)},
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL),  # a background job inherits SIGINT ignored
    ) as run:
        while not cache.exists() and run.poll() is None:  # the run is under way once it caches
            time.sleep(0.05)
        time.sleep(1)
        run.send_signal(stop)
        assert run.communicate(timeout=60)[1].split() == [
            "interrupted"
        ]  # workers share the pipe, so they ended too
    assert (run.returncode, (tmp_path / "out").exists()) == (130, False)


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_standard_output_is_an_error_without_a_traceback(tmp_path):
    with Path("/dev/full").open("w") as full:
        run = subprocess.run(
            [*COMMAND, "--format", "json"], cwd=tmp_path, stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert (run.returncode, run.stderr.splitlines()[0]) == (2, "error: [Errno 28] No space left on device")


def test_a_damaged_or_unusable_cache_changes_nothing(tmp_path):
    def run(cache, name):
        environment = {**os.environ, "GENPUZZLE_CACHE": str(cache)}
        subprocess.run(
            [*COMMAND, "--seed", "1", "--format", "tex,json", "-o", tmp_path / name],
            env=environment,
            check=True,
        )
        return contents(tmp_path / name)

    cache = tmp_path / "cache"
    expected = run(cache, "cold")
    assert run(cache, "warm") == expected
    for number, path in enumerate(sorted(cache.iterdir())):
        stored = path.read_bytes()
        path.write_bytes([b"", stored[:-9], stored[:50] + b"junk" + stored[54:]][number % 3])
    assert run(cache, "damaged") == expected
    assert run(tmp_path / "cold" / "puzzle.json", "not a folder") == expected


def test_spawned_workers_give_the_same_class_set(tmp_path):
    script = tmp_path / "spawn.py"
    script.write_text(
        "import multiprocessing, sys\n"
        "from genpuzzle.cli.main import main\n"
        "if __name__ == '__main__':\n"
        "    multiprocessing.set_start_method('spawn')\n"
        "    sys.exit(main())\n"
    )
    for jobs in "12":
        subprocess.run(
            [sys.executable, script, "--count", "3", "--seed", "1", "--jobs", jobs, "-o", tmp_path / jobs],
            check=True,
        )
    assert contents(tmp_path / "1") == contents(tmp_path / "2")
