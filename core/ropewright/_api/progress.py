"""The reports of progress from long work in the engine, at each of which it can be cancelled."""

from ropewright._model.progress import LISTENER, report, reported
