"""Seeded random programs in the subset of Python that is translated.

A program is a function that is grown from the templates below, in which `{int}` stands for any expression of that
type. Its expressions have side effects, which it logs, so that the order of evaluation shows in its result.
"""

import random
import re

PRELUDE = """
from bisect import bisect_right
from itertools import pairwise
from math import ceil, floor, gcd, isqrt, sqrt
from typing import NamedTuple

LOG = []

def note(value):
    assert len(LOG) < 60  # so every loop ends
    LOG.append(value)
    return value

def start():
    while LOG: LOG.pop()

def log(): return LOG

def blend(first, second=2, third=-3): return first * 4 + second * 2 + third

def risky(value):
    if value % 3 == 0: raise Lost(value)
    return value

class Lost(Exception):
    def __init__(self, key):
        self.key = key

class Pair(NamedTuple):
    x: int
    fill: int = 7
    def pop(self): return self.x - self.fill

class Box:
    size = 3
    def __init__(self, count):
        self.count = count
        self.inner = self
    def sort(self): return note(self.count)
    def index(self, step):
        self.count += step % 5
        return self.count
    def renew(self):
        self.inner = Box(self.count + 1)
        return 9
    @property
    def half(self): return note(self.count // 2)

class Crate(Box):
    size = 4
    def __init__(self, count):
        self.late = count
        super().__init__(count - 1)
    def sort(self): return super().sort() + self.late

def in_order(members): return sorted(members)
"""
# Each program begins with these variables. `late` has no value until a statement gives it one.
_START = """
    start()
    i, j, f, b, s, t, p = 3, -2, 1.5, True, "ab😀c", (4, 5, 6), Pair(1)
    xs = ys = [3, -1, 4, 1, 5]
    st = su = set(xs)
    d, o, it, g = {0: 5, 1: 6, 2: 7}, Box(2), iter([7, 8, 9, 10]), lambda: i
    if i > 5: late = 0
"""
_END = "    return i, j, f, b, s, t, p, xs, ys, in_order(st), in_order(su), list(d.items()), o.count, o.inner.count"

