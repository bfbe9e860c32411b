"""Translates a subset of Python to JavaScript. docs/architecture.md describes the subset."""
