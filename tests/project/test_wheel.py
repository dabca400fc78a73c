import os
import shutil
import site
import subprocess
import sys
import zipfile
from pathlib import Path

from pdf_reading import all_text

ROOT = Path(__file__).parents[2]


def test_the_wheel_makes_a_puzzle_outside_the_checkout(tmp_path):
    source, installed = tmp_path / "source", tmp_path / "installed"
    for name in ("genpuzzle", "grammar", "templates"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    sources = {path.relative_to(source).as_posix() for path in source.glob("*/**/*") if path.is_file()}
    subprocess.run(
        [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, source], check=True
    )
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {f"genpuzzle/{name.removeprefix('genpuzzle/')}" for name in sources} <= set(archive.namelist())
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--target", installed, wheel],
        check=True,
    )
    shutil.rmtree(source)

    # -S skips the hooks of an editable install, so the checkout is out of reach.
    path = os.pathsep.join([str(installed), *site.getsitepackages()])
    command = [sys.executable, "-S", "-m", "genpuzzle", "--word", "GENE"]
    subprocess.run(command, cwd=tmp_path, env={**os.environ, "PYTHONPATH": path, "PATH": ""}, check=True)
    assert "Answer: GENE" in all_text(tmp_path / "key.pdf")
