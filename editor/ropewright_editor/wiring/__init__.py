"""The commands and field editors for signals and wires."""
