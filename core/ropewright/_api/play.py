"""Playing a level while it is edited."""

from ropewright._formats.game_files.project_levels import MOST_WINNING_TICKS
from ropewright._game.editable import DANGER_HORIZON, EditableGame, Loss, Sample
from ropewright._game.trails import extend_trail
from ropewright._kinds import loss_wordings
from ropewright._model.motion import ticks_of
from ropewright._play.clock import Clock
from ropewright._play.devices import KEY_WAYS, Keys
from ropewright._play.history import History
from ropewright._play.steering import Steering
