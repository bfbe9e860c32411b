"""The way that a person plays a level: the camera, and what the pointer, the keys and the stick do.

Like `_sim`, this package is translated to JavaScript, so it keeps to the subset that docs/architecture.md lists.
"""
