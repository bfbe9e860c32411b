"""Making, placing and detaching prefabs, and the Library panel."""
