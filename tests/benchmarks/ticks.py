"""The cost of `Game.step`."""

from functools import partial
from itertools import cycle, islice, pairwise, product, repeat
from math import cos, dist, radians, sin
from statistics import median

import msgspec
import pymunk

import ropewright as rw
from benchmarks.crates import ENDS, ready_to_push
from benchmarks.measuring import Row, medians, milliseconds, side_by_side
from benchmarks.sawmill import sawmill
from benchmarks.workloads import circling, clockwork, corners_of, field
from conformance.cases import load, read_cases
from support.jams import STORED, load_jam

LAP = 157  # ticks to walk once round the post
TRIP = 400  # ticks
WORST_SEEDED_JAM = "seeded-56"  # of the first 260 seeds
LINKS, ITERATIONS, SUBSTEPS = 100, 30, 8


def walker(game, points):
    points = iter(points)

    def step():
        game.step(to=next(points))
        assert game.status == "playing"

    return step


def to_and_fro(level, laps):
    way = list(islice(circling(level), laps * LAP))
    return cycle(way + way[::-1])


class Chain:
    """A rope of pinned links, whose end is drawn towards a point as the player is."""

    def __init__(self, level):
        things = {thing.id: thing for thing in level.objects}
        self.space, self.length = pymunk.Space(), level.rope.length
        self.space.iterations, self.space.damping = ITERATIONS, 0.05
        self.space.add(pymunk.Poly(self.space.static_body, corners_of(things["post"])))
        (x, y), end, link = (things["anchor"].x, things["anchor"].y), things["start"].x, self.length / LINKS
        self.bodies = [pymunk.Body(body_type=pymunk.Body.STATIC), *(pymunk.Body(1, float("inf")) for _ in range(LINKS))]
        sag = (link**2 - ((x - end) / LINKS) ** 2) ** 0.5  # the slack lies in a zigzag
        for number, body in enumerate(self.bodies):
            body.position = x + (end - x) * number / LINKS, y + sag * (number % 2)
        self.space.add(*self.bodies)
        for before, body in pairwise(self.bodies):
            bead = pymunk.Circle(body, 2)
            bead.filter = pymunk.ShapeFilter(group=1)
            self.space.add(bead, pymunk.PinJoint(before, body))
        self.hand = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
        self.hand.position = self.bodies[-1].position
        self.space.add(self.hand, pymunk.PivotJoint(self.hand, self.bodies[-1], self.hand.position))

    def step(self, to):
        self.hand.velocity = (pymunk.Vec2d(*to) - self.hand.position) * 60
        for _ in range(SUBSTEPS):
            self.space.step(1 / 60 / SUBSTEPS)

    @property
    def stretch(self):
        return sum(dist(a.position, b.position) for a, b in pairwise(self.bodies)) / self.length - 1


def _post(rope_length):
    rope = rw.RopeSettings(length=rope_length)
    return msgspec.structs.replace(field(4), rope=rope, size=(1000, 1000), origin=(-400, -400))


def _round_a_pillar(work, length, rounds, target):
    """The chain's end goes wherever our player has gone."""
    level = _post(length)
    way = list(islice(to_and_fro(field(4), 2), 4 * LAP * rounds))
    scout, chain, stretches, trail = rw.Game(level), Chain(level), [], []
    for point in way:
        scout.step(to=point)
        state = scout.state
        trail.append(state.player)
        stretches.append(sum(dist(a, b) for a, b in pairwise(state.rope)) / length - 1)
    hands, chain_stretches = iter(trail), []
    ours, theirs = side_by_side(
        walker(rw.Game(level), way),
        lambda: chain.step(next(hands)),
        rounds=4 * rounds,
        repeats=LAP,
    )
    chain = Chain(level)
    for point in trail[: 4 * LAP]:
        chain.step(point)
        chain_stretches.append(chain.stretch)
    yield Row(f"A tick, {work}", median(ours), "ms", "pymunk chain", median(theirs), target)
    peer = f"; the chain's {100 * max(0, *chain_stretches):.1f}%"
    yield Row(f"Its greatest stretch{peer}", round(100 * max(0, *stretches), 6), "%", target=0)


def _worst_tick(name, level, run, rounds):
    """Each tick counts by its median over the rounds, so that a hiccup of the machine is not taken for a slow tick."""
    chain, way = Chain(_post(720)), to_and_fro(field(4), 2)
    ours, theirs = [], []
    for _ in range(rounds):
        count = sum(1 for _ in rw.Game(level).play(run))
        ticks = rw.Game(level).play(run)
        ours.append([milliseconds(ticks.__next__) for _ in range(count)])
        theirs += [milliseconds(lambda: chain.step(next(way))) for _ in range(LAP)]
    worst = max(map(median, zip(*ours, strict=True)))
    return Row(f"The worst tick of {name}", worst, "ms", "a tick of the chain", median(theirs), 25)


