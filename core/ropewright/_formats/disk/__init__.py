"""Files, paths and text encodings, whatever the format."""
