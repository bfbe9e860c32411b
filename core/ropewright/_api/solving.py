"""Searches that take time: solving, rating and generating levels."""

from ropewright._design.generator import STYLES as STYLES
from ropewright._design.rating import rate_within as rate_within
from ropewright._design.shortcuts import shortcuts as shortcuts
from ropewright._solver.budget import Budget as Budget
from ropewright._solver.budget import OutOfTime as OutOfTime
from ropewright._solver.least_rope import with_rope as with_rope
from ropewright._solver.reach import nearest_reachable as nearest_reachable
from ropewright._solver.reach import reachable_area as reachable_area
from ropewright._solver.solve import solve_within as solve_within
