"""Settings, the Puzzle model, generation by the rules, proof and grading."""
