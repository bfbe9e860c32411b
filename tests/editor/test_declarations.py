"""The editor's index and handles follow from what kinds and fields declare."""

import pytest
from msgspec.structs import replace

import ropewright as rw
from ropewright._kinds import KINDS
from ropewright._model.fields import Flag, Number, Part, fields_of
from ropewright._model.oriented import Direction, Offset, Velocity
from ropewright._model.shapes import is_static
from ropewright._model.signals import SignalName, Terms
from ropewright._model.table import is_plain_wall
from ropewright_editor.document.index import MOVES, MUST_TOUCH, WIRED, stack_of, traits_of
from support.levels import path, rect, spin

_SAMPLES = {Flag: True, Number: 1, SignalName: "red", Terms: ("red",)}
_PARTS = {rw.Motion: path((9, 0)), rw.Spin: spin(9), rw.Wrap: rw.Wrap()}


@pytest.mark.parametrize("field", fields_of(rw.Solid), ids=lambda field: field.name)
def test_the_index_caches_a_solid_as_a_still_wall_just_when_the_engine_takes_it_for_one(field):
    samples = (value for spec, value in _SAMPLES.items() if isinstance(field.spec, spec))
    value = _PARTS[field.spec.record] if isinstance(field.spec, Part) else next(samples, None)
    solid = replace(rect(0, 0, 9, 9), **({} if value is None else {field.name: value}))
    assert stack_of([solid]).traits.tolist() == [traits := traits_of(solid)]
    assert (traits & (MOVES | MUST_TOUCH | WIRED) == 0) == is_plain_wall(solid)
    assert is_static(solid) or traits & (MOVES | WIRED)


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_each_handle_sets_a_field_of_its_sort_and_each_radius_and_zone_has_one(kind):
    specs = {name: spec for name, spec, _ in fields_of(kind.record)}
    sorts = {"length": Number, "offset": Offset, "direction": Direction, "spread": Number, "velocity": Velocity}
    assert all(isinstance(specs[field], sorts[gesture]) for field, gesture, _ in kind.handles)
    assert specs.keys() & {"radius", "zone", "range"} <= {handle.field for handle in kind.handles}
