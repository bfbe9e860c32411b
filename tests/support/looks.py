"""The colours that the scene gives things by default."""

from ropewright._api.scene import Look, Style
from support.levels import rect


def wall_colour(is_dark=True):
    return Look(Style(), is_dark=is_dark).solid_style(rect(0, 0, 1, 1)).paint.fill
