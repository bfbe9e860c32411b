"""Searches that take time: rating levels, generating them, and fitting the rope."""

from ropewright._design.fitting import Fit as Fit
from ropewright._design.fitting import fit_rope as fit_rope
from ropewright._design.generator import STYLES as STYLES
from ropewright._design.rating import rate_within as rate_within
from ropewright._solver.budget import Budget as Budget
