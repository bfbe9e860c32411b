"""Python modules as one JavaScript module."""

import ast
from collections.abc import Iterable, Mapping
from graphlib import TopologicalSorter
from typing import NamedTuple

from ropewright._web.translator.expressions import Expressions
from ropewright._web.translator.library import IMPORTS, TYPE_MODULES
from ropewright._web.translator.scopes import Program, Scope, bound_names
from ropewright._web.translator.statements import Statements, is_named_tuple, is_property


class Module(NamedTuple):
    """One translated module. All of them share one JavaScript scope."""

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
        return ast.unparse(node.value).startswith(("tuple[", "type[", "TypeVar("))
    if isinstance(node, ast.ImportFrom):
        return node.module in TYPE_MODULES
    return isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"


def _import(scope: Scope, node: ast.ImportFrom, names: dict[str, dict[str, str]]) -> None:
    for each in node.names:
        full_name = f"{node.module}.{each.name}"
        if full_name not in IMPORTS and node.module not in names:
            raise scope.refuse(node, full_name)
        if found := full_name if full_name in IMPORTS else names[node.module or ""].get(each.name):  # else a type
            scope.names[each.asname or each.name] = found


def _module(scope: Scope, tree: ast.Module, names: dict[str, dict[str, str]]) -> str:
    body = [node for node in tree.body[ast.get_docstring(tree) is not None :] if not _is_only_for_types(node)]
    program, statements, expressions, lines = scope.program, Statements(scope), Expressions(scope), []
    scope.names.update({name: program.new_global(name) for name in bound_names(body)})
    for node in body:
        if isinstance(node, ast.ImportFrom):
            _import(scope, node, names)
        elif isinstance(node, ast.ClassDef):
            program.classes.add(scope.names[node.name])
            program.tuples.update([scope.names[node.name]] * is_named_tuple(node))
    for node in body:
        if isinstance(node, ast.FunctionDef):
            lines.append(f"function {scope.names[node.name]}{''.join(statements.function(node))}")
        elif isinstance(node, ast.ClassDef):
            lines.append(statements.class_definition(node))
        elif isinstance(node, ast.AnnAssign) or (isinstance(node, ast.Assign) and len(node.targets) == 1):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            lines.append(f"const {expressions.pattern(target)}={expressions.value(node.value)};")
        elif not isinstance(node, ast.ImportFrom):
            raise scope.refuse(node)
    return "\n".join([f"var {name};" for name in scope.temporaries] + lines)
