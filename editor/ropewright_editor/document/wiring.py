"""Making, changing and removing wires. Each function gives the changed objects, for one undo step."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal

from ropewright import LevelError, LevelObject, Solid, Switch
from ropewright._api.fields import RECORDS, show
from ropewright._api.objects import Marker, Region, label, motion_of
from ropewright._api.progress import reported
from ropewright._api.signals import (
    Circuit,
    Connection,
    SignalName,
    Term,
    conditions_of,
    new_signal_name,
    read_term,
    signal_of,
    signals_of,
    terms_of,
    with_signals_renamed,
)
from ropewright_editor.document.transforms import altered

Need = Literal["some", "all", "not"]
NEEDS: dict[Need, str] = {"some": "some sender is on", "all": "all senders are on", "not": "no sender is on"}
_EFFECTS = {"open_when": "opens", "motion.when": "moves", "spin.when": "spins", "when": "acts"}


def _kinds_with(field: str) -> str:
    """Return a phrase such as "a solid, goal or orb", which lists the kinds that have this field."""
    *names, last = (
        "solid",
        *(name for name, record in RECORDS.items() if issubclass(record, Marker | Region) and hasattr(record, field)),
    )
    return f"a {', '.join(names)} or {last}"


SENDERS, LISTENERS = _kinds_with("signal"), _kinds_with("when")


def can_send(thing: LevelObject) -> bool:
    return hasattr(thing, "signal")


def can_listen(thing: LevelObject) -> bool:
    return bool(conditions_of(thing))


def effect_of(thing: LevelObject, field: str) -> str:
    """Return the word for what the object does while the condition in this field holds."""
    motion = motion_of(thing)
    return "slides" if field == "motion.when" and motion and motion.mode == "gate" else _EFFECTS[field]


def field_to_wire(thing: LevelObject) -> str:
    """Return the condition for a new wire: one in use, or else a solid's path or spin, or else its door."""
    conditions = conditions_of(thing)
    liking = ("motion.when", "spin.when", "open_when") if isinstance(thing, Solid) else ("when", *conditions)
    fields = [field for field in liking if field in conditions]
    return next((field for field in fields if conditions[field]), fields[0])


def _with_terms(thing: LevelObject, field: str, terms: Iterable[Term]) -> LevelObject:
    (part, _, name), condition = field.rpartition("."), tuple(dict.fromkeys(map(str, terms)))
    fields = {part: altered(getattr(thing, part), **{name: condition})} if part else {name: condition}
    return altered(thing, **fields)


def _with_each_term(thing: LevelObject, change: Callable[[Term], Term | None]) -> LevelObject:
    for field, condition in conditions_of(thing).items():
        terms = list(map(read_term, condition))
        if (changed := [new for new in map(change, terms) if new]) != terms:
            thing = _with_terms(thing, field, changed)
    return thing


def _with_term(thing: LevelObject, field: str, term: Term) -> LevelObject:
    others = (old for old in map(read_term, conditions_of(thing)[field]) if old.signal != term.signal)
    return _with_terms(thing, field, [*others, term])


def _without_signal(thing: LevelObject, signal: str) -> LevelObject:
    return _with_each_term(thing, lambda term: None if term.signal == signal else term)


def _require_own(circuit: Circuit, things: Iterable[LevelObject], signal: str) -> None:
    if part := next((thing for thing in things if thing.id in circuit.parts), None):
        raise LevelError(f"{label(part)} takes {show(signal)} from its prefab or an override; change it there")


def signal_to_wire(circuit: Circuit, sender: LevelObject, listener: LevelObject | None, *, shares: bool) -> str:
    """Return the signal for a new wire: the sender's or a new one, or with `shares` one that the listener hears."""
    heard = [term.signal for term in terms_of(listener)] if shares and listener else []
    if heard and signal_of(sender) not in heard:
        return heard[-1]
    return signal_of(sender) or circuit.new_signal()


def connected(
    circuit: Circuit, senders: Sequence[LevelObject], listeners: Sequence[LevelObject], term: Term
) -> list[LevelObject]:
    """Wire the senders to the listeners with this term. Raises LevelError if that would cut a sender's wire."""
    for sender in senders:
        if (own := signal_of(sender)) != term.signal and own in circuit.listeners:
            raise LevelError(f"{label(sender)} is wired as {show(own)}, and can send only one signal")
    sending = [altered(sender, signal=term.signal) for sender in senders]
    return [*sending, *(_with_term(listener, field_to_wire(listener), term) for listener in listeners)]


def listeners_on(circuit: Circuit, wire: Connection) -> list[LevelObject]:
    """Return the listeners on the wire that can be edited."""
    listeners = [wire.listener] if wire.listener else circuit.listeners[wire.signal]
    return [listener for listener in listeners if listener.id not in circuit.parts]


def with_need(listener: LevelObject, signal: str, need: Need) -> LevelObject:
    return _with_each_term(listener, lambda term: term._replace(need=need) if term.signal == signal else term)


def moved_to(listener: LevelObject, signal: str, field: str) -> LevelObject:
    """Return the listener, hearing the signal in this one of its conditions alone."""
    term = next(term for term in terms_of(listener) if term.signal == signal)
    return _with_term(_without_signal(listener, signal), field, term)


def disconnected(circuit: Circuit, wire: Connection) -> list[LevelObject]:
    """Remove one wire. A pickup or a solid that is left with none stops sending; a switch has to send."""
    sender, listener, signal = wire.sender, wire.listener, wire.signal
    is_last = len(circuit.listeners[signal]) == 1
    if sender and (len(circuit.senders[signal]) > 1 or (is_last and not listeners_on(circuit, wire))):
        _require_own(circuit, [sender], signal)
        return [altered(sender, signal=circuit.new_signal() if isinstance(sender, Switch) else "")]
    assert listener is not None
    _require_own(circuit, [listener], signal)
    falls_silent = sender and is_last and not isinstance(sender, Switch) and sender.id not in circuit.parts
    return [_without_signal(listener, signal), *([altered(sender, signal="")] if sender and falls_silent else [])]


def with_signal_names(thing: LevelObject, names: Mapping[str, str]) -> LevelObject:
    return with_signals_renamed(thing, lambda signal: names.get(signal, signal))


def renamed(circuit: Circuit, old: str, typed: str) -> list[LevelObject]:
    new = SignalName("", required=True).clean(typed)
    if new != old and new in circuit.badges:
        raise LevelError(f"another signal is called {show(new)}")
    things = {thing.id: thing for thing in (*circuit.senders.get(old, ()), *circuit.listeners.get(old, ()))}
    _require_own(circuit, things.values(), old)
    return [with_signal_names(thing, {old: new}) for thing in things.values()]


def shared_signals(circuit: Circuit, chosen: Sequence[LevelObject]) -> set[str]:
    """Return the signals that run between the chosen objects, and that others use too."""
    own, ids = Circuit(chosen), {thing.id for thing in chosen}
    inner = own.senders.keys() & own.listeners.keys()
    return inner and inner & signals_of(thing for thing in circuit.things if thing.id not in ids)


def separated(circuit: Circuit, chosen: Sequence[LevelObject]) -> list[LevelObject]:
    """Give the chosen objects a new name for each shared signal. They stay wired to each other."""
    if not (shared := shared_signals(circuit, chosen)):
        raise LevelError("select a sender and its listener, whose signal other objects use too")
    names: dict[str, str] = {}
    taken = set(circuit.badges)
    for signal in reported(sorted(shared)):
        names[signal] = new_signal_name(taken, circuit.prefix)
        taken.add(names[signal])
    return [with_signal_names(thing, names) for thing in reported(chosen)]
