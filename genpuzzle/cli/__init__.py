"""Options, messages and exit codes."""
