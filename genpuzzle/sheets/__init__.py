"""Page layout in millimetres, rendering and PDF engines."""
