"""One module a game: its settings, its sheet and its fairness check."""
