"""The signals that objects send, and the conditions that listen to them."""

from ropewright._drawing.circuit import Circuit as Circuit
from ropewright._drawing.circuit import Connection as Connection
from ropewright._kinds.badges import new_signal_name as new_signal_name
from ropewright._model.signals import SignalName as SignalName
from ropewright._model.signals import Term as Term
from ropewright._model.signals import Terms as Terms
from ropewright._model.signals import read_term as read_term
from ropewright._model.wiring import conditions_of as conditions_of
from ropewright._model.wiring import signal_of as signal_of
from ropewright._model.wiring import signals_of as signals_of
from ropewright._model.wiring import terms_of as terms_of
from ropewright._model.wiring import with_signals_renamed as with_signals_renamed
