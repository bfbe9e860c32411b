"""The start screen and the guided level."""
