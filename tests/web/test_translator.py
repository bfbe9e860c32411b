"""The translator and each helper of the runtime, against Python itself and apart from the rules."""

import random
import re
from itertools import product

import pytest

from ropewright._web.linker import link
from ropewright._web.rules import RUNTIME, rule_sources
from ropewright._web.translator.modules import translate
from ropewright._web.translator.scopes import OutsideSubset
from support.javascript import ENGINES, call_translated
from support.subset_types import faults_by_mypy
from support.translated import PYTHON_ERRORS, SHOW, is_same, run_translated, shown

dice = random.Random(1)
EDGES = [0, 1, 2, 3, 7, 2**26 + 1, 94_906_267, 2**31, 2**32, 2**52 - 1, 2**53 - 1, 2**53, 2**53 + 1, 2**64, 3**136]
NATURALS = EDGES + [dice.getrandbits(bits) for bits in (9, 27, 45, 52, 53, 54, 63, 105, 216)]
INTEGERS = sorted({sign * each for each in NATURALS for sign in (1, -1)})
SAFE = [each for each in INTEGERS if abs(each) < 2**53]
SQUARES = [root * root + off for root in (*NATURALS[1:], 2**26 - 1, 2**26) for off in (-1, 0, 1)]
FLOATS = [n / 32 for n in range(-100, 100)] + [0.49999999999999994, -1e-9, 2.675, 1.00005, 359.99995, 2**45 + 0.5]
SMALL = [-4, -3, -1, 0, 1, 2, 5]
TUPLES = [
    (),
    (0,),
    (1, 2),
    (1, 10),
    (1, 2, 0),
    (-1, 2**64),
    (-1, 2**64 + 1),
    (True, 2),
    (0, 2**26),
    (1, 0),
    (10, 1),
    (2, -3),
]
TEXTS = ["", "a", "B", "ab", "1", "(1,2,)", "__proto__", "\uffff", "😀"]
LISTS = [[dice.randint(-3, 3) for _ in range(length)] for length in (0, 1, 2, 3, 5, 5, 8, 8, 13, 40)]
REALS = [
    0.1,
    -0.3,
    0.5,
    2.0,
    0.0,
    1e-300,
    2**52 - 0.5,
    1e16,
    -1e22,
    2.0**53,
    *(dice.uniform(-99, 99) for _ in range(9)),
]
VALUES = [None, True, False, 0, 1, 2**64, 0.5, *TEXTS, *TUPLES]

