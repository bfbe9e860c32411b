"""Each shortcut for large levels, against the plain way of doing the same."""

import contextlib
import contextvars
import json
import pickle
import random
from copy import deepcopy
from math import isqrt

import msgspec
import numpy as np
import pytest

import ropewright as rw
from ropewright._checks import check
from ropewright._checks.check import Validator
from ropewright._formats.disk.json_text import parse_json
from ropewright._formats.stored import level_file, quick_reader
from ropewright._formats.stored.level_file import decode_level, encode_level
from ropewright._formats.stored.records import encode_object, to_json
from ropewright._geometry import packed
from ropewright._geometry.arrays import boxes_from
from ropewright._model.progress import LISTENER
from ropewright._model.revision import LevelRevision, Ranked
from ropewright._model.shapes import body_box, outline_of, shape_fault, swept_bounds
from ropewright._model.table import ObjectTable, is_plain_wall
from ropewright._sim.geometry.lattice import boxes_meet, scaled, with_length
from support.clutter import clutter, random_object
from support.levels import level

seeds = pytest.mark.parametrize("seed", range(4))


def heap(seed, count=250, **options):
    return level(*clutter(random.Random(seed), count, **options), size=(500, 500), anchor=(130, 100))


def is_long(solid):
    return getattr(solid, "sides", 0) > 64 or len(getattr(solid, "points", ())) > 64


@seeds
def test_a_table_knows_what_each_object_would_say_of_itself(seed):
    objects = ObjectTable(clutter(random.Random(seed), 1000))
    assert [tuple(box) for box in objects.bodies.T.tolist()] == [body_box(thing) for thing in objects]
    assert [tuple(box) for box in objects.swept_boxes.T.tolist()] == [swept_bounds(thing) for thing in objects]
    assert objects.is_plain_wall.tolist() == [is_plain_wall(thing) for thing in objects]
    for row, thing in enumerate(objects):
        is_solid = isinstance(thing, rw.Solid)
        assert objects.is_faulty[row] == (is_solid and shape_fault(thing) is not None), thing
        first, last = objects.rings.starts[row : row + 2]
        ring = tuple(zip(objects.rings.xs[first:last].tolist(), objects.rings.ys[first:last].tolist(), strict=True))
        assert ring == (outline_of(thing) if is_solid else ()) or (not ring and is_long(thing)), thing


def test_a_level_s_objects_are_still_a_tuple_to_a_program():
    made = heap(0, 20)
    plain = tuple(made.objects)
    assert (made.objects, repr(made.objects), made.objects[:2]) == (plain, repr(plain), plain[:2])
    assert pickle.loads(pickle.dumps(made)) == made == deepcopy(made)
    assert msgspec.to_builtins(made)["objects"] == msgspec.to_builtins(plain)


@seeds
def test_a_packed_grid_finds_what_trying_every_box_finds(seed, monkeypatch):
    monkeypatch.setattr(packed, "_BATCH", 300)
    dice = random.Random(seed)

    def box():
        x, y, most = (
            dice.randint(-9, 9) * 4096 + dice.randint(-1, 1),
            dice.randint(-40_000, 40_000),
            8 ** dice.randint(0, 7),
        )
        return x, y, x + dice.randint(0, most), y + dice.randint(0, most)

    held, asked = [box() for _ in range(300)], [box() for _ in range(100)]
    grid, expected = packed.PackedGrid(boxes_from(held)), []
    for place, question in enumerate(asked):
        met = {number for number, other in enumerate(held) if boxes_meet(question, other)}
        assert grid.query(question) == met
        expected += [(place, number) for number in sorted(met)]
    assert sorted(pair for batch in grid.pairs(boxes_from(asked)) for pair in zip(*batch, strict=True)) == expected


