"""The taut rope. docs/rope.md explains the method."""
