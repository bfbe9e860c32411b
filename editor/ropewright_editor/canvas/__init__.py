"""The editing view."""
