"""Resolving turns what a designer draws into what is played: plain solids, markers and decorations."""
