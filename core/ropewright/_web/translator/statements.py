"""Python statements, functions and classes as JavaScript."""

import ast
import json
from collections.abc import Iterable

from ropewright._web.translator.expressions import Expressions, helper
from ropewright._web.translator.scopes import Scope, bound_names, local_name


def is_named_tuple(node: ast.ClassDef) -> bool:
    return [ast.unparse(base) for base in node.bases] == ["NamedTuple"]


def is_property(node: ast.FunctionDef) -> bool:
    return [ast.unparse(each) for each in node.decorator_list] == ["property"]


def is_inert(node: ast.stmt) -> bool:
    """Return whether a statement does nothing: `pass`, a docstring or a bare annotation."""
    if isinstance(node, ast.AnnAssign):
        return node.value is None
    return isinstance(node, ast.Pass) or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))


def fields_of(node: ast.ClassDef) -> dict[str, ast.expr | None]:
    """Return the fields of a named tuple, each with its default."""
    return {ast.unparse(each.target): each.value for each in node.body if isinstance(each, ast.AnnAssign)}


class Statements:
    """Translates the statements of one scope."""

    def __init__(self, scope: Scope) -> None:
        self._scope, self._program, self._expressions = scope, scope.program, Expressions(scope)
        self._value, self._test = self._expressions.value, self._expressions.test

    def _block(self, nodes: Iterable[ast.stmt]) -> str:
        """Return statements that may not run, so what they assign is not sure to have a value after them."""
        before = set(self._scope.assigned)
        text = "\n".join(self._statement(node) for node in nodes if not is_inert(node))
        self._scope.assigned = before
        return text

    def _statement(self, node: ast.stmt) -> str:
        translate = getattr(self, f"_{type(node).__name__.lower()}", None)
        if translate is None:
            raise self._scope.refuse(node)
        if not isinstance(node, ast.If) and (getattr(node, "orelse", None) or getattr(node, "finalbody", None)):
            raise self._scope.refuse(node, f"{type(node).__name__} with else or finally")
        self._scope.temporaries_in_use = 0
        return str(translate(node))

    def function(self, node: ast.FunctionDef, is_method: bool = False) -> tuple[str, str]:
        """Return its parameters and its body, each in its brackets."""
        if node.decorator_list and not (is_method and is_property(node)):
            raise self._scope.refuse(node, f"@{ast.unparse(node.decorator_list[0])}")
        scope, names, parameters = self._expressions.enter(node, is_method)
        body = Statements(scope)._block(node.body) + "return null" * (not isinstance(node.body[-1], ast.Return))
        return parameters, f"{{{scope.declarations(names)}\n{body}}}"

    def class_definition(self, node: ast.ClassDef) -> str:
        name, is_record = self._scope.names[node.name], is_named_tuple(node)
        members, constants = self._fields(node) if is_record else [], []
        for member in node.body:
            match member:
                case _ if is_inert(member) or (is_record and isinstance(member, ast.AnnAssign)):
                    pass
                case ast.FunctionDef():
                    members.append("get " * is_property(member) + member.name + "".join(self.function(member, True)))
                case ast.Assign([ast.Name("__slots__")]):
                    pass
                case ast.Assign([ast.Name(constant)], value) | ast.AnnAssign(
                    ast.Name(constant), _, ast.expr() as value
                ):
                    members.append(f"static {constant}={self._class_constant(node, value)};")
                    shared = f"{{value:{name}.{constant},writable:true}}"  # assigning would fail on a base's property
                    constants.append(f'\nObject.defineProperty({name}.prototype,"{constant}",{shared});')
                case _:
                    raise self._scope.refuse(member, "this member of a class")
        if (base := self._base(node)) == "$Instance":  # `__init__` is a method, so it need not call `super` first
            members.append("constructor(...$a){super();this.__init__(...$a)}")
        return f"class {name} extends {base}{{\n" + "\n".join(members) + "}" + "".join(constants)

    def _class_constant(self, owner: ast.ClassDef, value: ast.expr) -> str:
        names = {each.id for each in ast.walk(value) if isinstance(each, ast.Name)}
        if names.intersection(bound_names(owner.body)):
            raise self._scope.refuse(value, "a constant that names another member of its class")
        text = self._value(value)
        if isinstance(value, ast.Lambda) or (text in self._program.parameters and text not in self._program.classes):
            raise self._scope.refuse(value, "a function as a constant of a class")  # Python would make it a method
        return text

    def _base(self, node: ast.ClassDef) -> str:
        if node.decorator_list or node.keywords or len(node.bases) > 1:
            raise self._scope.refuse(node, "a class with a decorator, a keyword or two bases")
        for base in (each.value if isinstance(each, ast.Subscript) else each for each in node.bases):
            if is_named_tuple(node):
                return "$Tuple"
            if ast.unparse(base) not in ("Generic", "Exception"):
                if (name := self._value(base)) not in self._program.classes - self._program.records:
                    raise self._scope.refuse(node, f"a subclass of {ast.unparse(base)}")
                return name
        return "$Instance"

    def _fields(self, node: ast.ClassDef) -> list[str]:
        fields = fields_of(node)
        if "length" in fields:  # an array has its own
            raise self._scope.refuse(node, "a field called length")
        given = [local_name(place) for place in range(len(fields))]
        parameters = map(self._expressions.parameter, given, fields.values())
        stores = "".join(f"this[{place}]={name};" for place, name in enumerate(given))
        return [
            f"static $fields={json.dumps(list(fields))};",
            f"constructor({','.join(parameters)}){{super();{stores}}}",
            *(f"get {name}(){{return this[{place}]}}" for place, name in enumerate(fields)),
        ]

    # A method for each type of node that is translated within a function.

    def _functiondef(self, node: ast.FunctionDef) -> str:
        return self._expressions.assignment(ast.Name(node.name), "=>".join(self.function(node)))

    def _expr(self, node: ast.Expr) -> str:
        return f"{self._value(node.value)};"

    def _return(self, node: ast.Return) -> str:
        return f"return {self._value(node.value)};"

    def _assign(self, node: ast.Assign) -> str:
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if len(targets) == len(values) and not any(
                isinstance(each, ast.Starred) for each in values
            ):  # `a, b = x, y` needs no array
                kept = [self._scope.temporary() for _ in values]
                text = "".join(f"{name}={self._value(value)};" for name, value in zip(kept, values, strict=True))
                return text + "".join(map(self._expressions.assignment, targets, kept))
            case ast.Assign([ast.Tuple() as target], value):
                return self._expressions.assignment(target, self._expressions.drained(value))
            case ast.Assign([target], value):
                return self._expressions.assignment(target, self._value(value))
        shared = self._scope.temporary()
        text = f"{shared}={self._value(node.value)};"
        return text + "".join(self._expressions.assignment(target, shared) for target in node.targets)

    def _annassign(self, node: ast.AnnAssign) -> str:
        return self._expressions.assignment(node.target, self._value(node.value))

    def _augassign(self, node: ast.AugAssign) -> str:
        """The owner and the key of the target are worked out once, and before the value."""
        target, expressions = node.target, self._expressions
        if isinstance(target, ast.Name):
            return expressions.assignment(target, expressions.operation(node, self._value(target), node.value))
        expressions.assignment(target, "")  # it refuses what cannot be assigned to
        owner, key = self._scope.temporary(), self._scope.temporary()
        text = f"{owner}={self._value(target.value)};"
        if isinstance(target, ast.Attribute):
            result = expressions.operation(node, expressions.attribute(target, owner), node.value)
            return f"{text}{owner}.{target.attr}={result};"
        result = expressions.operation(node, helper("item", owner, key), node.value)
        return f"{text}{key}={self._value(target.slice)};{helper('setItem', result, owner, key)};"

    def _delete(self, node: ast.Delete) -> str:
        target = node.targets[0]
        if len(node.targets) > 1 or not isinstance(target, ast.Subscript) or isinstance(target.slice, ast.Slice):
            raise self._scope.refuse(node, "del of anything but one item")
        return f"$methods({self._value(target.value)}).pop({self._value(target.slice)});"

    def _if(self, node: ast.If) -> str:
        text = f"if({self._test(node.test)}){{\n{self._block(node.body)}}}"
        return f"{text}else{{\n{self._block(node.orelse)}}}" if node.orelse else text

    def _while(self, node: ast.While) -> str:
        return f"while({self._test(node.test)}){{\n{self._block(node.body)}}}"

    def _for(self, node: ast.For) -> str:
        before = set(self._scope.assigned)
        text = f"{self._expressions.loop(node.target, self._value(node.iter))}\n{self._block(node.body)}}}"
        self._scope.assigned = before  # there may be no items
        return text

    def _break(self, node: ast.Break) -> str:
        return "break;"

    def _continue(self, node: ast.Continue) -> str:
        return "continue;"

    def _assert(self, node: ast.Assert) -> str:
        return helper("assert", self._test(node.test)) + ";"

    def _raise(self, node: ast.Raise) -> str:
        if node.exc is None or node.cause:
            raise self._scope.refuse(node, "this form of raise")
        if ast.unparse(node.exc) == "NotImplementedError":
            return helper("assert", "false") + ";"
        return f"throw {helper('instance', self._value(node.exc))};"

    def _try(self, node: ast.Try) -> str:
        handler = node.handlers[0]
        if len(node.handlers) > 1 or (caught := self._value(handler.type)) not in self._program.classes:
            raise self._scope.refuse(handler, "catching anything but one exception of the rules' own")
        attempt, rescue = self._block(node.body), self._block(handler.body)
        if handler.name:
            name = self._scope.names[handler.name]
            rescue = f"{name}=$e;try{{{rescue}}}finally{{{name}=void 0}}"
        return f"try{{\n{attempt}}}catch($e){{if(!($e instanceof {caught}))throw $e;\n{rescue}}}"
