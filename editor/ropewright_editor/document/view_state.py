"""The designer's view of a level, such as its hidden layers. None of it is in the file or in the undo history."""

from typing import Annotated

import msgspec

from ropewright._api.fields import Number, Record, Text


class Reference(Record, frozen=True, kw_only=True):
    """A picture under the level, to trace over."""

    x: Annotated[float, Number("Its left edge.")]
    y: Annotated[float, Number("Its top edge.")]
    width: Annotated[float, Number("How wide it is drawn. Its height follows.", minimum=1, maximum=500_000)]
    opacity: Annotated[float, Number("How strongly it shows.", "", 0, 1)] = 0.5
    file: Annotated[str, Text("The picture's file.", required=True)]


class ViewState(msgspec.Struct, frozen=True):
    hidden_layers: frozenset[str] = frozenset()
    locked_layers: frozenset[str] = frozenset()
    active_layer: str = ""  # where new objects go
    reference: Reference | None = None
    last_export: tuple[str, str] | None = None  # the file and the format
    exports_on_save: bool = False
    exports_run: bool = False  # An exported picture shows the level's run.