def test_a_length_in_floats_rounds_as_it_does_in_integers():
    dice = random.Random(1)
    directions = [(3, 4), (1, 1), (-5, 12), (0, -1), (1, 2), (1 << 48, -(1 << 47))]
    directions += [(dice.randint(-9999, 9999), dice.randint(1, 9999)) for _ in range(100)]
    for x, y in directions:
        for length in (*range(40), *(dice.randrange(1 << bits) for bits in range(10, 40) for _ in range(3))):
            assert with_length((x, y), length) == scaled((x, y), length << 32, isqrt((x * x + y * y) << 64))


def read(data):
    try:
        made, notes = decode_level(data)
    except rw.LevelError as error:
        return str(error)
    return repr(made), notes  # unlike ==, repr tells -0.0 from 0.0 and 1 from 1.0


ODD_FIELDS = [
    *(f'"x": {x}' for x in ("-0.0", "1.005", "1e2", '"3"', "1e999", "250000", "250000.01", "true", "null")),
    *(f'"{key}": {value}' for key in ("deadly", "Deadly") for value in ("false", "1", '"no"')),
    *(f'"id": {key}' for key in ('"o1"', '" "', '""', "7", '"rect1"', '"\\ud800"', '"a\\u003ab"')),
    *(f'"points": {ring}' for ring in ("[[0,0],[0,9],[9,9]]", "[[0,0],[9,0],[9,9],[0,0]]", "[[0,0],[9.001,0],[9,9]]")),
    *(f'"properties": {value}' for value in ("null", '{"a":1,"a":2}', '{"a":' + "[" * 40 + "]" * 40 + "}", "{}")),
    '"properties": {"big": 123456789012345678901234567890, "zero": -0.0, "one": 1.0}',
    '"width": -5',
    '"sides": 6.0',
    '"angle": -0.0',
    '"range": null',
    '"unknown": {"a": 1}',
    '"motion": null',
    '"type": "Rect"',
    '"name": "a", "name": "b"',
    '"name": "a", "name": "\\u003a"',
    '"name": "a", "name": "a"',
]


@pytest.mark.parametrize("odd", ODD_FIELDS)
def test_the_quick_reader_agrees_with_the_general_one(odd, monkeypatch):
    monkeypatch.setattr(quick_reader, "_CHUNK", 7)
    made = heap(1, 25)
    head, files = encode_level(level())[:-7].decode().rpartition("[")[0], []
    for changed in range(0, len(made.objects), 2):
        lines = [to_json(encode_object(thing)) for thing in made.objects]
        rest = {key: value for key, value in json.loads(lines[changed]).items() if not odd.startswith(f'"{key}"')}
        lines[changed] = f"{to_json(rest)[:-1]}, {odd}}}"
        files.append(f"{head}[{','.join(lines)}]}}".encode())
    quick = [read(data) for data in files]
    monkeypatch.setattr(level_file, "parse_level_json", parse_json)
    assert quick == [read(data) for data in files]
    assert any("not valid JSON" in result for result in quick) == ("1e999" in odd or "ud800" in odd)


LATER_FIELDS = [
    *(f'"group": {name}' for name in ('"a/b"', '" "', "7", "null", "[]")),
    *(f'"color": {colour}' for colour in ('"#80ff00"', '"#80FF00"', '"#8f0"', '"red"', '""', "null")),
    *(f'"order": {order}' for order in ("0", "2.0", "2.5", "-1", "null", "true")),
    *(f'"signal": {name}' for name in ('"red"', '" red"', '"a b"', '"all"', '"e\\u0301"')),
    *(
        f'"{key}": {terms}'
        for key in ("open_when", "when")
        for terms in ('["not a"]', '["NOT  a"]', '"a"', '[""]', "[]")
    ),
    *(f'"sprite": {path}' for path in ('"a/b.png"', '"./b.png"', '"/b.png"')),
    *(f'"mode": {mode}' for mode in ('"hold"', '"Hold"', '"gate"')),
    *(f'"spin": {spin}' for spin in ('{"speed": 9}', '{"speed": 9, "speed": 8}', "null", "0")),
    *(f'"aim": {aim}' for aim in ("90", "-0.0", "null")),
    '"motion": {"path": [[9, 0]], "ease": true}',
    '"smooth": true',
    '"outline": []',
    '"id": "rect"',
    '"x": 249999',
]
ONE_OF_EACH = [
    rw.Rect(id="rect", x=0, y=0, width=9, height=9),
    rw.Polygon(id="polygon", points=[(0, 0), (9, 0), (9, 9)]),
    rw.Turret(id="turret", x=1, y=2),
    rw.Pickup(id="pickup", x=1, y=2),
    rw.Switch(id="switch", x=1, y=2, signal="s"),
    rw.Wall(id="wall", points=[(0, 0), (9, 0), (9, 9)]),
    rw.Text(id="text", x=1, y=2, text="Hello"),
    rw.Patch(id="patch", x=1, y=2, width=9, height=9, outline=[(0, 0), (9, 0), (9, 9)]),
]


