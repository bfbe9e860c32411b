"""Cuts of the rope by blades. A blade is the disc of an orb, a chaser or a bullet that has `cuts_rope`."""
