import io

import pytest

from genpuzzle.prolog import Engine


@pytest.fixture
def run():
    """What a goal prints, after loading a program."""

    def run(goal, program="", **options):
        output = io.StringIO()
        engine = Engine(1, output=output, warn=lambda _: None, **options)
        engine.load(program)
        assert engine.succeeds(goal)
        return output.getvalue()

    return run
