"""How long work in the engine reports its progress, and so can be cancelled."""

from ropewright._model.progress import LISTENER as LISTENER
from ropewright._model.progress import report as report
from ropewright._model.progress import reported as reported
