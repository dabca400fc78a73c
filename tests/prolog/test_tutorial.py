"""The tutorial's commands print what it says they print."""

import re
import shlex
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "sampling-tutorial.md"


def test_printed_output(cli):
    blocks = re.findall(r"```(\w+)[^\n]*\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)
    Path("dna.psm").write_text("".join(text for kind, text in blocks if kind == "prolog"))
    outcomes = [cli(*shlex.split(text)[1:]) for kind, text in blocks if kind == "sh"]
    assert [err + out for _, out, err in outcomes] == [text for kind, text in blocks if kind == "text"] != []
