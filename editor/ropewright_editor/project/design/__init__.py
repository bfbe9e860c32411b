"""The dialogs for a project's look and for the kinds that it declares."""
