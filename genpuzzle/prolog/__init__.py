"""A small Prolog with PRISM's random switches."""
