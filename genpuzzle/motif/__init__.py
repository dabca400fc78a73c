"""Gibbs motif finding: the k-mer that every sequence holds a near copy of.

>>> motif = find_motif(["TTGATTACAGG", "CGATTACATCC", "AACCGATCACA"], k=7, seed=1)
>>> motif.consensus, motif.score, [site.start for site in motif.sites]
('GATTACA', 1, [2, 1, 4])
"""

from genpuzzle.fasta import Record, read_fasta
from genpuzzle.motif.formats import as_json, as_meme, as_text
from genpuzzle.motif.model import Checkpoint, Motif, Search, Site
from genpuzzle.motif.plots import convergence_plot, sequence_logo
from genpuzzle.motif.search import find_motif

__all__ = [
    "Checkpoint",
    "Motif",
    "Record",
    "Search",
    "Site",
    "as_json",
    "as_meme",
    "as_text",
    "convergence_plot",
    "find_motif",
    "read_fasta",
    "sequence_logo",
]
