"""Ropewright's own formats: levels, runs, projects and players' attempts."""
