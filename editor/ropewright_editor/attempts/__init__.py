"""The attempts that players have sent."""