@pytest.mark.parametrize(("version", "many"), [("1", 5000), ("2", 5000), ("3", 0), ('"2"', 5000), ("[2]", 5000)])
def test_the_quick_reader_agrees_with_the_general_one_on_later_fields(version, many, monkeypatch):
    monkeypatch.setattr(level_file, "_MANY_OBJECTS", many)
    files, lines = [], [to_json(encode_object(thing)) for thing in ONE_OF_EACH]
    for odd in LATER_FIELDS:
        for place, line in enumerate(lines):
            changed = [*lines[:place], to_json(json.loads(line) | {odd.split('"')[1]: "ODD"}), *lines[place + 1 :]]
            objects = ",".join(changed).replace('"ODD"', odd.partition(": ")[2])
            files.append(
                f'{{"format": "ropewright-level", "version": {version}, "size": [9, 9], "objects": [{objects}]}}'
            )
    quick = [read(text.encode()) for text in files]
    monkeypatch.setattr(level_file, "parse_level_json", parse_json)
    assert quick == [read(text.encode()) for text in files]
    assert any(not isinstance(result, str) for result in quick) == (version != "[2]")


@pytest.mark.parametrize("editor_layers", [(), ("sketch",)])
def test_the_quick_reader_takes_the_objects_of_a_grouped_level(editor_layers):
    labels = {"group": "wing/room", "layer": "sketch", "name": "pier", "color": "#806040"}
    wired = rw.Rect(id="door", x=0, y=0, width=9, height=9, order=0, signal="a", open_when=("not a",))
    things = [msgspec.structs.replace(thing, **labels) for thing in (*ONE_OF_EACH, wired)]
    made = rw.Level(size=(99, 99), objects=tuple(things), editor_layers=editor_layers)
    raw = quick_reader.parse_level_json(encode_level(made).decode())
    assert raw["version"] == 2 + len(editor_layers)
    assert [entry["id"] for entry, thing in zip(raw["objects"], things, strict=True) if entry != thing] == ["wall"]


def test_a_table_tells_plain_walls_from_those_with_any_rule():
    rules = {"order": 0, "signal": "a", "open_when": ("a",), "spin": rw.Spin(speed=1), "smooth": True, "deadly": True}
    objects = ObjectTable(msgspec.structs.replace(ONE_OF_EACH[1], **{name: value}) for name, value in rules.items())
    assert objects.is_plain_wall.tolist() == [False] * 5 + [True]
    assert ObjectTable(ONE_OF_EACH).is_plain_wall.tolist() == [True] * 2 + [False] * 6


@pytest.mark.parametrize(
    "rest",
    [
        '"objects": [], "objects": [ONE]',
        '"objects": [ONE], "objects": [ONE]',
        '"properties": {"objects": [ONE]}, "objects": [ONE]',
        '"Objects": [], "objects": [ONE, 7, [], null]',
        '"objects": [ONE,]',
        '"objects": {}',
        '"objects": []',
    ],
)
def test_the_quick_reader_finds_the_list_where_the_general_one_does(rest, monkeypatch):
    rest = rest.replace("ONE", '{"id": "a", "type": "goal", "x": 1, "y": 2}')
    data = f'{{"format": "ropewright-level", "version": 1, "size": [9, 9], {rest}}}'.encode()
    quick = read(data)
    monkeypatch.setattr(level_file, "parse_level_json", parse_json)
    assert quick == read(data)


