"""Carrying a game over into an edited level. Each step raises LevelError if it leaves no legal state."""

from fractions import Fraction

from ropewright._game.arena import Arena
from ropewright._game.bullets import gathered
from ropewright._game.moment import Moment
from ropewright._game.pack import packed
from ropewright._geometry.lattice import ORIGIN, Box, Point, box_around, box_contains, boxes_meet, subtract, swept_box
from ropewright._geometry.obstacles import Obstacles
from ropewright._geometry.outline import Outline
from ropewright._geometry.regions import common_point
from ropewright._geometry.sweep import is_buried
from ropewright._model.fields import LevelError
from ropewright._model.objects import Anchor, Solid, label
from ropewright._model.revision import Changes, LevelRevision
from ropewright._model.validation import shape_error
from ropewright._rope.detour import exact_point, is_open_line, led_round
from ropewright._rope.pushing import RopeLost, pushed
from ropewright._rope.rope import LENGTH_PER_PIXEL, Rope, rope_along
from ropewright._rope.shortest import TooHard, shortest_line
from ropewright._rope.tighten import tightened


def carry_over(arena: Arena, moment: Moment, revision: LevelRevision, changes: Changes) -> None:
    """The player stays put. After a failure, the arena and the moment must both be restored."""
    _require_valid(revision, changes)
    collected = moment.collected_before_edits | {p.id for p in arena.pickups} - {p.id for p in moment.pickups}
    chasers = {
        (rules.home.id, rules.home.centre): now.centre for rules, now in zip(arena.chasers, moment.chasers, strict=True)
    }
    last_shots = {turret.id: tick for turret, tick in zip(arena.turrets, moment.last_shots, strict=True)}
    replaced = arena.adopt(revision, changes, moment.rope.box if moment.rope else None)
    for key, track in arena.tracks.items():
        arena.place(key, track.offset(moment.tick))
    require_room(arena, moment.player)

    rope = moment.rope if arena.anchor else None
    if rope:
        rope = _with_solids_replaced(arena, rope, replaced)
    moment.rope, moment.is_rope_new = _tied(arena, rope, moment.player), True
    moment.pickups = tuple(pickup for pickup in arena.pickups if pickup.id not in collected)
    moment.collected_before_edits = collected
    moment.orbs = arena.orbs_at(moment.tick)
    homes = (rules.home for rules in arena.chasers)
    placed = (home._replace(centre=chasers.get((home.id, home.centre), home.centre)) for home in homes)
    moment.chasers = packed(placed, arena.chasers)
    moment.last_shots = tuple(last_shots.get(turret.id, moment.tick) for turret in arena.turrets)
    turrets = {turret.id for turret in arena.turrets}
    if not turrets.issuperset(last_shots):
        moment.bullets = gathered(tuple(bullet for bullet in moment.bullets if bullet.disc.id in turrets))


def _require_valid(revision: LevelRevision, changes: Changes) -> None:
    for _, thing in sorted(filter(None, changes.values()), key=lambda put: put.rank):
        if problem := shape_error(thing):
            raise LevelError(problem.message)
    if sum(type(thing) is Anchor for thing in revision.dynamic_objects) > 1:
        raise LevelError("the level has more than one anchor")


def _require_clear(arena: Arena, point: Point, radius: int, what: str) -> None:
    if buried := is_buried(arena.obstacles.near(box_around([point], radius)), point, radius):
        raise LevelError(f"{label(arena.solids[buried.key])} covers the {what}")


def require_room(arena: Arena, player: Point) -> None:
    if not box_contains(arena.area, box_around([player], arena.radius)):
        raise LevelError("the player is outside the level")
    _require_clear(arena, player, arena.radius, "player")
    if arena.anchor:
        _require_clear(arena, arena.anchor, 0, "anchor")


def shortest_rope(arena: Arena, player: Point) -> Rope | None:
    return _tied(arena, None, player)


def _shortest(arena: Arena, start: Point, end: Point) -> list[Point] | None:
    fence = arena.frame if box_contains(arena.area, box_around([start, end])) else []
    try:
        return shortest_line(start, end, arena.obstacles, fence)
    except TooHard:
        raise LevelError("the way from the anchor is too long and winding to lay the rope along") from None


