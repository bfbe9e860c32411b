"""Playing a level while it is edited."""

from ropewright._game.editable import DANGER_HORIZON as DANGER_HORIZON
from ropewright._game.editable import EditableGame as EditableGame
from ropewright._game.editable import Loss as Loss
from ropewright._game.editable import Sample as Sample
from ropewright._game.trails import extend_trail as extend_trail
from ropewright._kinds import loss_wordings as loss_wordings
from ropewright._play.clock import Clock as Clock
from ropewright._play.devices import KEY_WAYS as KEY_WAYS
from ropewright._play.devices import Keys as Keys
from ropewright._play.history import History as History
from ropewright._play.steering import Steering as Steering
