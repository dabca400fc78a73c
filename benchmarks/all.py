"""Runs every benchmark and prints its table. Needs pdflatex, swipl and glam2."""

import engine
import motif
import scaling
import sheets
import strategies

if __name__ == "__main__":
    for benchmark in (sheets, scaling, engine, strategies, motif):
        print(f"\n## {benchmark.__name__}\n", flush=True)
        benchmark.main()
