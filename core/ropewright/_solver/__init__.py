"""Whether a level can be won. docs/solver.md says what is proved and what is only searched."""
