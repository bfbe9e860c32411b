"""An open level: its objects, selection and undo history. Nothing here needs a widget."""
