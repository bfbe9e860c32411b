"""The commands and dialogs that import and export."""
