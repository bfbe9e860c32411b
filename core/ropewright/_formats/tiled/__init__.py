"""Tiled maps. Both of its formats pass through the plain values of the JSON one."""
