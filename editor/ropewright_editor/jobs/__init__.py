"""Work for a child process. Nothing here imports Qt, so that the child starts quickly."""
