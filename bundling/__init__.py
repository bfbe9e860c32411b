"""What `python3 run.py bundle` runs, to make a folder whose program needs no Python."""
