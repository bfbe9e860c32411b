"""Scopes, which say what each Python name stands for in the JavaScript."""

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from string import ascii_letters

from ropewright._web.translator.operand_types import TypesOf

# fmt: off
_RESERVED = frozenset({
    "arguments", "await", "case", "catch", "const", "debugger", "default", "delete", "do", "enum", "eval", "export",
    "extends", "false", "function", "implements", "instanceof", "interface", "let", "new", "null", "package", "private",
    "protected", "public", "static", "super", "switch", "this", "throw", "true", "typeof", "var", "void",
    "Infinity", "Object",
})
# fmt: on
_LOCAL = re.compile(r"[a-zA-Z]\d*")


class OutsideSubset(Exception):
    """A construct that is not translated. The message names its file and line."""


@dataclass
class Program:
    """The names that all the modules share. They become one flat JavaScript module."""

    classes: set[str] = field(default_factory=set)  # by their JavaScript names
    records: set[str] = field(default_factory=set)  # the classes that are named tuples
    # The parameters of each global function and named tuple, and whether each has a default.
    parameters: dict[str, dict[str, bool]] = field(default_factory=dict)
    methods: set[str] = field(default_factory=set)
    attributes: set[str] = field(default_factory=set)
    _taken: set[str] = field(default_factory=set)

    def new_global(self, name: str) -> str:
        """Return a JavaScript name for a global. Two modules may use one name, so the later gains a `$`."""
        while name in self._taken or name in _RESERVED or _LOCAL.fullmatch(name):
            name += "$"
        self._taken.add(name)
        return name


def local_name(number: int) -> str:
    """Return the name of the nth local variable. Short names keep every page small."""
    lap, letter = divmod(number, len(ascii_letters))
    return ascii_letters[letter] + str(lap or "")


class Scope:
    """A module, a function or a comprehension."""

    def __init__(self, program: Program, file: str, names: dict[str, str], outer: "Scope | None" = None) -> None:
        self.program, self.file, self.names, self._outer = program, file, names, outer
        self.temporaries_in_use = self._most_temporaries = 0  # each statement starts again, which keeps pages small
        self.assigned: set[str] = set()  # the names that are sure to have a value at the point being translated
        self.deleted: set[str] = set()  # the names that are never sure to, since `except ... as` deletes its name
        self.types_of: TypesOf = outer.types_of if outer else lambda _: set()
        self._visible_locals: int = outer._visible_locals + len(names) if outer else 0

    def inner(self, names: Iterable[str]) -> "Scope":
        numbered = enumerate(dict.fromkeys(names), self._visible_locals)
        return Scope(self.program, self.file, {name: local_name(number) for number, name in numbered}, self)

    def find(self, name: str) -> str | None:
        return self.names.get(name) or (self._outer.find(name) if self._outer else None)

    def is_global(self, name: str) -> bool:
        return self._outer is None or (name not in self.names and self._outer.is_global(name))

    def is_sure(self, name: str) -> bool:
        """Return whether the name cannot be without a value here."""
        if self._outer is None:
            return True
        return name in self.assigned and name not in self.deleted if name in self.names else self._outer.is_sure(name)

    def temporary(self) -> str:
        """Return a new variable for one expression or statement, which no inner scope reads."""
        self.temporaries_in_use += 1
        self._most_temporaries = max(self._most_temporaries, self.temporaries_in_use)
        return f"${self.temporaries_in_use}"

    def declarations(self, parameters: Iterable[str] = ()) -> str:
        """Return the `var` of the scope. Python's variables last for the whole function, so it stands at the top.

        `$t` holds a value that is read again at once, and `$v` one that is about to be assigned.
        """
        given = set(parameters)
        names = [own for name, own in self.names.items() if name not in given]
        names += [f"${number + 1}" for number in range(self._most_temporaries)]
        return f"var {','.join(['$t', '$v', *names])};"

    def refuse(self, node: ast.AST, what: str = "") -> OutsideSubset:
        place = f"{self.file}, line {getattr(node, 'lineno', 1)}"
        return OutsideSubset(f"{place}: {what or type(node).__name__} is outside the subset that is translated")


def bound_names(nodes: Iterable[ast.AST]) -> Iterator[str]:
    """Yield the names that these statements or targets bind in their own scope."""
    for node in nodes:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Name):
            yield from [node.id] * isinstance(node.ctx, ast.Store)
        elif isinstance(node, ast.comprehension):
            yield from bound_names(node.ifs)  # `:=` binds outside the comprehension, and `for` inside
        elif not isinstance(node, ast.Lambda):
            yield from [node.name] if isinstance(node, ast.ExceptHandler) and node.name else []
            yield from bound_names(ast.iter_child_nodes(node))
