"""Getting a walk past movers and hazards: a search in time, on the real game."""

import heapq
from collections.abc import Iterator
from itertools import accumulate, count, groupby, pairwise
from math import dist
from typing import NamedTuple

import msgspec

from ropewright._game.editable import EditableGame
from ropewright._game.game import Snapshot
from ropewright._model.inputs import Input
from ropewright._sim.geometry.lattice import Point, add, step_towards, to_pixels, to_units, with_length
from ropewright._sim.track import TICKS_PER_SECOND

_TICKS_A_MOVE = 8
_GREED = 2.5  # the weight of the way left against the time spent
_HAND_SPEED = 360  # px/s at which a cursor is moved, so that a person could follow the solution
_PATIENCE = 15 * TICKS_PER_SECOND  # for which a player who gets no further leans on a gate
_WAIT = (0, 0)
_DODGES = (_WAIT, (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))


class _Node(NamedTuple):
    snapshot: Snapshot
    leg: int  # the place in the walk of the point being made for
    inputs: list[Input]
    before: "_Node | None"


class TimedSearch:
    def __init__(self, game: EditableGame, walk: list[Point], *, is_hurried: bool = False) -> None:
        """The game must be at tick 0. If hurried, a cursor leaps from corner to corner."""
        self._game, self._walk, self._first = game, walk, _Node(game.snapshot(), min(1, len(walk) - 1), [], None)
        speed = game.level.player.speed
        self._stride = max(1, to_units(_HAND_SPEED if speed is None else speed) // TICKS_PER_SECOND)
        self._is_paced = speed is None and not is_hurried
        self._left = [*accumulate((dist(a, b) for a, b in pairwise(walk[::-1])), initial=0.0)][::-1]
        self._least_left = self._left[0]

    @property
    def progress(self) -> float:
        """The share of the walk that has been survived."""
        return 1 - self._least_left / self._left[0] if self._left[0] else 0

    def patient_runs(self) -> Iterator[list[Input] | None]:
        """As `runs`, but it first just keeps to the walk: a slow gate is more than the search can wait out."""
        game, node, idle = self._game, self._first, 0
        while idle < _PATIENCE:
            game.restore(node.snapshot)
            left = dist(game.position, self._walk[node.leg]) + self._left[node.leg]
            node = self._play(node, None)
            if game.status == "won":
                yield _run_of(node)
            if game.status != "playing":
                break
            idle += _TICKS_A_MOVE * (dist(game.position, self._walk[node.leg]) + self._left[node.leg] > left - 1)
            yield None
        yield from self.runs()

    def runs(self) -> Iterator[list[Input] | None]:
        """None after every state, and at last a winning run if it finds one. Keeping to the walk is tried first."""
        game, order, seen = self._game, count(), set[object]()
        moves: list[tuple[float, int, _Node, Point | None]] = [(0.0, next(order), self._first, None)]
        moves += [
            (_GREED * self._left[0] / self._stride + 2 * _TICKS_A_MOVE, next(order), self._first, dodge)
            for dodge in _DODGES
        ]
        while moves:
            _, _, parent, dodge = heapq.heappop(moves)
            game.restore(parent.snapshot)
            began = game.position
            node = self._play(parent, dodge)
            if game.status == "won":
                yield _run_of(node)
                return
            x, y = game.position
            cell = self._stride * _TICKS_A_MOVE // 2
            key = x // cell, y // cell, node.leg, game.tick // _TICKS_A_MOVE, game.sample().bends
            is_stuck = dodge is None and game.position == began
            if game.status == "playing" and key not in seen:
                seen.add(key)
                left = dist((x, y), self._walk[node.leg]) + self._left[node.leg]
                self._least_left = min(self._least_left, left)
                cost = game.tick + _GREED * left / self._stride
                heapq.heappush(moves, (cost - _TICKS_A_MOVE * (not is_stuck), next(order), node, None))
                for dodge in _DODGES:
                    heapq.heappush(moves, (cost + _TICKS_A_MOVE * (1 + (dodge != _WAIT)), next(order), node, dodge))
            yield None

    def _play(self, parent: _Node, dodge: Point | None) -> _Node:
        """A few ticks along the walk, or in one direction."""
        game, leg, inputs = self._game, parent.leg, []
        for _ in range(_TICKS_A_MOVE):
            here = game.position
            while here == self._walk[leg] and leg + 1 < len(self._walk):
                leg += 1
            if dodge is None:
                target = step_towards(here, self._walk[leg], self._stride) if self._is_paced else self._walk[leg]
                held = Input(to=to_pixels(target))
            elif dodge == _WAIT or game.level.player.speed is not None:
                held = Input(move=None if dodge == _WAIT else dodge)
            else:
                held = Input(to=to_pixels(add(here, with_length(dodge, self._stride))))
            game.take(held)
            inputs.append(held)
            if game.status != "playing":
                break
            if dodge is None and game.position == here and dist(here, self._walk[leg]) <= 3:
                leg = min(leg + 1, len(self._walk) - 1)  # rounding or a taut rope keeps it a hair short
        return _Node(game.snapshot(), leg, inputs, parent)


def _run_of(node: _Node | None) -> list[Input]:
    moves = []
    while node:
        moves.append(node.inputs)
        node = node.before
    ticks = (held for inputs in reversed(moves) for held in inputs)
    return [msgspec.structs.replace(held, ticks=len(list(same))) for held, same in groupby(ticks)]
