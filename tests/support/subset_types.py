"""Applies the translator's rules on the types of operands, with the types that mypy works out."""

import ast
import os

from mypy import build, types
from mypy.modulefinder import BuildSource
from mypy.options import Options
from mypy.server.subexpr import get_subexpressions

from ropewright._web.translator.operand_types import type_faults

_BUILT_IN = {name: [name] for name in ("bool", "dict", "float", "int", "list", "set", "str", "tuple")} | {
    "frozenset": ["set"],
    "AbstractSet": ["set"],
    "Sequence": ["list", "tuple"],
    "Mapping": ["dict"],
    **{f"dict_{part}": ["view"] for part in ("items", "keys", "values")},
}


def _names(given, depth=0):
    """Return a type of mypy's as `operand_types.Types`."""
    given, own, items = types.get_proper_type(given), [], []
    if isinstance(given, types.UnionType):
        return {name for each in given.items for name in _names(each, depth)}
    if isinstance(given, types.NoneType):
        return {"NoneType"}
    if isinstance(given, types.TypeType | types.FunctionLike):
        return {"type" if isinstance(given, types.TypeType) or given.is_type_obj() else "function"}
    if isinstance(given, types.LiteralType):
        return _names(given.fallback, depth)
    if isinstance(given, types.TupleType):
        own, items = ["tuple"], given.items
    elif isinstance(given, types.Instance):
        is_ours = given.type.fullname.startswith("ropewright.")
        own = [] if is_ours else _BUILT_IN.get(given.type.name, [])
        items = [] if is_ours else given.args[-1:] if own == ["view"] else given.args[:1]
    return {*own, *(f".{name}" for each in items if depth < 3 for name in _names(each, depth + 1))}


def faults_by_mypy(sources):
    """Return "file, line N: reason" for each construct in these modules whose types put it outside the subset."""
    options = Options()
    options.incremental, options.cache_dir = False, os.devnull
    options.export_types = options.preserve_asts = options.check_untyped_defs = True
    modules = [BuildSource(None, name, text) for name, text in ({"ropewright": ""} | sources).items()]
    result, faults = build.build(modules, options), []
    for name, text in sources.items():
        known = {
            (node.line, node.column, node.end_line, node.end_column): _names(result.types[node])
            for node in reversed(get_subexpressions(result.files[name]))
            if node in result.types
        }

        def types_of(node, known=known):
            if isinstance(node, ast.GeneratorExp):  # mypy leaves its brackets out of its place
                return {f".{each}" for each in types_of(node.elt, known)}
            if isinstance(node, ast.Tuple):  # mypy often notes no type for one that is written out
                return {"tuple", *(f".{each}" for item in node.elts for each in types_of(item, known))}
            return known.get((node.lineno, node.col_offset, node.end_lineno, node.end_col_offset), set())

        for node in ast.walk(ast.parse(text)):
            faults += [
                f"{name.replace('.', '/')}.py, line {node.lineno}: {each}" for each in type_faults(node, types_of)
            ]
    return faults