def _explorer(level):
    """Walks out among the walls with the rope, each time in another direction."""
    game = rw.Game(level)
    start, bearings = game.snapshot(), cycle(radians(11 + 45 * n) for n in range(8))

    def trips():
        for bearing in bearings:
            game.restore(start)
            for tick in range(TRIP):
                swerve = bearing + sin(tick / 12)  # which frees the player from corners
                game.step(move=(cos(swerve), sin(swerve)))
                assert game.status == "playing"
                yield

    return trips().__next__


def _among_walls(scale):
    explorers = (_explorer(field(count)) for count in (100_000 // scale, 1000))
    many, few = medians(*explorers, rounds=max(1, 16 // scale), repeats=TRIP)
    return Row(f"A tick among {100_000 // scale:,} walls", many, "ms", "among 1,000", few, 1.5)


def _wound(bends):
    """A player who walks to and fro, with at least this many bends in the rope."""
    level = field(1000)
    game, way = rw.Game(level), circling(level)
    while len(game.state.rope) - 2 < bends:
        for point in islice(way, LAP):
            game.step(to=point)
    lap = list(islice(way, LAP))
    return walker(game, cycle(lap + lap[::-1]))


def _with_bends(scale):
    many, few = medians(_wound(1000 // scale), _wound(10), rounds=20 // min(scale, 10), repeats=LAP)
    return Row(f"A tick with {1000 // scale:,} bends", many, "ms", "with 10", few, 1.5)


def _clockwork(rounds):
    level, way = clockwork()
    game, chain, chain_way = rw.Game(level), Chain(_post(720)), to_and_fro(field(4), 2)
    for point in way:
        while game.state.player != point:
            game.step(to=point)
    step = walker(game, cycle([(1500, 370)] * 25 + [(1500, 270)] * 25))
    ours, theirs = side_by_side(step, lambda: chain.step(next(chain_way)), rounds=rounds, repeats=LAP)
    corners = set(game.state.rope)
    assert all(corners.intersection(game.state.solids[f"mill{n}"]) for n in range(10))
    work = "A tick with 10 turning solids on the rope, and 100 wired objects"
    return Row(work, median(ours), "ms", "pymunk chain", median(theirs), 5)


def _sawmill_ticks(rounds, **sizes):
    """Return the time of each tick, as its median over the rounds."""
    (game, way), times = sawmill(**sizes), []
    start = game.snapshot()
    for _ in range(rounds):
        game.restore(start)
        times.append([milliseconds(partial(game.step, to=point)) for point in way])
    state = game.state
    assert state.status == "playing"
    assert all(set(outline) & set(state.rope) and outline[0][1] < 500 for outline in state.solids.values())
    return list(map(median, zip(*times, strict=True)))


def _sawmill(scale):
    rounds, chain, way = max(1, 3 // scale), Chain(_post(720)), to_and_fro(field(4), 2)
    ticks = _sawmill_ticks(rounds, crates=max(1, 20 // scale))
    theirs = median(milliseconds(lambda: chain.step(next(way))) for _ in range(LAP))
    work = "The worst tick of 20 crates and 50 cutting actors round a rope of 100 bends"
    yield Row(work, max(ticks), "ms", "a tick of the chain", theirs, 25)
    yield Row("Its usual tick", median(ticks), "ms", "a tick of the chain", theirs, 10)
    for name, count in (("bends", 1000), ("actors", 500)) if scale == 1 else ():
        many, few = (max(_sawmill_ticks(rounds, stride=30, **{name: each})) for each in (count, count // 10))
        yield Row(f"Its worst tick with {count:,} {name}", many, "ms", f"with {count // 10}", few, 11)


def _refused_pushes(scale):
    """A walker and a cursor each push a crate until a pinch, the rope's limit or a blade stops it, and lean on it."""
    chain, way, worst = Chain(_post(720)), to_and_fro(field(4), 2), 0
    for end, speed in product(ENDS, (600, None)) if scale == 1 else [("pinch", None)]:
        game, target = ready_to_push(end, speed)
        start, rounds = game.snapshot(), []
        for _ in range(3):
            game.restore(start)
            step = walker(game, repeat(target))
            rounds.append([milliseconds(step) for _ in range(40)])
        worst = max(worst, *map(median, zip(*rounds, strict=True)))
    theirs = median(milliseconds(lambda: chain.step(next(way))) for _ in range(LAP))
    return Row("The worst tick of a refused push, with 100 bends", worst, "ms", "a tick of the chain", theirs, 25)


def measure(folder, scale):
    yield from _round_a_pillar("rope dragged round a pillar", 720, max(1, 3 // scale), 0.1)
    yield from _round_a_pillar("the same at the rope's limit", 330, max(1, 3 // scale), 0.2)
    for name in ("slow-snap", "slow-push"):
        level, run = load(next(case for case in read_cases() if case["name"] == name))
        yield _worst_tick(name, level, run, max(1, 7 // scale))
    for name in [*STORED, WORST_SEEDED_JAM][:: min(scale, 6)]:
        yield _worst_tick(name, *load_jam(name), max(1, 7 // scale))
    yield _clockwork(max(1, 12 // scale))
    yield from _sawmill(scale)
    yield _refused_pushes(scale)
    yield _among_walls(scale)
    yield _with_bends(scale)
