"""The constructs that are outside the subset only for some types of operand.

`translate` knows just the types that the code makes evident. A test applies the same rules with mypy's types.
"""

import ast
from collections import Counter
from collections.abc import Callable, Iterator

from ropewright._web.translator.library import METHODS

# The built-in types that a value may have. A dot marks those of its items: a list of floats is {"list", ".float"}.
Types = set[str]
TypesOf = Callable[[ast.expr], Types]

_NODES = {"List": "list", "ListComp": "list", "Tuple": "tuple", "Set": "set", "SetComp": "set", "Dict": "dict"}
_RESULTS = {name: name for name in ("float", "list", "set", "tuple")} | {"frozenset": "set", "sorted": "list"}
_READ_IN_ORDER = ("dict", "enumerate", "extend", "fromkeys", "iter", "list", "pairwise", "tuple", "zip")
_VALUES = {"int", "float", "str", "tuple"}  # whether two equal ones are one object is up to the interpreter
_SINGLETONS = ({"NoneType"}, {"bool"})
_REFUSED_TYPES = {"sum": ".float", "sorted": ".set", "int": "str", "float": "str", "atan2": "float", "divmod": "float"}
_SET_ORDER = "depending on the order of a set"


class EvidentTypes:
    """The types that are certain without mypy, in one top-level statement of a module."""

    def __init__(self, statement: ast.stmt, module_names: set[str]) -> None:
        nodes = list(ast.walk(statement))
        bindings = Counter(module_names)
        bindings.update(node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
        bindings.update(getattr(node, "name", getattr(node, "arg", "")) for node in nodes)
        updates = (node.target for node in nodes if isinstance(node, ast.AugAssign))  # these keep the type
        bindings.subtract(target.id for target in updates if isinstance(target, ast.Name))
        self._bindings = bindings
        self._variables: dict[str, Types] = {}
        for node in nodes:
            if isinstance(node, ast.Assign) and isinstance(target := node.targets[0], ast.Name):
                self._variables[target.id] = self(node.value) if bindings[target.id] == 1 else set()

    def __call__(self, node: ast.expr) -> Types:
        match node:
            case ast.Constant(value):
                return {type(value).__name__}
            case ast.Name(name):
                return self._variables.get(name, set())
            case ast.Call(ast.Name(name)) if name in _RESULTS and not self._bindings[name]:
                return {_RESULTS[name]}
            case ast.BinOp(op=ast.Div()):
                return {"float"}
            case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Mult(), right):
                return (self(left) | self(right)) & {"float"}
            case ast.UnaryOp(ast.USub(), operand):
                return self(operand) & {"float"}
        own = _NODES.get(type(node).__name__)
        items = {f".{each}" for item in getattr(node, "elts", ()) for each in self(item)}
        return {own, *items} if own else set()


def _mixes_lists_and_tuples(left: Types, right: Types) -> bool:
    """Return whether a list may be compared with a tuple. Both are arrays, so only Python tells them apart."""
    swapped = {each.replace("list", "tuple") if "list" in each else each.replace("tuple", "list") for each in left}
    return any(each.endswith(("list", "tuple")) for each in swapped & right)


def _items(types: Types) -> Types:
    return {each[1:] for each in types if each.startswith(".")}


def _comparison_faults(node: ast.Compare, types_of: TypesOf) -> Iterator[str]:
    operands = list(map(types_of, [node.left, *node.comparators]))
    for operator, left, right in zip(node.ops, operands, operands[1:], strict=False):
        if isinstance(operator, ast.Is | ast.IsNot):
            is_object = left in _SINGLETONS or right in _SINGLETONS or "list" in left & right
            if (left | right) & _VALUES and not is_object:
                yield "`is` on a number, a string or a tuple"
        elif _mixes_lists_and_tuples(left, _items(right) if isinstance(operator, ast.In | ast.NotIn) else right):
            yield "comparing a list with a tuple"
        elif (left | right) & {"view", "function"} and not isinstance(operator, ast.In | ast.NotIn):
            yield "comparing functions, or views of a dict,"


def _operator_faults(operator: ast.operator, left: Types, right: Types) -> Iterator[str]:
    if isinstance(operator, ast.Mod) and "str" in left:
        yield "% on a string"
    if isinstance(operator, ast.Pow | ast.FloorDiv) and "float" in left | right:
        yield "// or ** on a float"
    if "view" in left:
        yield "an operator on a view of a dict"


def _update_faults(node: ast.AugAssign, types_of: TypesOf) -> Iterator[str]:
    """An array is taken for a tuple only where a tuple is written out after `+=`, and before `*=`."""
    target, mistaken = types_of(node.target), "tuple"
    if isinstance(node.op, ast.Mult) or isinstance(node.value, ast.Tuple):
        mistaken = "list"
    if mistaken in target:
        yield f"this augmented assignment to a {mistaken}"
    if "set" in target | types_of(node.value):
        yield "an augmented assignment with a set"
    yield from _operator_faults(node.op, target, types_of(node.value))


def _call_faults(node: ast.Call, types_of: TypesOf) -> Iterator[str]:
    name = ast.unparse(node.func).rpartition(".")[2]
    given = {each for argument in node.args for each in types_of(argument)}
    has_key = any(each.arg == "key" for each in node.keywords)
    if "set" in given and (name in _READ_IN_ORDER or has_key):
        yield _SET_ORDER
    if isinstance(node.func, ast.Attribute):
        owner = types_of(node.func.value)
        if name in ("count", "index") and _mixes_lists_and_tuples(given, _items(owner)):
            yield "comparing a list with a tuple"
        if name == "update" and "dict" in owner and "set" in given:
            yield _SET_ORDER
    else:
        unsupported = _REFUSED_TYPES.get(name)
        if unsupported in given:
            yield f"{name}() of {unsupported.lstrip('.')}s"


def type_faults(node: ast.AST, types_of: TypesOf) -> Iterator[str]:
    """Yield each reason why the types of its operands put this one node outside the subset."""
    match node:
        case ast.For(iter=items) | ast.Starred(items) | ast.Assign([*_, ast.Tuple()], items):
            if "set" in types_of(items):
                yield _SET_ORDER
        case ast.ListComp(_, loops) | ast.SetComp(_, loops) | ast.GeneratorExp(_, loops) | ast.DictComp(_, _, loops):
            yield from (_SET_ORDER for loop in loops if "set" in types_of(loop.iter))
        case ast.Attribute(owner, _, ast.Store()) if "type" in types_of(owner):
            yield "assigning to a class"
        case ast.Attribute(owner, name):
            owners = sorted(types_of(owner) & METHODS.keys())
            yield from (f"{each}.{name}" for each in owners if name not in METHODS[each])
        case ast.Compare():
            yield from _comparison_faults(node, types_of)
        case ast.BinOp(left, operator, right):
            yield from _operator_faults(operator, types_of(left), types_of(right))
        case ast.AugAssign():
            yield from _update_faults(node, types_of)
        case ast.Call():
            yield from _call_faults(node, types_of)
