"""The widgets that edit one field each, for the inspector and the dialogs."""
