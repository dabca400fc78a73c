"""Following a page of the manual, in the current folder.

A ```sh block's lines that begin with `genpuzzle` must succeed, and so must a ```python block. A block marked
title="FILE" is written to that file and append="FILE" added to it. In a ```diff block marked edit="FILE", the
lines with a minus are replaced by those with a plus.
"""

import re
import shlex
from pathlib import Path

ROOT = Path(__file__).parents[1]


def follow(page, cli):
    """Does what the page says, and yields each command's outcome."""
    names = {"__name__": "__main__"}
    for language, action, name, body in re.findall(
        r'^```(\w+)(?: (\w+)="(.*?)")?\n(.*?)^```$', page.read_text("utf-8"), re.MULTILINE | re.DOTALL
    ):
        path = Path(name)
        if action == "edit":
            old, new = ("".join(re.findall(rf"^[{sign} ](.*\n)", body, re.MULTILINE)) for sign in "-+")
            assert old in path.read_text("utf-8")
            path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
        elif action:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text((path.read_text("utf-8") if action == "append" else "") + body, "utf-8")
        elif language == "python":
            exec(body, names)
        elif language == "sh":
            for line in body.replace("\\\n", " ").splitlines():
                if line.startswith("genpuzzle"):
                    yield line, cli(*shlex.split(line, comments=True)[1:])
