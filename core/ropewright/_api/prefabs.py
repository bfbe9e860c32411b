"""The functions that making and detaching a prefab need, to be sure that neither changes play."""

from ropewright._game.same_play import counts_as_one as counts_as_one
from ropewright._game.same_play import first_change as first_change
from ropewright._game.same_play import first_difference as first_difference
from ropewright._resolve.pieces import carved as carved
from ropewright._resolve.pieces import cutter_for as cutter_for
from ropewright._resolve.pieces import plain_object as plain_object
from ropewright._resolve.resolution import Resolution as Resolution
from ropewright._resolve.resolution import detached as detached
