"""Python modules as one JavaScript module."""

import ast
import re
from collections.abc import Iterable, Mapping
from graphlib import TopologicalSorter
from typing import NamedTuple

from ropewright._web.translator.expressions import Expressions
from ropewright._web.translator.library import IMPORTS, TYPE_MODULES
from ropewright._web.translator.operand_types import EvidentTypes, type_faults
from ropewright._web.translator.scopes import Program, Scope, bound_names
from ropewright._web.translator.statements import Statements, fields_of, is_inert, is_named_tuple, is_property

_TYPE_ALIASES = ("tuple[", "list[", "dict[", "type[", "Callable[", "Literal[", "TypeVar(")
_SPECIAL_MEMBERS = re.compile("__(?!init__$|slots__$).*|constructor|prototype")  # to Python or to JavaScript


class Module(NamedTuple):
    """A translated module. All of them share one JavaScript scope."""

    code: str  # it has no imports or exports, and calls each helper `$name`
    names: dict[str, str]  # the JavaScript name of each global that it defines
    records: list[str]  # its named tuples
    imports: list[str]


class Translation(dict[str, Module]):
    """The translated modules by their full names, each after those that it imports."""

    def home_of(self, name: str) -> str:
        """Return the one module that defines a global."""
        homes = [home for home, module in self.items() if name in module.names]
        if len(homes) != 1:
            raise LookupError(f"one translated module must define {name}, and these do: {homes}")
        return homes[0]

    def needed_by(self, roots: Iterable[str]) -> list[Module]:
        """Return these modules and all that they import, in the order in which they must run."""
        needed = set(roots)
        for name in reversed(self):
            if name in needed:
                needed.update(self[name].imports)
        return [module for name, module in self.items() if name in needed]


def translate(sources: Mapping[str, str]) -> Translation:
    """Translate modules, given as their sources by their full names. Raises OutsideSubset."""
    trees, program = {name: ast.parse(source) for name, source in sources.items()}, Program()
    for tree in trees.values():
        _note_members(program, tree)
    needs = {
        name: [node.module for node in tree.body if isinstance(node, ast.ImportFrom) and node.module in trees]
        for name, tree in trees.items()
    }
    names: dict[str, dict[str, str]] = {}
    translation = Translation()
    for name in TopologicalSorter(needs).static_order():
        scope, body = Scope(program, name.replace(".", "/") + ".py", names.setdefault(name, {})), trees[name].body
        code = _module(scope, trees[name], names)
        own = {each: scope.names[each] for each in bound_names(body) if each in scope.names}
        records = [node.name for node in body if isinstance(node, ast.ClassDef) and is_named_tuple(node)]
        translation[name] = Module(code, own, records, needs[name])
    return translation


def _note_members(program: Program, tree: ast.Module) -> None:
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            program.attributes.add(node.attr)
        for member in node.body if isinstance(node, ast.ClassDef) else ():
            is_method = isinstance(member, ast.FunctionDef) and not is_property(member)
            (program.methods if is_method else program.attributes).update(bound_names([member]))


def _is_only_for_types(node: ast.stmt) -> bool:
    if isinstance(node, ast.Assign):
        return ast.unparse(node.value).startswith(_TYPE_ALIASES)
    if isinstance(node, ast.ImportFrom):
        return node.module in TYPE_MODULES
    return isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"


def _import(scope: Scope, node: ast.ImportFrom, names: dict[str, dict[str, str]]) -> None:
    for each in node.names:
        full_name = f"{node.module}.{each.name}"
        if node.level or each.name == "*" or (full_name not in IMPORTS and node.module not in names):
            raise scope.refuse(node, full_name)
        if found := full_name if full_name in IMPORTS else names[node.module or ""].get(each.name):  # else a type
            _define(scope, node, each.asname or each.name, found)


def _define(scope: Scope, node: ast.stmt, name: str, translated: str) -> None:
    if scope.names.setdefault(name, translated) != translated:
        raise scope.refuse(node, f"a second global called {name}")


def _declare(scope: Scope, node: ast.stmt) -> None:
    """Give names to the globals that a statement defines, and note what calls of them need to know."""
    program = scope.program
    for name in bound_names([node]):
        _define(scope, node, name, program.new_global(name))
    if isinstance(node, ast.FunctionDef):
        given, required = node.args.args, len(node.args.args) - len(node.args.defaults)
        program.parameters[scope.names[node.name]] = {each.arg: n >= required for n, each in enumerate(given)}
    elif isinstance(node, ast.ClassDef):
        program.classes.add(name := scope.names[node.name])
        if is_named_tuple(node):
            program.records.add(name)
            program.parameters[name] = {field: default is not None for field, default in fields_of(node).items()}


def _check(scope: Scope, statement: ast.stmt) -> None:
    """Refuse what is wrong for its types, its name or its place, wherever it stands in the statement."""
    sequences = {node.iter for node in ast.walk(statement) if isinstance(node, ast.For | ast.comprehension)}
    for node in ast.walk(statement):
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "range" and node not in sequences:
            raise scope.refuse(node, "range(), unless a loop goes straight through it,")
        for fault in type_faults(node, scope.types_of):
            raise scope.refuse(node, fault)
        for member in (
            node.body if isinstance(node, ast.ClassDef) else [node] if isinstance(node, ast.Attribute) else ()
        ):
            names = [member.attr] if isinstance(member, ast.Attribute) else bound_names([member])
            for name in filter(_SPECIAL_MEMBERS.fullmatch, names):
                raise scope.refuse(member, f"a member called {name}")


def _definition(scope: Scope, node: ast.stmt) -> str:
    scope.types_of = EvidentTypes(node, set(scope.names))
    _check(scope, node)
    value = Expressions(scope).value
    match node:
        case ast.FunctionDef(name):
            return f"function {scope.names[name]}{''.join(Statements(scope).function(node))}"
        case ast.ClassDef():
            return Statements(scope).class_definition(node)
        case ast.Assign([ast.Name(name)], given) | ast.AnnAssign(ast.Name(name), _, given):
            return f"const {scope.names[name]}={value(given)};"
        case ast.Assign([ast.Tuple(parts)], given) if all(isinstance(each, ast.Name) for each in parts):
            return f"const [{','.join(map(value, parts))}]=$unpack({value(given)},{len(parts)});"
    raise scope.refuse(node)


def _module(scope: Scope, tree: ast.Module, names: dict[str, dict[str, str]]) -> str:
    body = [node for node in tree.body if not is_inert(node) and not _is_only_for_types(node)]
    for node in body:
        if isinstance(node, ast.ImportFrom):
            _import(scope, node, names)
        else:
            _declare(scope, node)
    lines = [_definition(scope, node) for node in body if not isinstance(node, ast.ImportFrom)]
    return "\n".join([scope.declarations(scope.names), *lines])
