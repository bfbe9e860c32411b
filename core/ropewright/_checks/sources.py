"""Problems of what a designer drew, which its resolved form no longer shows."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from ropewright._checks.warnings import unknown_key_warnings
from ropewright._model.objects import label
from ropewright._model.paths import ImageName
from ropewright._model.problems import Problem, warning
from ropewright._model.references import files_named, files_used
from ropewright._model.revision import LevelRevision
from ropewright._resolve.resolution import resolve_as_drawn

OUTSIDE_HOME = "outside-home"
# The level that places a prefab supplies what these miss.
_NOT_OF_PREFABS = (
    "no-start",
    "no-goal",
    "no-rope",
    "outside",
    "overhang",
    "no-sender",
    "no-receiver",
    "no-cargo",
    "too-little-cargo",
    "hands-full",
    "out-of-reach",
    "blocked-exit",
)


def _outside_warnings(revision: LevelRevision) -> Iterator[Problem]:
    """Warn once of each file that lies outside the home, naming the first object that leads to it."""
    assets, consequence = revision.assets, "so the game cannot be moved or exported until it is collected"
    if assets.is_outside_project and assets.project_file:
        message = f"the level lies outside the folder of {assets.project_file.name}, {consequence}"
        yield warning(OUTSIDE_HOME, message)
    if not assets.outside:
        return
    first_users = {named: thing for thing in reversed(revision.dynamic_objects) for named in files_named(thing)}
    users = [(label(thing), thing, [thing]) for thing in reversed(first_users.values())]
    untold = set(assets.outside)
    for name, record, things in (*(("the project", each, []) for each in (assets.style, *assets.kinds)), *users):
        for path in files_used([record], assets):
            if path in untold:
                untold.remove(path)
                yield warning(OUTSIDE_HOME, f"{name}: {path} lies outside the game's folder, {consequence}", *things)


def source_problems(revision: LevelRevision) -> Iterator[Problem]:
    resolution, assets = resolve_as_drawn(revision), revision.assets
    yield from resolution.problems
    for thing in filter(None, map(revision.thing, resolution.outcomes)):
        yield from unknown_key_warnings(thing)
    if assets.project_fault:
        yield warning("bad-project", assets.project_fault)
    yield from _outside_warnings(revision)
    users = [(label(thing), thing, [thing]) for thing in resolution.revision.dynamic_objects if any(files_named(thing))]
    told = set()
    for name, record, things in (("the project", assets.style, []), *users):
        for path, spec in files_named(record):
            fault = assets.images.get(path, "it has not been read; open the level from its file")
            if isinstance(spec, ImageName) and isinstance(fault, str) and path not in told:
                told.add(path)
                yield warning("bad-image", f"{name}: the image {path} cannot be used: {fault}", *things)


def as_drawn(problems: Iterable[Problem], revision: LevelRevision) -> list[Problem]:
    """Return the problems with the ids of the level's own objects in place of their parts', and each only once."""
    resolution = resolve_as_drawn(revision)
    if revision.settings.prefab:
        problems = (problem for problem in problems if problem.code not in _NOT_OF_PREFABS)
    if resolution.outcomes:
        problems = dict.fromkeys(
            replace(each, objects=tuple(dict.fromkeys(map(resolution.owner_of, each.objects)))) for each in problems
        )
    return list(problems)
