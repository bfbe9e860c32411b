"""The declared fields of objects and records, and the kinds that a project declares. Forms are built from them."""

from ropewright._kinds import RECORDS
from ropewright._kinds.entity import for_other_kinds, up_to_date
from ropewright._model.declared import DeclaredField, DeclaredKind, Option, kind_named
from ropewright._model.fields import (
    MAX_COORDINATE,
    Choice,
    Color,
    Flag,
    Many,
    Number,
    Pair,
    Part,
    Points,
    Properties,
    Record,
    Spec,
    Text,
    Variant,
    Whole,
    Wording,
    fields_of,
    format_number,
    is_same,
    read_number,
    show,
    unchecked,
    why_idle,
)
from ropewright._model.oriented import Direction, reoriented
from ropewright._model.paths import FileName, ImageName
