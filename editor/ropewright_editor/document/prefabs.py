"""Making a prefab of the selection, and detaching instances."""

from collections.abc import Iterable, Sequence
from pathlib import Path, PurePosixPath

from ropewright import Instance, Level, LevelError, LevelObject
from ropewright._editor_api import (
    ORIGIN,
    PRIVATE,
    UNITS_PER_PIXEL,
    Assets,
    Box,
    Point,
    bounds_of_all,
    box_around,
    box_sum,
    detached,
    divide_rounded,
    ears_of,
    encode_level,
    kind_of,
    new_signal_name,
    rebased,
    relative_path,
    reported,
    resolve,
    show,
    signal_of,
    signals_of,
    size_of,
    subtract,
    to_pixels,
    with_signals_renamed,
)
from ropewright_editor.document.copying import all_or_nothing, create
from ropewright_editor.document.document import Document
from ropewright_editor.document.editor_layers import is_in_game
from ropewright_editor.document.groups import scope_of
from ropewright_editor.document.level_files import LEVEL_ENDING
from ropewright_editor.document.paths import leads_to
from ropewright_editor.document.transforms import altered, middle_of, moved, placed_at
from ropewright_editor.progress import run_with_progress

_MARGIN = 100 * UNITS_PER_PIXEL  # of floor round the objects, in the prefab's own tab


def title_of(assets: Assets, path: str) -> str:
    prefab = assets.prefabs.get(path)
    return (isinstance(prefab, Level) and prefab.name) or PurePosixPath(path).name.removesuffix(LEVEL_ENDING)


def instance_of(document: Document, file: Path) -> Instance:
    """At (0, 0). Raises LevelError."""
    assert document.assets.folder is not None
    return Instance(id="stamp", prefab=relative_path(file, document.assets.folder), x=0, y=0)


def require_no_circle(document: Document, assets: Assets, paths: Iterable[str]) -> None:
    for path in dict.fromkeys(paths):
        if leads_to(assets, [path], document.source):
            raise LevelError(f"{title_of(assets, path)} cannot be placed here, since a prefab cannot hold itself")


def require_placeable(document: Document, assets: Assets, path: str) -> None:
    require_no_circle(document, assets, [path])
    if isinstance(fault := size_of(assets, path), str):
        raise LevelError(f"the prefab {fault}")


def with_area(level: Level, box: Box) -> Level:
    return altered(level, origin=to_pixels(box[:2]), size=to_pixels(subtract(box[2:], box[:2])))


def contents_of_selection(document: Document) -> list[LevelObject]:
    """Raises LevelError unless a prefab can be made of it. Notes that are selected with parts of the game stay out."""
    things = [thing for thing in document.selected if not kind_of(thing).is_single]
    things = [thing for thing in things if is_in_game(document, thing)] or things
    if not things:
        raise LevelError("select the objects for the prefab; the start and the anchor cannot be in one")
    ids = {thing.id for thing in things}
    shared = signals_of(things) & signals_of(thing for thing in document.circuit.things if thing.id not in ids)
    if private := sorted(signal for signal in shared if signal.startswith(PRIVATE)):
        raise LevelError(f"the private signal {show(private[0])} would be cut; select all the objects that use it")
    return things


def _signals_in_instances(document: Document) -> set[str]:
    outcomes = resolve(document.revision).outcomes
    parts = (part.thing for each in document.of_type(Instance.type) for part in outcomes[each.id].parts.values())
    return signals_of(parts)


def _with_private_signals(document: Document, things: Sequence[LevelObject]) -> list[LevelObject]:
    """Those that run between these objects, and nowhere else."""
    ids, taken = {thing.id for thing in things}, signals_of(things)
    inner = {*map(signal_of, things)} & {ear.term.signal for thing in things for ear in ears_of(thing)}
    inner -= signals_of(thing for thing in document.circuit.things if thing.id not in ids)
    names: dict[str, str] = {}
    for signal in sorted(each for each in inner - _signals_in_instances(document) if not each.startswith(PRIVATE)):
        name = PRIVATE + signal
        while name in taken:
            name = PRIVATE + name
        taken.add(name)
        names[signal] = name
    return [with_signals_renamed(thing, lambda signal: names.get(signal, signal)) for thing in reported(things)]


def _on_grid(point: Point, cell: int) -> Point:
    return divide_rounded(point[0], cell) * cell, divide_rounded(point[1], cell) * cell


def make(document: Document, name: str, file: Path, cell: int) -> None:
    """Write the selection as a new file, and put an instance in its place. Raises LevelError, and then does neither.

    Its (0, 0) is a point of the grid, so that what was on the grid stays on it in every instance.
    """
    things, stamp, earlier_stamp = contents_of_selection(document), instance_of(document, file), document.stamp
    stack = document.index.named(thing.id for thing in things)
    origin = _on_grid(middle_of(stack.bounds), cell)
    back, settings = subtract(ORIGIN, origin), document.settings
    area = box_sum(bounds_of_all(stack.bodies), box_around([back], _MARGIN))
    blank = with_area(Level(name=name, size=(1, 1), player=settings.player, prefab=True), area)

    def write() -> None:
        inside = (moved(thing, back, layer="") for thing in _with_private_signals(document, things))
        prefab = rebased(altered(blank, objects=tuple(inside)), document.assets.folder, file.parent)
        create({file: encode_level(prefab)}, undo)

    place = {"layer": things[-1].layer, "group": "/".join(scope_of(document))}
    instance = placed_at(stamp, origin, id=document.id_source().new(Instance.type), **place)
    ranks = {instance.id: document.index[things[-1].id].rank}
    with all_or_nothing() as undo:
        run_with_progress(f"Saving {file.name}", write, writes=True)
        document.set_stamp(stamp)  # first, so that the instance never lacks its prefab
        undo.callback(document.set_stamp, earlier_stamp)
        document.commit("Make Prefab", [instance], remove=stack.ids, ranks=ranks, select=[instance.id])


def _with_own_signals(things: Iterable[LevelObject], taken: set[str], prefix: str) -> list[LevelObject]:
    """A later instance with the same id would share the names that the private ones have now."""
    names: dict[str, str] = {}

    def rename(signal: str) -> str:
        if signal.startswith(PRIVATE) and signal not in names:
            names[signal] = new_signal_name(taken, prefix)
            taken.add(names[signal])
        return names.get(signal, signal)

    return [with_signals_renamed(thing, rename) for thing in things]


def detach(document: Document) -> None:
    """Put their objects in the place of the selected instances. Raises LevelError."""
    instances = [thing for thing in document.selected if isinstance(thing, Instance)]
    index, fresh, prefix = document.index, document.id_source(), PRIVATE * document.settings.prefab

    def work() -> tuple[list[LevelObject], dict[str, float]]:
        taken = {*document.circuit.badges, *_signals_in_instances(document)}
        freed, ranks = list[LevelObject](), dict[str, float]()
        for instance in reported(instances):
            things, rank = (
                _with_own_signals(detached(instance, document.assets), taken, prefix),
                index[instance.id].rank,
            )
            room = float(index.ranks[index.ranks > rank].min(initial=rank + 1)) - rank
            for place, thing in enumerate(things):
                freed.append(altered(thing, id=fresh.new(thing.type)))
                ranks[freed[-1].id] = rank + room * place / len(things)
        return freed, ranks

    freed, ranks = run_with_progress("Detach Instance", work)
    document.commit("Detach Instance", freed, remove=[each.id for each in instances], ranks=ranks, select=ranks)
