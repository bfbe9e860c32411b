"""The parts of Python's own library that the rules may use, and the helpers in `runtime/` that stand for them."""

from typing import NamedTuple


class Builtin(NamedTuple):
    """A function of Python's, with the forms in which it may be called."""

    helper: str
    counts: tuple[int, ...] = (1,)  # of positional arguments
    keywords: tuple[str, ...] = ()  # they follow the positional ones, in this order
    drains: bool = False  # it reads all of its argument at once, so a generator may be given as a list


BUILTINS = {
    "abs": Builtin("abs"),
    "all": Builtin("all"),
    "any": Builtin("any"),
    "bool": Builtin("truth"),
    "dict": Builtin("dict", (0, 1)),
    "dict.fromkeys": Builtin("fromKeys", drains=True),
    "divmod": Builtin("divmod", (2,)),
    "enumerate": Builtin("enumerate"),
    "float": Builtin("float"),
    "frozenset": Builtin("set", (0, 1), drains=True),
    "int": Builtin("int"),
    "iter": Builtin("iter"),
    "len": Builtin("len"),
    "list": Builtin("list", (0, 1), drains=True),
    "max": Builtin("max", (1,), ("key", "default"), drains=True),
    "min": Builtin("min", (1,), ("key", "default"), drains=True),
    "next": Builtin("next", (1, 2)),
    "range": Builtin("range", (1, 2, 3)),
    "reversed": Builtin("reversed"),
    "round": Builtin("round", (1, 2)),
    "set": Builtin("set", (0, 1), drains=True),
    "sorted": Builtin("sorted", (1,), ("key", "reverse"), drains=True),
    "sum": Builtin("sum", drains=True),
    "tuple": Builtin("list", (0, 1), drains=True),
    "zip": Builtin("zip", (1,), ("strict",)),  # given its sequences as one list
}
IMPORTS = {
    "bisect.bisect_right": Builtin("bisectRight", (2,)),
    "itertools.pairwise": Builtin("pairwise"),
    "math.atan2": Builtin("atan2", (2,)),
    "math.ceil": Builtin("ceil"),
    "math.degrees": Builtin("degrees"),
    "math.floor": Builtin("floor"),
    "math.gcd": Builtin("gcd", (2,)),
    "math.isqrt": Builtin("isqrt"),
    "math.sqrt": Builtin("sqrt"),
}
TYPE_MODULES = ("typing", "collections.abc")

# The methods of each built-in type that are translated. A tuple has `count` and `index` too.
METHODS = {
    "list": ("append", "count", "extend", "index", "insert", "pop"),
    "dict": ("clear", "get", "items", "keys", "pop", "setdefault", "update", "values"),
    "set": ("add", "clear", "discard", "union", "update"),
    "int": ("bit_length",),
    "float": (),
    "str": (),
}
KNOWN_METHODS = frozenset(name for names in METHODS.values() for name in names)
# A call of one of these may be on an array, a number or a string, whose own methods are not Python's.
NATIVE_METHODS = frozenset(name for each in (list, int, str) for name in dir(each))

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
IN_PLACE = {"add": "addInPlace", "sub": "minus"}  # `+=` changes a list itself, and `-=` takes only numbers
FLOAT_OPERATORS = {"add": "+", "sub": "-", "mul": "*"}
# Each comparison has a helper, and an operator that will do for two Numbers.
COMPARISONS = {
    "Eq": ("eq", "==="),
    "NotEq": ("ne", "!=="),
    "Lt": ("lt", "<"),
    "LtE": ("le", "<="),
    "Gt": ("gt", ">"),
    "GtE": ("ge", ">="),
}
