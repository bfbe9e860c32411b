"""The main window, which alone puts the features together, and its bars and menus."""
