"""The export of a level as a Godot scene."""
