import sys

from genpuzzle.cli.main import run

if __name__ == "__main__":
    sys.exit(run())
