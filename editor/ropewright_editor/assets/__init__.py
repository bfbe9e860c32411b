"""The prefabs and images that open levels take from other files."""