PRELUDE = """
from bisect import bisect_right
from itertools import pairwise
from math import atan2, ceil, degrees, floor, gcd, isqrt, sqrt
from typing import NamedTuple

class Hit(NamedTuple):
    time: int
    default: int | None = None
    def doubled(self): return 2 * self.time

class Lost(Exception):
    def __init__(self, key):
        super().__init__(key)
        self.key = key

class Line:
    label = "line"
    def __init__(self, length): self.length = length
    @property
    def half(self): return self.length // 2

class Rod(Line):
    label = "rod"

class Stub(Line):
    half = 0

def lose(a):
    assert a != 5
    if a > 0: raise Lost(a)
    return a
"""
# The body of a function of a, b, c and d, whose last line is its result; and the values of each.
CASES = [
    *((f"a {operator} b", INTEGERS, INTEGERS) for operator in ("+", "-", "*", "//", "%")),
    ("divmod(a, b), gcd(a, b)", INTEGERS, INTEGERS),
    ("a < b, a <= b, a > b, a >= b, a == b, a != b, min(a, b), max(a, b)", INTEGERS, INTEGERS),
    ("-a, abs(a), a.bit_length(), a ** 2, a < 0, a == 1, (a > 0) - (a < 0), (a > 0) + 9007199254740993", INTEGERS),
    ("a << b, a >> b", INTEGERS, [0, 1, 13, 30, 31, 32, 64]),
    ("a ** 0, a ** 1, a ** 3", SAFE),
    ("a / b", INTEGERS, INTEGERS),
    *((f"a {operator} b, b {operator} a", REALS, [*REALS, 1, -1, True]) for operator in ("+", "-", "/", "%")),
    ("a * b", REALS, [*REALS, 1, -1]),
    ("a < b, a == b, min(a, b), {a: 1}.get(b)", REALS, [*REALS, 1, 10**16, 10**16 + 1]),
    ("float(a) * b + 1, 1e15 * 1e15 + a", INTEGERS, SAFE[::5]),
    ("int(a), floor(a), ceil(a), round(a), abs(a), -a, sqrt(abs(a)), float(a)", REALS + INTEGERS),
    ("sqrt(a)", [-1, 2]),
    ("-a, abs(a), round(a), a // 1, a % 2, a << a, a ** 2, isqrt(a), gcd(a, 0), a.bit_length()", [False, True]),
    ("[n for n in range(a, a + 5, 2)], [n for n in range(a, a - 3, -1)]", INTEGERS),
    ("a * 2, a in b, a[::-1], a[1:], list(a), a == 1", TEXTS, TEXTS),
    ("a[0], a[-1]", TEXTS),
    ("a[2]", LISTS),
    ("x, y = a\nx, y", LISTS + TEXTS),
    ("[0] * a, a * (1, 2), {1} <= {n for n in range(a)}, {1} < {1, a}, {0, 1} >= {a}", SMALL),
    ("if a > 0: x = 1\nfor y in range(a): pass\nx, y", SMALL),
    ("d = {1: 1, 2: 2}\nfor key in d: d[key + a] = 0\nlist(d)", SMALL),
    ("for x in a:\n if x > 0: a.pop()\na", LISTS),
    ("kept = t = (1,)\nt += (a,)\nkept, t", SMALL),
    ("rod = Rod(a)\n{(rod, 1): 2}.get((rod, 1)), {(rod, 1): 2}.get((Rod(a), 1))", SMALL),
    ("line = Line(a)\nif a > 0: line.mark = 1\nline.mark", SMALL),
    ("a < 1", [None, "0"]),
    ("isqrt(a)", [*SQUARES, -1]),
    ("round(a), round(a * 100), round(a, 4), round(a, 2), round(a, 0), a % 360", FLOATS),
    ("round(degrees(atan2(a, b)) % 360, 4)", SAFE, SAFE),
    *(("a < b, a <= b, a > b, a >= b, min(a, b), max(a, b), a + b, len(a)", each, each) for each in (TUPLES, TEXTS)),
    ("a == b, a != b, a in {b}, a in [b], {a: 1}.get(b), {a} == {b}, {1: a} == {1: b}", VALUES, VALUES),
    ("bool(a), not a, a and b, a or b, a is None, 1 if a and not b else 2", VALUES, VALUES),
    ("bool(set(a)), bool(dict.fromkeys(a)), bool(Line(0)), any(a), all(a), sum(a)", LISTS),
    ("min(a, key=abs), max(a, key=abs), min(set(a)), max(a)", LISTS),
    ("min(a, default=None), max((x for x in a), default=0), min(1, True), max(True, 1), min(2, 1, *a)", LISTS),
    ("sorted(a, reverse=b), sorted(a, key=abs, reverse=b), sorted(frozenset(a))", LISTS, [False, True]),
    ("sorted(a)", [TUPLES, TEXTS, INTEGERS[::-1]]),
    ("a[b:c:d]", LISTS[:5], [None, *SMALL], [None, *SMALL], [None, 1, -1, 2, -2]),
    ("a[b]", LISTS, SMALL),
    ("a[b] = 9\na[b] += 1\na", LISTS, SMALL),
    ("a.pop(b), a", LISTS, SMALL),
    ("a.append(b)\nsame = a\na += a\ndel a[0]\na.pop(), same", LISTS, SMALL),
    ("a.index(b)", LISTS, SMALL),
    ("bisect_right(sorted(a), b)", LISTS, SMALL),
    ("[n for n in range(a, b, c)], [n for n in range(a)]", SMALL, SMALL, [1, -1, 2, -3, 0]),
    ("list(zip(a, b, strict=c))", LISTS, LISTS, [False, True]),
    ("list(pairwise(a)), list(enumerate(a)), list(reversed(a)), tuple(zip(*[a, a]))", LISTS),
    ("next(x for x in a if x > 2)", LISTS),
    ("seen = []\nrest = (x for x in a if not seen.append(x))\nnext(rest, None), next(rest, None), list(seen)", LISTS),
    ("d = {(x, 1): n for n, x in enumerate(a)}\nd[b, 1], list(d), list(d.items()), list(d.values())", LISTS, SMALL),
    (
        "d = dict.fromkeys(a)\nd.update({2: 5, 0: 6})\nd.setdefault(b, 7), d[2], d.pop(0), d.pop(b, 8), len(d)",
        LISTS,
        SMALL,
    ),
    ("s = {x for x in a}\ns.add(b)\ns.discard(1)\nsorted(s - {2}), sorted(s.union([9])), len(s)", LISTS, SMALL),
    ("a < b <= c != a, lose(a - 9) < lose(b - 9) < lose(c - 9)", SMALL, SMALL, SMALL),
    ("x = 1\ny = [last for x in a if (last := x + 1)]\nx, y, [a for a in a], [x * y for x in a for y in a]", LISTS[:5]),
    ("a, (b, c[0]) = b, (a, a)\nlate = [lambda: n for n in range(2)]\na, b, c, late[0]()", SMALL, SMALL, LISTS[1:3]),
    ("a, b = b, a + 1\nc, d = a, b\ne, f = (x for x in (c, d))\ng, h = iter((0, 1))\ne, f, h", SMALL, SMALL),
    ("seen = []\nany(seen.append(x) or x > 0 for x in a), all(seen.append(x) or x for x in a), seen", LISTS),
    ("while True:\n a += 1\n if a % 2: continue\n elif a > 2: break\nfor new in range(2): pass\na, new", SMALL),
    ("h = Hit(a)\nh, h.default, h.doubled(), h == (a, None), isinstance(h, Hit), isinstance(a, Hit), h[1:]", SMALL),
    ("stub = Stub(a)\nstub.half += 1\nstub.half, Stub(a).half, Line(a).half", SMALL),
    ("rod = [Line, Rod][a > 0](a)\nrod.half, rod.label, rod is rod, rod == Rod(a)", SMALL),
    ("try:\n return lose(a)\nexcept Lost as lost:\n a = [lost.key]\na", SMALL),
]


