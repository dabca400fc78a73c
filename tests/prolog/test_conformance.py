"""Programs with the output of real PRISM."""

from pathlib import Path

import pytest

PROGRAMS = sorted(Path(__file__).with_name("conformance").glob("*.psm"))


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: path.stem)
def test_prints_what_prism_prints(cli, program):
    status, out, _ = cli("run", program, "-g", "main")
    assert (status, out) == (0, program.with_suffix(".out").read_text(encoding="utf-8"))
