"""Geometry for drawing, checking and compiling levels, with numpy and shapely."""
