"""The signals that objects send, and the conditions that listen to them."""

from ropewright._drawing.circuit import Circuit, Connection
from ropewright._kinds.badges import new_signal_name
from ropewright._model.signals import SignalName, Term, Terms, read_term
from ropewright._model.wiring import conditions_of, signal_of, signals_of, terms_of, with_signals_renamed
