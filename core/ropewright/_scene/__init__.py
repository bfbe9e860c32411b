"""A level's picture in play, as primitives that Qt, SVG and the page only paint.

Like `_sim`, this package is translated to JavaScript, so it keeps to the subset that docs/architecture.md lists.
"""
