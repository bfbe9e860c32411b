"""Whether generated levels are rated harder as harder ones are asked for."""

from statistics import mean

import ropewright as rw
from benchmarks.measuring import Row
from ropewright._design.generator import STYLES
from ropewright._design.rating import rate_within
from ropewright._solver.budget import Budget


def _rating(style, difficulty, seed):
    level, run = rw.generate_level(style, difficulty, seed)
    return rate_within(level, Budget(), None, run, has_findings=False).difficulty


def measure(folder, scale):
    seeds = range(max(1, 20 // scale))
    for style in STYLES:
        easier = None
        for difficulty in range(1, 6 if scale == 1 else 3):
            rating = mean(_rating(style, difficulty, seed) for seed in seeds)
            yield Row(f"Mean rating of {len(seeds)} of `{style}` {difficulty}", rating, "", "one easier", easier)
            easier = rating
