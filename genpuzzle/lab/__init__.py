"""Comparison of read placement strategies."""
