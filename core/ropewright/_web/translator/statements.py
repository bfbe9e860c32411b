"""Python statements, functions and classes as JavaScript."""

import ast
from collections.abc import Iterable
from typing import cast

from ropewright._web.translator.expressions import Expressions
from ropewright._web.translator.library import LIST_METHODS
from ropewright._web.translator.scopes import Scope, local_name


def is_named_tuple(node: ast.ClassDef) -> bool:
    return [ast.unparse(base) for base in node.bases] == ["NamedTuple"]


def is_property(node: ast.FunctionDef) -> bool:
    return [ast.unparse(each) for each in node.decorator_list] == ["property"]


def _is_inert(node: ast.stmt) -> bool:
    return isinstance(node, ast.Pass) or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))


def _can_assign_in_turn(targets: ast.Tuple, values: ast.expr) -> bool:
    """Whether `a, b = x, y` is the same as `a = x; b = y`, which needs no array."""
    if not isinstance(values, ast.Tuple) or any(isinstance(each, ast.Starred) for each in values.elts):
        return False
    read = {each.id for value in values.elts[1:] for each in ast.walk(value) if isinstance(each, ast.Name)}
    return all(isinstance(each, ast.Name) and each.id not in read for each in targets.elts[:-1])


class Statements:
    def __init__(self, scope: Scope) -> None:
        self._scope, self._program, self._expressions = scope, scope.program, Expressions(scope)
        self._value, self._test = self._expressions.value, self._expressions.test

    def block(self, nodes: Iterable[ast.stmt]) -> str:
        return "\n".join(self._statement(node) for node in nodes if not _is_inert(node))

    def _body(self, nodes: list[ast.stmt]) -> str:
        """One plain statement needs no braces."""
        text = self.block(nodes)
        is_plain = len(nodes) == 1 and not hasattr(nodes[0], "body") and text.count(";") == 1
        return text if is_plain else f"{{\n{text}}}"

    def _condition(self, node: ast.expr) -> str:
        """In brackets, which `and` and `or` bring with them."""
        return self._test(node) if isinstance(node, ast.BoolOp) else f"({self._test(node)})"

    def _statement(self, node: ast.stmt) -> str:
        translate = getattr(self, f"_{type(node).__name__.lower()}", None)
        if translate is None:
            raise self._scope.refuse(node)
        if not isinstance(node, ast.If) and (getattr(node, "orelse", None) or getattr(node, "finalbody", None)):
            raise self._scope.refuse(node, f"{type(node).__name__} with else or finally")
        return str(translate(node))

    def function(self, node: ast.FunctionDef, is_method: bool = False) -> tuple[str, str]:
        """Its parameters and its body, each in its brackets."""
        if node.decorator_list and not (is_method and is_property(node)):
            raise self._scope.refuse(node, f"@{ast.unparse(node.decorator_list[0])}")
        scope, names, parameters = self._expressions.enter(node, is_method)
        body = Statements(scope).block(node.body)
        return parameters, f"{{{scope.declarations(names)}\n{body}}}"

    def class_definition(self, node: ast.ClassDef) -> str:
        name, members, constants = self._scope.names[node.name], [], []
        fields = [each for each in node.body if isinstance(each, ast.AnnAssign) and is_named_tuple(node)]
        for member in (each for each in node.body if not _is_inert(each) and each not in fields):
            if isinstance(member, ast.FunctionDef):
                members.append(self._method(member))
            elif not isinstance(member, ast.Assign) or not isinstance(target := member.targets[0], ast.Name):
                raise self._scope.refuse(member, "this member of a class")
            elif target.id != "__slots__":
                constants.append(f"\n{name}.prototype.{target.id}={self._value(member.value)};")
        members = self._fields(fields) + members if fields else members
        return f"class {name}{self._heritage(node)}{{\n" + "\n".join(members) + "}" + "".join(constants)

    def _heritage(self, node: ast.ClassDef) -> str:
        if node.decorator_list or node.keywords or len(node.bases) > 1:
            raise self._scope.refuse(node, "a class with a decorator, a keyword or two bases")
        for base in (each.value if isinstance(each, ast.Subscript) else each for each in node.bases):
            if (name := ast.unparse(base)) != "Generic":
                helper = {"NamedTuple": "Tuple", "Exception": "Exception"}.get(name)
                return f" extends {self._program.helper(helper) if helper else self._value(base)}"
        return ""

    def _fields(self, fields: list[ast.AnnAssign]) -> list[str]:
        names = [ast.unparse(each.target) for each in fields]
        if "length" in names or len(names) < 2:  # a JavaScript array would take either for its length
            raise self._scope.refuse(fields[0], "a named tuple with one field, or with one called length,")
        given = [local_name(place) for place in range(len(names))]
        parameters = map(self._expressions.parameter, given, (each.value for each in fields))
        getters = [f"get {name}(){{return this[{place}]}}" for place, name in enumerate(names)]
        return [f"constructor({','.join(parameters)}){{super({','.join(given)})}}", *getters]

    def _method(self, node: ast.FunctionDef) -> str:
        if node.name in (*LIST_METHODS, "constructor") or (node.name.startswith("__") and node.name != "__init__"):
            raise self._scope.refuse(node, f"a method called {node.name}")
        name = "constructor" if node.name == "__init__" else "get " * is_property(node) + node.name
        return name + "".join(self.function(node, is_method=True))

    # A method for each type of node that is translated within a function.

    def _functiondef(self, node: ast.FunctionDef) -> str:
        return f"{self._scope.names[node.name]}={'=>'.join(self.function(node))};"

    def _expr(self, node: ast.Expr) -> str:
        return f"{self._value(node.value)};"

    def _return(self, node: ast.Return) -> str:
        return f"return {self._value(node.value)};"

    def _assign(self, node: ast.Assign) -> str:
        first, value = node.targets[0], node.value
        if len(node.targets) == 1 and isinstance(first, ast.Tuple) and _can_assign_in_turn(first, value):
            pairs = zip(first.elts, cast(ast.Tuple, value).elts, strict=True)
            return "".join(self._assign(ast.Assign([target], each)) for target, each in pairs)
        targets = "".join(f"{self._expressions.pattern(each)}=" for each in node.targets)
        if any(isinstance(each, ast.Tuple) for each in node.targets):
            return f"({targets}{self._expressions.sequence(value)});"
        return f"{targets}{self._value(value)};"

    def _annassign(self, node: ast.AnnAssign) -> str:
        return self._assign(ast.Assign([node.target], node.value)) if node.value else ""

    def _augassign(self, node: ast.AugAssign) -> str:
        if any(isinstance(each, ast.Call) for each in ast.walk(node.target)):  # the target is worked out twice
            raise self._scope.refuse(node, "a call on the left of an augmented assignment")
        operator = "addInPlace" if isinstance(node.op, ast.Add) else self._expressions.operator(node)
        result = self._expressions.helper(operator, self._value(node.target), self._value(node.value))
        return f"{self._expressions.pattern(node.target)}={result};"

    def _delete(self, node: ast.Delete) -> str:
        target = node.targets[0]
        if len(node.targets) > 1 or not isinstance(target, ast.Subscript) or isinstance(target.slice, ast.Slice):
            raise self._scope.refuse(node, "del of anything but one item")
        return self._expressions.helper("pop", self._value(target.value), self._value(target.slice)) + ";"

    def _if(self, node: ast.If) -> str:
        otherwise = f"\nelse {self._body(node.orelse)}" if node.orelse else ""
        return f"if{self._condition(node.test)}{self._body(node.body)}{otherwise}"

    def _while(self, node: ast.While) -> str:
        return f"while{self._condition(node.test)}{self._body(node.body)}"

    def _for(self, node: ast.For) -> str:
        return f"for({self._expressions.pattern(node.target)} of {self._value(node.iter)}){self._body(node.body)}"

    def _break(self, node: ast.Break) -> str:
        return "break;"

    def _continue(self, node: ast.Continue) -> str:
        return "continue;"

    def _assert(self, node: ast.Assert) -> str:
        return self._expressions.helper("assert", self._test(node.test)) + ";"

    def _raise(self, node: ast.Raise) -> str:
        if node.exc is None or node.cause:
            raise self._scope.refuse(node, "this form of raise")
        is_abstract = ast.unparse(node.exc) == "NotImplementedError"
        return self._expressions.helper("assert", "false") + ";" if is_abstract else f"throw {self._value(node.exc)};"

    def _try(self, node: ast.Try) -> str:
        handler = node.handlers[0]
        if len(node.handlers) > 1 or (caught := self._value(handler.type)) not in self._program.classes:
            raise self._scope.refuse(handler, "catching anything but one exception of the rules' own")
        binding = f"{self._scope.names[handler.name]}=$e;" if handler.name else ""
        rest = f"if(!($e instanceof {caught}))throw $e;{binding}\n{self.block(handler.body)}"
        return f"try{{\n{self.block(node.body)}}}catch($e){{{rest}}}"
