"""The rules of each kind of object, a file for each."""
