"""Painting levels, for the canvas and the play-test pane alike."""
