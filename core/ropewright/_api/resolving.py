"""Corridors, curves and instances as the plain objects that are played."""

from ropewright._resolve.level_tempo import level_at_tempo
from ropewright._resolve.placement import PRIVATE
from ropewright._resolve.prefabs import size_of, size_of_instance
from ropewright._resolve.resolution import copies_fit, instance_box, resolve, resolve_as_drawn, resolved
