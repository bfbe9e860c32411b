"""Making, opening, saving and recovering levels."""
