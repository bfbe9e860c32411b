"""The outliner, which lists a level's layers, groups and objects."""
