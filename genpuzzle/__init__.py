"""Printable bioinformatics puzzles, proven to have one answer."""

__version__ = "0.1.0"
