"""Playing a level while it is edited."""

from ropewright._game.editable import DANGER_HORIZON as DANGER_HORIZON
from ropewright._game.editable import EditableGame as EditableGame
from ropewright._game.editable import Loss as Loss
from ropewright._game.editable import Sample as Sample
from ropewright._kinds.losses import loss_wordings as loss_wordings
