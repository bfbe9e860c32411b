"""Corridors, curves and instances as the plain objects that are played."""

from ropewright._resolve.placement import PRIVATE as PRIVATE
from ropewright._resolve.prefabs import size_of as size_of
from ropewright._resolve.resolution import copies_fit as copies_fit
from ropewright._resolve.resolution import instance_box as instance_box
from ropewright._resolve.resolution import resolve as resolve
from ropewright._resolve.resolution import resolve_as_drawn as resolve_as_drawn
from ropewright._resolve.resolution import resolved as resolved
