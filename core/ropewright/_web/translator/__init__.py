"""Translates `_sim` to JavaScript. docs/architecture.md lists the subset of Python that it takes."""
