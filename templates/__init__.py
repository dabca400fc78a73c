"""The templates and the wording of the sheets."""
