"""Playing a level while it is edited, and telling whether an edit changes play."""

from ropewright._formats.exports.game_file import fingerprint as fingerprint
from ropewright._game.editable import DANGER_HORIZON as DANGER_HORIZON
from ropewright._game.editable import EditableGame as EditableGame
from ropewright._game.editable import Loss as Loss
from ropewright._game.editable import Sample as Sample
from ropewright._game.same_play import counts_as_one as counts_as_one
from ropewright._game.same_play import first_change as first_change
from ropewright._game.same_play import first_difference as first_difference
from ropewright._kinds.losses import loss_wordings as loss_wordings
from ropewright._solver.replay import replay as replay