# fmt: off
_LEAVES = {
    "int": ["i", "j", "i", "j", "0", "1", "2", "(-1)", "7", "100", "True", "94906267", "9007199254740991",
            "(-9007199254740992)", "18446744073709551617", "o.count", "p.x"],
    "small": ["0", "1", "2", "(-1)", "(-2)", "True", "0", "1"],
    "positive": ["1", "2", "3", "7"],
    "bound": ["", "", "None", "0", "1", "-1", "-3", "2", "9"],
    "float": ["f", "f", "0.1", "0.5", "2.5", "(-1.5)", "3.0", "0.0", "1e-7", "2.675"],
    "bool": ["b", "True", "False"],
    "str": ["s", '""', '"a"', '"b😀"', '"\\uffff"', '"1"', '"(1,2,)"'],
    "list": ["xs", "ys", "xs", "[2, 2, -7]"],
    "tuple": ["t", "()", "(1, 7)", "(0, 0)", "p"],
    "set": ["st", "su", "{ 1, 2 }", "frozenset([1])"],
    "dict": ["d"],
    "pair": ["p"],
    "box": ["o", "o.inner"],
    "lazy": ["it", "iter(xs)"],
    "items": ["xs", "t", "it", "d"],
    "key": ["None", "1", "True", "1.0", "0.25", "(0, 0)", "(1, 7)", "p", '"1"', "(o, 1)", "o", "(1, (7,))", "1e20",
            "100000000000000000000", "frozenset([1, 2])", "frozenset([2, True])", '("a", None)', '"null"'],
    "any": ["None", "i", "b", "s", "t", "f", "st", "d", "o"],
    "compare": ["<", "<=", ">", ">=", "==", "!="],
}
_BRANCHES = {
    "int": [
        "{int} + {int}", "{int} - {int}", "{int} * {int}", "{int} // ({int} or 5)", "{int} % ({int} or 5)", "-{int}",
        "{int} // {small}", "{int} ** 2", "{int} << {positive}", "{int} >> {positive}", "abs({int})", "note({int})",
        "note({int})", "gcd({int}, {int})", "isqrt(abs({int}))", "({int}).bit_length()", "divmod({int}, {positive})[1]",
        "min({int}, {int})", "max({int}, {int}, {int})", "min({items}, default={int})", "sum({items})", "sum({set})",
        "max({items}, key=lambda n: note(n) % 3, default=note(0))", "min((note(n) for n in {list}), key=note)",
        "len({list})", "len({str})", "len({set})", "len({dict})", "{list}[{small}]", "{tuple}[{small}]",
        "{list}[3]", "{dict}[{small}]", "{dict}.get({int}, {int})", "d.pop({small}, {int})",
        "d.setdefault({small}, {int})", "xs.pop()", "ys.pop({small})", "({list} + [1]).index({small})",
        "round({float})", "round({small} + 0.5)",
        "int({float})", "floor({float})", "ceil({float})", "round({int})", "int({bool})",
        "{int} if {any} else {int}", "{int} and {int}", "{int} or {int}", "next({lazy}, {int})", "g()",
        "bisect_right(sorted({list}), {int})", "blend({int})", "blend(third=note({int}), first=note({int}))",
        "{pair}.fill", "{pair}.pop()", "{box}.sort()", "{box}.index({int})", "{box}.half", "{box}.size", "Crate.size",
        "{tuple}.count({small})",
        "o.renew()", "(lambda call: call())({box}.sort)", "[call() for call in [lambda: n for n in {tuple} + (1,)]][0]",
        "{ {key}: 1, {key}: 2 }.get({key}, 0)", "len({ {key}, {key}, {key} })", "{bool} + {bool}", "{bool} * {int}",
    ],
    "small": ["{int} % 5 - 2", "note({small})"],
    "bound": ["{small}"],
    "float": [
        "{float} + {float}", "{float} - {small}", "{float} * {small}", "{float} * 1.1", "{float} / {positive}",
        "{int} / ({int} or 3) % 1000", "{small} / {float} % 1000", "{float} % -0.7", "-{float}",
        "abs({float})", "sqrt(abs({float}))", "float({small})", "round({float}, 2)",
        "round({small} / 8, 2)", "min({float}, {float})", "max({float}, {small})", "note({float})",
        "(float({int}) * 1e10 + {int}) % 977",
    ],
    "bool": [
        "{int} {compare} {int}", "{int} {compare} {float}", "{int} {compare} 1", "{str} {compare} {str}",
        "{list} {compare} {list}", "{tuple} {compare} {tuple}", "{set} {compare} {set}", "{dict} == {dict}",
        "{any} == {any}", "{any} != 1", "{key} == {key}", "{any} is None", "{box} is {box}",
        "{int} {compare} {int} {compare} {int}", "not {any}", "bool({any})", "bool({lazy})", "{bool} and {bool}",
        "{bool} or {bool}", "{int} in {items}", "{small} not in {set}", "{str} in {str}",
        "{int} in {dict}.values()", "({small}, 6) in {dict}.items()", "{key} in { {key}, {key} }",
        "any({items})", "all(note(n) for n in {items})", "any(n > {int} for n in {items})",
        "isinstance({box}, Crate)", "isinstance({any}, Pair)",
    ],
    "str": [
        "{str} + {str}", "{str} * {small}", "{str}[{bound}:{bound}]", "{str}[::-1]", '({str} + "😀z")[{small}]',
        '({str} + "😀")[0]', "max({str}, {str})", 'min({str}, default="")', 'next(reversed({str}), "")',
        "{str} or {str}",
    ],
    "list": [
        "[{int}, {int}]", "[{int}, *{items}]", "{list} + {list}", "{list} * {small}", "{small} * [{int}]",
        "{list}[{bound}:{bound}]", "{list}[{bound}:{bound}:{small} or -1]", "list({items})", "sorted({items})",
        "sorted({set})", "sorted({items}, reverse={bool}, key=lambda n: note(n) % 2)", "{list} or {list}",
        "[note(n) + {int} for n in {items} if {bool}]", "[n * m for n in {tuple} for m in {tuple} if n != m]",
        "[n + m for n, m in {couples}]", "[last for n in {items} if (last := n % 3)]",
    ],
    "tuple": [
        "({int}, {int})", "({int},)", "{tuple} + {tuple}", "{tuple} * {small}", "{tuple}[{bound}:{bound}]",
        "tuple({items})", "{pair}", "divmod({int}, {int} or 2)", "min({tuple}, {tuple})", "next(iter({couples}), ())",
    ],
    "set": [
        "set({items})", "frozenset({set})", "{ {int}, {small} }", "{set} - {set}", "{set}.union({items}, {set})",
        "{ n % 4 for n in {items} }",
    ],
    "dict": [
        "{ {small}: {int}, {small}: {int} }", "{ n % 3: note(n) for n in {items} }", "dict({couples})", "dict({dict})",
    ],
    "pair": [
        "Pair({int})", "Pair(fill=note({int}), x=note({int}))", "{pair}._replace(fill={int})", "Pair(*({int}, 2))",
    ],
    "box": ["Box({int})", "Crate({int})", "[Box, Crate][{bool}]({int})", "(lambda kind: kind(1))(Crate)"],
    "range": ["range({small} + 3)", "range({small}, 5, {small})", "range(6, {small}, -2)"],
    "lazy": [
        "iter({items})", "(note(n) for n in {items})", "(n + i for n in {items} if n != j)", "reversed({list})",
        "(n for n in {range})",
    ],
    "items": ["{list}", "{tuple}", "{lazy}", "[n for n in {range}]", "{dict}", "{dict}.values()", "{dict}.keys()"],
    "couples": [
        "zip({items}, {items})", "zip({tuple}, {tuple}, strict={bool})", "enumerate({items})", "pairwise({items})",
        "{dict}.items()",
    ],
    "any": ["{int}", "{str}", "{tuple}", "{set}", "{dict}", "{float}", "{box}", "{bool}"],
}
# Whatever a variable takes is cut down, so that a loop cannot make it huge.
_STATEMENTS = [
    "i = {int} % 2**70", "j = {int} // {positive} % -99", "i, j = j, g()", "i += {int} % 2**60", "j -= {small}",
    "i //= {positive}", "f = {float} % 1000", "f += {float} % 9", "b = {bool}", "s = {str}[:6]", "s += {str}[:2]",
    "t = {tuple}[:4]", "t += ({small},)", "p = {pair}", "xs = {list}[:6]", "ys = xs", "xs += {list}[:2]",
    "ys.append({int})", "xs.extend({tuple}[:2])", "xs.insert({int} % 20 - 10, {int})", "xs[{small}] = {int}",
    "xs[note({small})] += note({small})", "xs[1], xs[0] = xs[:2]", "del xs[{small}]", "i, (j, xs[0]) = {small}, {pair}",
    "st = set({set})", "st = st - {set}", "su.add({small})", "st.discard({small})", "su.update({items})",
    "d = {dict}", "d[note({small})] = note({int})", "d[1] = d.get(1, 0) + 1", "d.update({couples})", "o = {box}",
    "o.inner.count = o.renew()", "o.inner.count += o.renew()", "it = {lazy}", "late = {small}", "j = late",
    "i, j = {tuple}", "i = j = {small}", "note({int})", "note({float})", "note({bool})", "note({str})",
    "note({tuple})", "note(tuple({list}))", "note(in_order({set}))", "note(list({couples}))", "note(list({items}))",
    "note(xs.append(1))", "note(su.add(2))", "assert {bool} or {bool} or {bool}",
]
_COMPOUNDS = [
    "if {any}:\n{block}", "if {bool}:\n{block}\nelif {bool}:\n{block}\nelse:\n{block}",
    "for j in {items}:\n    note(j)\n{block}", "for i, late in {couples}:\n    note(i)\n{block}",
    "for j in {items}:\n    if note({bool}): break\n{block}", "while note({bool}):\n{block}\n    if {bool}: break",
    "for j in {items}:\n    if note({bool}): continue\n    def g(): return j",
    "try:\n{block}\n    i, j = 5, risky({int})\nexcept Lost as lost:\n    j = lost.key % 7\n{block}",
]
# fmt: on
_PLACEHOLDER = re.compile(r"\{([a-z]+)\}")
_BARE = ("compare", "bound")  # these stand without brackets


