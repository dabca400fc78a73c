"""Gibbs motif finding."""
