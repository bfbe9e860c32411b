"""The functions that making and detaching a prefab need, to be sure that neither changes play."""

from ropewright._game.same_play import counts_as_one, first_change, first_difference
from ropewright._resolve.pieces import carved, cutter_for, plain_object
from ropewright._resolve.resolution import Resolution, detached
