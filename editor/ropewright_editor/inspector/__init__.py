"""The inspector, and the forms that it shares with dialogs."""
