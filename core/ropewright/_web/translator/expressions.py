"""Python expressions as JavaScript."""

import ast
import json
from collections.abc import Iterable

from ropewright._formats.exports.game_file import MAX_SAFE_INTEGER
from ropewright._web.translator.library import (
    BUILTINS,
    COMPARISONS,
    CONTAINER_METHODS,
    IMPORTS,
    LIST_METHODS,
    OPERATORS,
    Builtin,
)
from ropewright._web.translator.scopes import Scope, bound_names

_PLAIN_INDICES = range(4)  # `a[0]` needs no helper, since a Dict answers to these too
_COLLECTOR = "(($s,$r)=>{{{};return $r}})({},[])"
_Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


def _is_number(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and type(node.value) in (int, float)


def _is_boolean(node: ast.expr) -> bool:
    if isinstance(node, ast.BoolOp):
        return all(map(_is_boolean, node.values))
    return isinstance(node, ast.Compare) or (isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not))


class Expressions:
    """Each result may stand as an operand without brackets of its own."""

    def __init__(self, scope: Scope) -> None:
        self._scope, self._program = scope, scope.program

    def value(self, node: ast.expr | None) -> str:
        if node is None:
            return "null"
        translate = getattr(self, f"_{type(node).__name__.lower()}", None)
        if translate is None:
            raise self._scope.refuse(node)
        return str(translate(node))

    def test(self, node: ast.expr) -> str:
        """As a condition. Unlike JavaScript's, Python's empty containers are false."""
        if isinstance(node, ast.BoolOp):
            return f"({('&&' if isinstance(node.op, ast.And) else '||').join(map(self.test, node.values))})"
        return self.value(node) if _is_boolean(node) else self.helper("truth", self.value(node))

    def helper(self, name: str, *arguments: str) -> str:
        return f"{self._program.helper(name)}({','.join(arguments)})"

    def operator(self, node: ast.BinOp | ast.AugAssign) -> str:
        if name := OPERATORS.get(type(node.op).__name__):
            return name
        raise self._scope.refuse(node, type(node.op).__name__)

    def pattern(self, target: ast.expr) -> str:
        """The left side of an assignment or a loop."""
        if isinstance(target, ast.Tuple):  # by index, since `[a, b] =` makes an iterator
            return f"{{{','.join(f'{place}:{self.pattern(each)}' for place, each in enumerate(target.elts))}}}"
        if isinstance(target, ast.Subscript) and not isinstance(target.slice, ast.Slice):
            return self.helper("slot", self.value(target.value), self.value(target.slice)) + ".value"
        if isinstance(target, ast.Name | ast.Attribute):
            return self.value(target)
        raise self._scope.refuse(target, "assigning to this")

    def enter(self, node: ast.FunctionDef | ast.Lambda, is_method: bool = False) -> tuple[Scope, list[str], str]:
        """The function's own scope, the names of its parameters, and those as JavaScript."""
        given = node.args
        if given.vararg or given.kwarg or given.kwonlyargs or given.posonlyargs:
            raise self._scope.refuse(node, "this kind of parameter")
        names = [each.arg for each in given.args]
        scope = self._scope.inner([*names, *bound_names(node.body if isinstance(node.body, list) else [node.body])])
        if is_method:
            scope.names[names[0]] = "this"
        defaults = [None] * (len(names) - len(given.defaults)) + given.defaults
        parameters = list(map(self.parameter, (scope.names[name] for name in names), defaults))
        return scope, names, f"({','.join(parameters[is_method:])})"

    def parameter(self, name: str, default: ast.expr | None) -> str:
        parts = default.elts if isinstance(default, ast.Tuple) else [default] if default else []
        if default and not all(isinstance(part, ast.Constant) for part in parts):
            raise self._scope.refuse(default, "a default that is not a constant")
        return f"{name}={self.value(default)}" if default else name

    def _values(self, nodes: Iterable[ast.expr]) -> str:
        return ",".join(f"...{self.value(n.value)}" if isinstance(n, ast.Starred) else self.value(n) for n in nodes)

    # A method for each type of node that is translated.

    def _constant(self, node: ast.Constant) -> str:
        if not isinstance(node.value, int | float | str | None):
            raise self._scope.refuse(node, repr(node.value))
        return json.dumps(node.value) + "n" * (isinstance(node.value, int) and node.value > MAX_SAFE_INTEGER)

    def _name(self, node: ast.Name) -> str:
        found = self._scope.find(node.id)
        if found is None and node.id in ("abs", "len"):  # as a sort key
            return self._program.helper(node.id)
        if found is None or found in IMPORTS:
            raise self._scope.refuse(node, node.id)
        return found

    def _attribute(self, node: ast.Attribute) -> str:
        if node.attr not in self._program.attributes:  # a method would lose its object
            raise self._scope.refuse(node, f".{node.attr} as a value")
        return f"{self.value(node.value)}.{node.attr}"

    def _subscript(self, node: ast.Subscript) -> str:
        owner, key = self.value(node.value), node.slice
        if isinstance(key, ast.Slice):
            return self.helper("slice", owner, *map(self.value, (key.lower, key.upper, key.step)))
        if isinstance(key, ast.Constant) and type(key.value) is int and key.value in _PLAIN_INDICES:
            return f"{owner}[{key.value}]"
        return self.helper("item", owner, self.value(key))

    def _tuple(self, node: ast.Tuple | ast.List | ast.Set) -> str:
        return f"[{self._values(node.elts)}]"

    _list = _tuple

    def _set(self, node: ast.Set) -> str:
        return self.helper("set", self._tuple(node))

    def _dict(self, node: ast.Dict) -> str:
        if None in node.keys:
            raise self._scope.refuse(node, "**")
        pairs = (f"[{self.value(key)},{self.value(value)}]" for key, value in zip(node.keys, node.values, strict=True))
        return self.helper("dict", f"[{','.join(pairs)}]")

    def _binop(self, node: ast.BinOp) -> str:
        return self.helper(self.operator(node), self.value(node.left), self.value(node.right))

    def _unaryop(self, node: ast.UnaryOp) -> str:
        if isinstance(node.op, ast.Not):
            return f"!{self.test(node.operand)}"
        if not isinstance(node.op, ast.USub):
            raise self._scope.refuse(node, type(node.op).__name__)
        operand = self.value(node.operand)
        return f"-{operand}" if _is_number(node.operand) and operand != "0" else self.helper("sub", "0", operand)

    def _boolop(self, node: ast.BoolOp) -> str:
        if _is_boolean(node):
            return self.test(node)
        result = self.value(node.values[-1])
        for operand in reversed(node.values[:-1]):
            first, again = self._once(operand)
            branches = (result, again) if isinstance(node.op, ast.And) else (again, result)
            result = f"({self.helper('truth', first)}?{':'.join(branches)})"
        return result

    def _once(self, node: ast.expr) -> tuple[str, str]:
        """What works the value out, and what has it afterwards."""
        value = self.value(node)
        if isinstance(node, ast.Name | ast.Constant):
            return value, value
        kept = self._scope.temporary()
        return f"({kept}={value})", kept

    def _compare(self, node: ast.Compare) -> str:
        operands, parts, left = [node.left, *node.comparators], [], self.value(node.left)
        for place, operator in enumerate(node.ops, 1):
            right, again = self._once(operands[place]) if place < len(node.ops) else (self.value(operands[place]), "")
            has_number = _is_number(operands[place - 1]) or _is_number(operands[place])
            parts.append(self._comparison(type(operator).__name__, left, right, has_number))
            left = again
        return parts[0] if len(parts) == 1 else f"({'&&'.join(parts)})"

    def _comparison(self, operator: str, left: str, right: str, has_number: bool) -> str:
        if operator in ("In", "NotIn"):
            return "!" * (operator == "NotIn") + self.helper("isIn", left, right)
        if operator in ("Is", "IsNot"):  # a function that returns nothing gives undefined, which == null
            return f"({left}{'=' if operator == 'Is' else '!'}{'=' if right == 'null' else '=='}{right})"
        helper, plain = COMPARISONS[operator]
        return f"({left}{plain}{right})" if has_number else self.helper(helper, left, right)

    def _ifexp(self, node: ast.IfExp) -> str:
        return f"({self.test(node.test)}?{self.value(node.body)}:{self.value(node.orelse)})"

    def _namedexpr(self, node: ast.NamedExpr) -> str:
        return f"({self.value(node.target)}={self.value(node.value)})"

    def _lambda(self, node: ast.Lambda) -> str:
        scope, names, parameters = self.enter(node)
        result = Expressions(scope).value(node.body)
        return f"({parameters}=>{{{scope.declarations(names)}return {result}}})"

    def _loops(self, node: _Comprehension, each: str, wrapper: str = _COLLECTOR) -> str:
        """A comprehension as a function that is called at once. Its first sequence belongs to the outer scope.

        `each` is what is done with every {value}, or its {test}.
        """
        scope = self._scope.inner(bound_names(loop.target for loop in node.generators))
        inner = Expressions(scope)
        element = ast.Tuple([node.key, node.value]) if isinstance(node, ast.DictComp) else node.elt
        body = each.format(test=inner.test(element)) if "{test}" in each else each.format(value=inner.value(element))
        for loop in reversed(node.generators):
            conditions = "".join(f"if({inner.test(condition)})" for condition in loop.ifs)
            sequence = "$s" if loop is node.generators[0] else inner.value(loop.iter)
            body = f"for({inner.pattern(loop.target)} of {sequence}){conditions}{body}"
        return wrapper.format(scope.declarations() + body, self.value(node.generators[0].iter))

    def _listcomp(self, node: _Comprehension) -> str:
        return self._loops(node, "$r.push({value})")

    def _setcomp(self, node: ast.SetComp) -> str:
        return self.helper("set", self._listcomp(node))

    def _dictcomp(self, node: ast.DictComp) -> str:
        return self.helper("dict", self._listcomp(node))

    def _generatorexp(self, node: ast.GeneratorExp) -> str:
        return self._loops(node, "yield {value}", "(function*($s){{{}}}).call(this,{})")

    def sequence(self, node: ast.expr) -> str:
        """As an array, for what reads all of it at once."""
        if isinstance(node, ast.GeneratorExp):
            return self._listcomp(node)
        return self.value(node) if isinstance(node, ast.Tuple) else self.helper("indexable", self.value(node))

    def _call(self, node: ast.Call) -> str:
        callee, name = node.func, ast.unparse(node.func)
        found = self._scope.find(name)
        if builtin := IMPORTS.get(found) if found else BUILTINS.get(name):
            return self._library_call(node, builtin)
        if isinstance(callee, ast.Attribute) and callee.attr in LIST_METHODS:
            return self._library_call(node, LIST_METHODS[callee.attr], self.value(callee.value))
        if node.keywords:
            raise self._scope.refuse(node, f"{node.keywords[0].arg or '**'}=")
        if name == "isinstance" and self.value(node.args[1]) in self._program.classes:
            return f"({self.value(node.args[0])} instanceof {self.value(node.args[1])})"
        arguments = self._values(node.args)
        if name == "super().__init__":
            return f"super({arguments})"
        if isinstance(callee, ast.Attribute):
            if callee.attr not in self._program.methods and callee.attr not in CONTAINER_METHODS:
                raise self._scope.refuse(node, f".{callee.attr}()")
            return f"{self.value(callee.value)}.{callee.attr}({arguments})"
        if isinstance(callee, ast.Name):
            return f"{'new ' * (found in self._program.classes)}{self.value(callee)}({arguments})"
        return self.helper("call", self.value(callee), f"[{arguments}]")

    def _library_call(self, node: ast.Call, builtin: Builtin, *owner: str) -> str:
        given, name = node.args, builtin.helper
        is_spread = any(isinstance(each, ast.Starred) for each in given)
        if name in ("min", "max") and len(given) == 2 and not node.keywords and not is_spread:
            return self.helper("lesser" if name == "min" else "greater", self._values(given))
        if name == "zip" or (name in ("min", "max") and len(given) > 1):
            given, is_spread = [ast.List(given)], False
        if is_spread or len(given) not in builtin.counts:
            raise self._scope.refuse(node, f"this form of {ast.unparse(node.func)}()")
        if name in ("any", "all") and isinstance(given[0], ast.GeneratorExp):  # a loop is quicker than a generator
            hit, miss = ("if({test})return true", "false") if name == "any" else ("if(!{test})return false", "true")
            return self._loops(given[0], hit, "($s=>{{{};return " + miss + "}})({})")
        keywords = {each.arg: self.value(each.value) for each in node.keywords}
        if unknown := [keyword for keyword in keywords if keyword not in builtin.keywords]:
            raise self._scope.refuse(node, f"{unknown[0] or '**'}=")
        arguments = [
            self._listcomp(each) if builtin.drains and isinstance(each, ast.GeneratorExp) else self.value(each)
            for each in given
        ]
        options = [keywords.get(keyword, "void 0") for keyword in builtin.keywords] if keywords else []
        return self.helper(name, *owner, *arguments, *options)
