"""The syntax of the rule language, and the rules written in it."""