def test_the_quick_reader_takes_every_ordinary_object():
    made = heap(2, sound=True)
    entries = quick_reader.parse_level_json(encode_level(made).decode())["objects"]
    assert [isinstance(entry, rw.LevelObject) for entry in entries] == [
        not getattr(thing, "motion", None) for thing in made.objects
    ]


@seeds
def test_checking_the_suspects_finds_what_checking_everything_finds(seed, monkeypatch):
    monkeypatch.setattr("ropewright._checks.suspects._BATCH", 70)
    made = heap(seed)
    found = rw.check_level(made)
    monkeypatch.setattr(check, "suspects", lambda objects, _: [[thing.id for thing in objects]])
    assert found == rw.check_level(made)
    assert {"hairline-gap", "duplicate", "outside", "invalid-shape"} <= {problem.code for problem in found}


def random_edits(dice, revision, rounds):
    """Each revision, with a plain table of what it should hold."""
    table = {thing.id: Ranked(rank, thing) for rank, thing in enumerate(revision.level.objects)}
    ranks = iter(dice.sample(range(1000, 9000), 1000))
    for _ in range(rounds):
        changes = {}
        for key in (f"o{dice.randrange(120)}" for _ in range(dice.randint(1, 6))):
            rank = table[key].rank if key in table and dice.random() < 0.7 else next(ranks) * dice.choice((1, -1))
            changes[key] = Ranked(rank, random_object(dice, key, side=300)) if dice.random() < 0.7 else None
        table = {key: put for key, put in (table | changes).items() if put}
        revision = revision.edited(changes)
        revision = revision.flattened() if dice.random() < 0.2 else revision
        yield revision, table


@seeds
def test_a_revision_is_the_level_that_its_edits_would_make(seed):
    dice, history = random.Random(seed), []
    for revision, table in random_edits(dice, LevelRevision.of(heap(seed, 100)), 25):
        things = [thing for _, thing in sorted(table.values())]
        assert (list(revision.level.objects), revision.dynamic_objects) == (
            things,
            [t for t in things if not is_plain_wall(t)],
        )
        history.append((revision, table))
        earlier, was = dice.choice(history)
        assert revision.changes_since(earlier) == {k: table.get(k) for k in was | table if table.get(k) != was.get(k)}


@seeds
def test_a_validator_that_follows_edits_finds_what_a_new_one_finds(seed):
    dice, first = random.Random(seed), LevelRevision.of(heap(seed, 100, side=300))
    validator = Validator()

    def stop_now_and_then(_):
        if dice.random() < 0.2:
            raise InterruptedError

    for revision, _ in random_edits(dice, first, 12):
        if dice.random() < 0.3:  # the next edit comes in the middle
            context = contextvars.copy_context()
            context.run(LISTENER.set, stop_now_and_then)
            with contextlib.suppress(InterruptedError):
                context.run(validator.problems, revision)
        else:
            assert validator.problems(revision) == rw.check_level(revision.level)


def test_the_facts_of_an_empty_table_are_empty():
    objects = ObjectTable()
    assert (objects.swept_boxes.shape, objects.is_faulty.any(), objects.grid.query((0, 0, 9, 9))) == (
        (4, 0),
        False,
        set(),
    )
    assert list(objects.grid.pairs(np.zeros((4, 2), int))) == []


def test_checking_overlapping_round_pillars_compares_no_corner_with_every_edge(monkeypatch):
    """That would take gigabytes for a few thousand of them."""
    monkeypatch.setattr("ropewright._checks.suspects.least_corner_gaps", None)
    pillars = [rw.Pillar(id=f"p{n}", x=x, y=300, radius=30, sides=64) for n, x in enumerate((200, 240, 300.4))]
    assert [problem.objects for problem in rw.check_level(level(*pillars)) if problem.objects] == [("p2", "p1")]
