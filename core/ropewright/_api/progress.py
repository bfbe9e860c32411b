"""The reports of progress from long work in the engine, at each of which it can be cancelled."""

from ropewright._model.progress import LISTENER as LISTENER
from ropewright._model.progress import report as report
from ropewright._model.progress import reported as reported
