"""Built-in predicates, by subject."""