def _tied(arena: Arena, rope: Rope | None, player: Point) -> Rope | None:
    """The rope with its fixed end taken to the anchor the shortest way; failing that, a rope laid anew."""
    if arena.anchor is None:
        return None
    line = rope.points() if rope else []
    if line and line[0] != arena.anchor:
        lead = _shortest(arena, arena.anchor, line[0])
        rope = rope_along(tightened(lead + line, arena.obstacles)) if lead else None
    if rope is None:
        if not (way := _shortest(arena, arena.anchor, player)):
            raise LevelError("no rope can reach the player from the anchor")
        rope = rope_along(way)
    if arena.rope_limit is not None and rope.length > arena.rope_limit:
        lacking = (rope.length - arena.rope_limit) / LENGTH_PER_PIXEL
        raise LevelError(f"the rope is {max(0.01, round(lacking, 2)):g} px too short to reach the player")
    return rope


def _step_between(old: Outline, new: Outline) -> Point:
    """How far the old outline must move to become the new one, or else to overlap it."""
    if len(old.points) == len(new.points):
        steps = {subtract(after, before) for before, after in zip(old.points, new.points, strict=True)}
        if len(steps) == 1:
            return steps.pop()
    if common_point(old.points, new.points):
        return ORIGIN
    (x, y), (to_x, to_y) = (common_point(outline.points, outline.points) or (0, 0) for outline in (old, new))
    return round(to_x - x), round(to_y - y)


def _with_solids_replaced(arena: Arena, rope: Rope, replaced: dict[int, Outline | None]) -> Rope | None:
    """Deleted solids go first, then moved ones push, then shapes change. None if the rope must be laid anew."""
    obstacles = arena.obstacles
    finals = {key: final for key in replaced if (final := obstacles.take(key))}
    bodies: dict[Point, list[int]] = {}
    for key, (new, _) in finals.items():
        if old := replaced[key]:
            step = _step_between(old, new)
            obstacles.put(old, swept_box(old.box, step))
            bodies.setdefault(step, []).append(key)
    try:
        rope = rope.rerouted(tightened(rope.points(), obstacles))
        for step, keys in bodies.items():
            rope = rope if step == ORIGIN else _dragged_through(rope, obstacles, keys, step)
        for key, final in finals.items():
            old = obstacles.get(key)
            if old is None or list(old.points) != list(final[0].points):
                if final[0].encloses(rope.points()[0]):  # the anchor has moved away in the same edit
                    return None
                rope = _making_room(arena, rope, arena.solids[key], old, final)
        return rope
    finally:
        for final in finals.values():
            obstacles.put(*final)


def _dragged_through(rope: Rope, obstacles: Obstacles, keys: list[int], step: Point) -> Rope:
    """Move these solids, pushing the rope. One that would pinch it is lifted off the board instead."""
    body = dict.fromkeys(keys)
    while True:
        try:
            rope = pushed(rope, obstacles, body, step, ())
            break
        except RopeLost as loss:
            del body[loss.key]
            obstacles.take(loss.key)
            rope = rope.rerouted(tightened(rope.points(), obstacles))
    for key in body:
        obstacles.shift(key, step)
    return rope


def _making_room(arena: Arena, rope: Rope, solid: Solid, old: Outline | None, final: tuple[Outline, Box]) -> Rope:
    """A reshaped solid keeps the rope on the side that it was. A new one puts it on the nearer side."""
    new, obstacles = final[0], arena.obstacles
    obstacles.put(*final)
    if not (boxes_meet(rope.box, new.box) or (old and boxes_meet(rope.box, old.box))):
        return rope
    core = common_point(old.points, new.points) if old else None
    line = led_round(rope.points(), new, obstacles, core and exact_point(Fraction(core[0]), Fraction(core[1])))
    if line is None or not is_open_line(line, obstacles):
        raise LevelError(f"{label(solid)} leaves the rope no way through")
    return rope.rerouted(tightened(line, obstacles))
