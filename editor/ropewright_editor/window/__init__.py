"""The main window, and the commands of its menus."""
