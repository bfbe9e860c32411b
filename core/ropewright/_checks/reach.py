"""Goals and pickups that are proved to be out of reach."""

from collections.abc import Iterator

from ropewright._checks.site import Site
from ropewright._model.level import with_checked_objects
from ropewright._model.progress import reported
from ropewright._model.validation import Problem
from ropewright._solver.budget import Budget
from ropewright._solver.course import Course
from ropewright._solver.proofs import Prover

_MOST_CORNERS = 2000  # the proof looks at the whole level, and has to keep up with editing
_MOST_TARGETS = 100


def is_small(site: Site) -> bool:
    return len(site) <= _MOST_CORNERS and site.count_corners() <= _MOST_CORNERS


def reach_warnings(site: Site, explained: set[str]) -> Iterator[Problem]:
    """The level must have no errors. `explained` are the ids that another warning already accounts for."""
    things = (plot.thing for plot in sorted(site, key=lambda plot: plot.rank))
    course = Course(with_checked_objects(site.settings, things))
    prover = Prover(course, Budget())
    for target in reported((*course.goals, *course.pickups)[:_MOST_TARGETS]):
        if target.id not in explained and (reason := prover.out_of_reach(target)):
            yield Problem("warning", "out-of-reach", reason, (target.id,))
