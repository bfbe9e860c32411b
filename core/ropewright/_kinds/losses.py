"""How each cause of a loss is told."""

from ropewright._kinds import KINDS


def loss_wordings() -> dict[str, str]:
    """Return a phrase for each cause of a loss. {} stands for the object that did it."""
    return {
        "wall": "killed by deadly {}",
        "crushed": "crushed by {}",
        "cut": "rope cut by {}",
        "pinched": "rope pinched by {}",
        "crossed": "rope crossed by {}",
        "snapped": "rope snapped by {}",
        **{kind.rules.system.cause: kind.rules.loss for kind in KINDS.values() if kind.rules and kind.rules.loss},
    }
