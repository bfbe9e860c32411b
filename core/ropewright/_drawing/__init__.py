"""Builds the part of a level's picture that is known before play, as the primitives and the stage of `_scene`.

It runs once, in Python alone, so it may use shapely and the level's own objects.
"""
