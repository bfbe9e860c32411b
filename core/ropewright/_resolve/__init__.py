"""From what a designer draws to what is played: plain solids, markers and decorations."""
