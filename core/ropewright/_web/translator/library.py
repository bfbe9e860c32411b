"""The parts of Python's own library that the rules may use, and the helpers in `runtime/` that stand for them."""

from typing import NamedTuple


class Builtin(NamedTuple):
    helper: str
    counts: tuple[int, ...] = (1,)  # of positional arguments
    keywords: tuple[str, ...] = ()  # they follow the positional ones, in this order
    drains: bool = False  # it reads all of its argument at once, so a generator may be given as a list


BUILTINS = {
    "abs": Builtin("abs"),
    "all": Builtin("all"),
    "any": Builtin("any"),
    "bool": Builtin("truth"),
    "dict.fromkeys": Builtin("fromKeys", drains=True),
    "divmod": Builtin("divmod", (2,)),
    "enumerate": Builtin("enumerate"),
    "filter": Builtin("filter", (2,)),
    "frozenset": Builtin("set", (0, 1), drains=True),
    "len": Builtin("len"),
    "list": Builtin("list", drains=True),
    "max": Builtin("max", (1,), ("key", "default"), drains=True),
    "min": Builtin("min", (1,), ("key", "default"), drains=True),
    "next": Builtin("next", (1, 2)),
    "range": Builtin("range", (1, 2, 3)),
    "reversed": Builtin("reversed"),
    "round": Builtin("round", (1, 2)),
    "set": Builtin("set", (0, 1), drains=True),
    "sorted": Builtin("sorted", (1,), ("key", "reverse"), drains=True),
    "sum": Builtin("sum", drains=True),
    "tuple": Builtin("list", drains=True),
    "zip": Builtin("zip", (1,), ("strict",)),  # given its sequences as one list
}
IMPORTS = {
    "bisect.bisect_right": Builtin("bisectRight", (2,)),
    "itertools.pairwise": Builtin("pairwise"),
    "math.atan2": Builtin("atan2", (2,)),
    "math.degrees": Builtin("degrees"),
    "math.gcd": Builtin("gcd", (2,)),
    "math.isqrt": Builtin("isqrt"),
    "math.sqrt": Builtin("sqrt"),
}
TYPE_MODULES = ("typing", "collections.abc")

# Lists and integers are JavaScript's own, whose prototypes are not ours to change. So these methods are functions.
LIST_METHODS = {
    "append": Builtin("append"),
    "bit_length": Builtin("bitLength", (0,)),
    "index": Builtin("index"),
    "pop": Builtin("pop", (0, 1, 2)),
}
CONTAINER_METHODS = ("add", "discard", "get", "items", "setdefault", "union", "update", "values")

OPERATORS = {
    "Add": "add",
    "Sub": "sub",
    "Mult": "mul",
    "Div": "div",
    "FloorDiv": "floorDiv",
    "Mod": "mod",
    "Pow": "pow",
    "LShift": "shiftLeft",
    "RShift": "shiftRight",
}
# Each has a helper, and an operator that will do where one side is a plain number.
COMPARISONS = {
    "Eq": ("eq", "=="),
    "NotEq": ("ne", "!="),
    "Lt": ("lt", "<"),
    "LtE": ("le", "<="),
    "Gt": ("gt", ">"),
    "GtE": ("ge", ">="),
}
