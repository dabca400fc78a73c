"""A motif as text for people, as JSON, and in MEME's minimal motif format."""

import msgspec

from genpuzzle.motif.model import Motif


def as_text(motif: Motif) -> str:
    """Positions count from 1 here, and bases that differ from the consensus are in lower case."""
    search = motif.search
    rows = [("name", "from", "to", "strand", "site", "mismatches")]
    for site in motif.sites:
        marked = "".join(
            own if own == usual else own.lower() for own, usual in zip(site.sequence, motif.consensus)
        )
        rows.append(
            (site.name, str(site.start + 1), str(site.end), site.strand, marked, str(site.mismatches))
        )
    widths = [max(map(len, column)) for column in zip(*rows)]
    lines = [
        f"consensus  {motif.consensus}",
        f"score      {motif.score} (mismatches to the consensus; lower is better)",
        f"search     {search.reached} of {search.restarts} chains reached it; seed {search.seed}",
        "",
        *(
            "  ".join(f"{cell:{side}{width}}" for cell, side, width in zip(row, "<>>^<>", widths))
            for row in rows
        ),
    ]
    return "\n".join(lines) + "\n"


def as_json(motif: Motif) -> str:
    return msgspec.json.format(msgspec.json.encode(motif)).decode() + "\n"


def as_meme(motif: Motif) -> str:
    sites = len(motif.sites)
    lines = [
        "MEME version 4",
        "",
        "ALPHABET= ACGT",
        "",
        "strands: + -" if motif.search.both_strands else "strands: +",
        "",
        "Background letter frequencies",
        " ".join(f"{base} {share:.7f}" for base, share in motif.background.items()),
        "",
        f"MOTIF {motif.consensus}",
        f"letter-probability matrix: alength= 4 w= {len(motif.consensus)} nsites= {sites}",
        *(" ".join(f"{count / sites:.6f}" for count in column) for column in zip(*motif.counts.values())),
    ]
    return "\n".join(lines) + "\n\n"


FORMATS = {"text": as_text, "json": as_json, "meme": as_meme}