def source_of(number, body, count):
    *lines, last = body.split("\n")
    return "\n    ".join([f"def case{number}({', '.join('abcd'[:count])}):", *lines, f"return {last}"])


SOURCE = "\n".join([PRELUDE, *(source_of(n, body, len(values)) for n, (body, *values) in enumerate(CASES))])
SOURCE += f"\ncases = [{', '.join(f'case{number}' for number in range(len(CASES)))}]"
CALLS = [(number, given) for number, (_, *values) in enumerate(CASES) for given in product(*values)]
DRIVER = """
const read = (x) => (Array.isArray(x) ? x.map(read) : x?.int ? BigInt(x.int) : x?.float ? Number(x.float) : x);
emit(calls.map(([number, given]) => { try { return show(cases[number](...read(given))) } catch { return "raises" } }));
"""


@pytest.fixture(scope="module")
def expected():
    exec(SOURCE, functions := {})

    def result(number, given):
        try:
            return shown(functions[f"case{number}"](*(list(each) if type(each) is list else each for each in given)))
        except (*PYTHON_ERRORS, AttributeError, TypeError):
            return "raises"

    return [result(*call) for call in CALLS]


def differences(expected, engine="node", fault=None):
    (found,) = run_translated(SOURCE, SHOW + DRIVER, engine, fault, calls=shown(CALLS))
    rows = zip(CALLS, expected, found, strict=True)
    return [
        (CASES[number][0], given, ours, theirs) for (number, given), ours, theirs in rows if not is_same(ours, theirs)
    ]


@pytest.mark.parametrize("engine", ENGINES)
def test_every_case_gives_what_python_gives(expected, engine):
    assert differences(expected, engine)[:5] == []


def test_a_script_gets_any_translated_name():
    assert call_translated("to_pixels", [[[150, -25]]]) == [[1.5, -0.25]]
    with pytest.raises(LookupError, match="no_such_name"):
        call_translated("no_such_name", [])


@pytest.mark.parametrize(
    ("right", "wrong", "shows_in"),
    [
        ("nearest % 2 !== 0", "false", "round(a)"),
        ("cut = isTie ?", "cut = false ?", "round(a, 4)"),
        ("Math.floor(a / b)", "Math.trunc(a / b)", "a // b"),
        ("quotient - 1n", "quotient", "a // b"),
        ("plus(rest, b)", "rest", "a % b"),
        ("BigInt(top % bottom > 0n)", "0n", "a / b"),
        ("best(items, lt,", "best(items, le,", "min(a, key=abs)"),
        ("best(items, gt,", "best(items, ge,", "max(a, key=abs)"),
        ("(lt(b, a) ?", "(le(b, a) ?", "min(1, True)"),
        ("direction * compare(a[0], b[0])", "direction * (compare(a[0], b[0]) || -1)", "sorted(a, key=abs"),
    ],
)
def test_a_planted_fault_is_caught(expected, right, wrong, shows_in):
    assert any(shows_in in body for body, *_ in differences(expected, fault=(right, wrong)))


