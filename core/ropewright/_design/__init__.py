"""Help for a designer, built on the solver: how hard a level is, what is amiss with it, and new levels."""
