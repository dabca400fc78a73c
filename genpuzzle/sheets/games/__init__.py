"""One module a game: its pages."""