def _expression(dice, kind, depth):
    is_leaf = kind in _LEAVES and (kind not in _BRANCHES or depth <= 0 or dice.random() < 0.25)
    text = dice.choice(_LEAVES[kind]) if is_leaf else _filled(dice, dice.choice(_BRANCHES[kind]), depth - 1)
    return text if is_leaf or kind in _BARE else f"({text})"


def _filled(dice, template, depth):
    return _PLACEHOLDER.sub(lambda found: _expression(dice, found[1], depth), template)


def _block(dice, nesting, count):
    """Return indented statements."""
    lines = []
    for _ in range(count):
        template = dice.choice(_COMPOUNDS if nesting and dice.random() < 0.25 else _STATEMENTS)
        for line in template.split("\n"):
            lines += _block(dice, nesting - 1, 2) if line == "{block}" else [_filled(dice, line, dice.randint(1, 3))]
    return [f"    {line}" for line in lines]


def random_program(seed):
    """Return the source of a function called `program_SEED`, which needs PRELUDE."""
    dice = random.Random(seed)
    while True:
        source = "\n".join([f"def program_{seed}():{_START}", *_block(dice, 2, 6), _END])
        try:
            compile(source, "program", "exec")
        except SyntaxError:  # Python does not allow `:=` in the sequence of a comprehension
            continue
        return source