@pytest.mark.parametrize(
    ("statement", "name"),
    [
        ("yield a", "Yield"),
        ("import math", "Import"),
        ("with a: pass", "With"),
        ("return f'{a}'", "JoinedStr"),
        ("return getattr(a, 'b')", "getattr"),
        ("return a & 1", "BitAnd"),
        ("return a.sort()", ".sort()"),
        ("return a.real", ".real"),
        ("f(a, b=1)", "b="),
        ("f()", "too few"),
        ("f(a, a)", "too many"),
        ("return sum(a, start=1)", "start="),
        ("return enumerate(a, 1)", "enumerate()"),
        ("return b''", "b''"),
        ("return {**a}", "**"),
        ("a[1:] = a", "assigning"),
        ("first, *rest = a", "assigning"),
        ("nonlocal a", "Nonlocal"),
        ("return lambda *rest: rest", "parameter"),
        ("return lambda b=[]: b", "default"),
        ("class Inner: pass", "ClassDef"),
        ("for x in a: pass\n    else: pass", "else"),
        ("return 2 ** a", "exponent"),
        ("return round(a, -1)", "digits"),
        ("return a.__class__", "__class__"),
        ("return a.index(1, 2)", ".index()"),
        ("return [1, 2] == (1, 2)", "a list with a tuple"),
        ("b = (1,); b += a", "to a tuple"),
        ("b = [1]; b *= 2", "to a list"),
        ("b = set(a); return [x for x in b]", "order of a set"),
        ("return max({1, -1}, key=abs)", "order of a set"),
        ("return '%d' % a", "% on a string"),
        ("return (a / 3) ** 2", "** on a float"),
        ("return a // 0.5", "// or ** on a float"),
        ("return divmod(a / 3, 2)", "divmod() of floats"),
        ("b = set(a); b -= a", "with a set"),
        ("return len(range(a))", "range()"),
        ("return filter(None, a)", "filter"),
        ("return sum([0.1, a])", "sum() of floats"),
        ("return int('1')", "int() of str"),
        ("return a is (1, 2)", "`is`"),
    ],
)
def test_a_statement_outside_the_subset_is_named_with_its_file_and_line(statement, name):
    with pytest.raises(OutsideSubset, match=f"^rules/door.py, line 3: .*{re.escape(name)}"):
        translate({"rules.door": f"def f(a):\n    pass\n    {statement}"})


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("\nfrom fractions import Fraction", "fractions.Fraction"),
        ("\nimport math", "Import"),
        ("@cache\ndef f(): pass", "@cache"),
        ("class A:\n def __eq__(self): pass", "__eq__"),
        ("\nclass A(NamedTuple):\n length: int\n b: int", "length"),
        ("\nclass A(int): pass", "int"),
        ("A = 1\nA = 2", "second global"),
        ("class A: x = 1\ndef f(): A.x = 2", "assigning"),
        ("class A:\n def f(self): return A.f(self)", ".f()"),
        ("class A:\n def f(self): self = 1", "assigning"),
        ("x = 0\nclass A: x = 1; y = x", "another member"),
        ("\nclass A: f = lambda self: 1", "a function as a constant"),
        ("class A(NamedTuple): x: int\nclass B(A): pass", "subclass"),
    ],
)
def test_so_is_a_definition(source, name):
    with pytest.raises(OutsideSubset, match=f"^door.py, line 2: .*{re.escape(name)}"):
        translate({"door": source})


def test_no_translated_module_has_an_operand_of_a_type_that_is_outside_the_subset():
    assert faults_by_mypy(rule_sources()) == []


def test_with_mypy_the_types_of_parameters_count_too():
    refused = [
        "list(members)",
        "members.pop()",
        "items.sort",
        "size.real",
        "row == items",
        "(1, 2) in [items]",
        "text % 1",
        "text.replace('a', 'b')",
        "size ** 2",
        "items.pop == items.pop",
        "kind.label = 1",
        "sum(size * each for each in items)",
        "table.items() == table.items()",
    ]
    parameters = "members: set[int], items: list[int], row: Sequence[int], table: dict[int, int]"
    source = f"from collections.abc import Sequence\ndef f({parameters}, text: str, size: float, kind: type[int]):"
    source += "".join(f"\n    {line}" for line in [*refused, "sorted(members), items == [1], sum(row)"])
    places = [fault.partition(":")[0] for fault in faults_by_mypy({"door": source})]
    assert sorted(places) == sorted(f"door.py, line {3 + number}" for number in range(len(refused)))


def test_the_runtime_module_carries_nothing_of_play():
    script = link(RUNTIME / "ropewright.js")
    modules = {name: each.code for name, each in translate(rule_sources()).items() if "class " in each.code}
    carried = {name.split(".")[1] for name, code in modules.items() if code in script}
    assert ("_sim" in carried, "_play" in carried) == (True, False)


def test_no_two_named_tuples_share_a_name_since_data_refers_to_them_by_it():
    names = [name for module in translate(rule_sources()).values() for name in module.records]
    assert sorted(names) == sorted(set(names))
