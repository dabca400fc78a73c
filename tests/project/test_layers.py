"""Imports run one way: settings, rules on the engine, Puzzle, layout, files, command line."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import genpuzzle

PACKAGE = Path(genpuzzle.__file__).parent
PLUMBING = {"cache", "errors", "fasta", "files", "parallel", "resources"}
MAY_IMPORT = {
    **dict.fromkeys(PLUMBING, ()),
    "prolog": (),
    "motif": (),
    "puzzle": ("prolog",),
    "lab": ("prolog", "puzzle"),
    "sheets": ("puzzle",),
    "api": ("puzzle", "sheets"),
    "cli": ("prolog", "motif", "puzzle", "lab", "sheets"),
}


def imports_of(layer):
    for path in [*PACKAGE.glob(f"{layer}.py"), *PACKAGE.glob(f"{layer}/**/*.py")]:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                assert node.level == 0
                yield from (f"{node.module}.{alias.name}" for alias in node.names)
            elif isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)


def test_every_module_has_a_layer():
    assert {path.stem for path in PACKAGE.iterdir() if not path.name.startswith(("_", "py."))} == set(
        MAY_IMPORT
    )


@pytest.mark.parametrize("layer", sorted(MAY_IMPORT))
def test_a_layer_imports_only_from_below(layer):
    used = {name.split(".")[1] for name in imports_of(layer) if name.startswith("genpuzzle.")}
    assert used <= {layer, "__version__", *PLUMBING, *MAY_IMPORT[layer]}


def test_sheets_never_run_the_rules():
    makers = ("genpuzzle.puzzle.generate", "genpuzzle.puzzle.candidates", "genpuzzle.puzzle.rulebook")
    assert [name for name in imports_of("sheets") if name.startswith(makers)] == []


def test_a_warm_run_loads_no_library_that_it_does_not_need(tmp_path):
    script = "import sys, genpuzzle.cli.main as m; m.main(['--seed', '1', '--force']); print(*sys.modules)"
    for _ in range(2):
        run = subprocess.run(
            [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=True
        )
    assert not {"Bio", "constraint", "lark", "matplotlib", "numpy", "polib", "pypdfium2", "rich"} & set(
        run.stdout.split()
    )
