"""The rules of play, on compiled integer data.

They use the standard library alone, in the small subset of Python that docs/architecture.md lists.
"""
