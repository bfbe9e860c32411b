"""Python expressions as JavaScript."""

import ast
import json
from collections.abc import Iterable, Sequence

from ropewright._formats.exports.game_file import MAX_SAFE_INTEGER
from ropewright._web.translator.library import (
    BUILTINS,
    COMPARISONS,
    FLOAT_OPERATORS,
    IMPORTS,
    IN_PLACE,
    KNOWN_METHODS,
    NATIVE_METHODS,
    OPERATORS,
    Builtin,
)
from ropewright._web.translator.scopes import Scope, bound_names

_COLLECTOR = "(($s,$r)=>{{{};return $r}})({},[])"
_MOST_DIGITS = 20
_Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


def helper(name: str, *arguments: str) -> str:
    """Return a call of one of the helpers in runtime/."""
    return f"${name}({','.join(arguments)})"


def _whole_number(node: ast.expr) -> int | None:
    """Return the value of an integer that is written out. It has no sign, which would be an operator."""
    return node.value if isinstance(node, ast.Constant) and type(node.value) is int else None


def _is_boolean(node: ast.expr) -> bool:
    if isinstance(node, ast.BoolOp):
        return all(map(_is_boolean, node.values))
    return isinstance(node, ast.Compare) or (isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not))


class Expressions:
    """Translates the expressions of one scope. Each result may stand as an operand without brackets of its own."""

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
        """Return the expression as a condition. Unlike JavaScript's, Python's empty containers are false."""
        if isinstance(node, ast.BoolOp):
            return f"({('&&' if isinstance(node.op, ast.And) else '||').join(map(self.test, node.values))})"
        return self.value(node) if _is_boolean(node) else helper("truth", self.value(node))

    def operation(self, node: ast.BinOp | ast.AugAssign, left: str, right: ast.expr) -> str:
        """Return the result of the node's operator, whose left operand is translated already."""
        name, first = OPERATORS.get(type(node.op).__name__), node.left if isinstance(node, ast.BinOp) else node.target
        if name is None:
            raise self._scope.refuse(node, type(node.op).__name__)
        if name == "pow" and _whole_number(right) is None:
            raise self._scope.refuse(node, "an exponent that is not a whole number, written out,")
        if name in FLOAT_OPERATORS and "float" in self._scope.types_of(first) | self._scope.types_of(right):
            return f"({helper('float', left)}{FLOAT_OPERATORS[name]}{helper('float', self.value(right))})"
        is_in_place = isinstance(node, ast.AugAssign) and not isinstance(right, ast.Tuple)
        return helper(IN_PLACE.get(name, name) if is_in_place else name, left, self.value(right))

    def assignment(self, target: ast.expr, value: str) -> str:
        """Return the statements that give a target a value. As in Python, the value is worked out first."""
        match target:
            case ast.Name(name) if self._scope.find(name) != "this":
                self._scope.assigned.add(name)
                return f"{self._scope.find(name)}={value};"
            case ast.Attribute(owner, name) if not self._is_class(owner):
                if (text := self.value(owner)) == "this":
                    return f"this.{name}={value};"
                return f"$v={value};{text}.{name}=$v;"
            case ast.Subscript(owner, key) if not isinstance(key, ast.Slice):
                return helper("setItem", value, self.value(owner), self.value(key)) + ";"
            case ast.Tuple(parts):
                is_plain = all(isinstance(each, ast.Name | ast.Tuple) for each in parts)  # or it may change the list
                count, is_flat = len(parts), all(isinstance(each, ast.Name) for each in parts)
                kept = "$t" if is_flat else self._scope.temporary()
                text = f"{kept}={value if is_plain else helper('list', value)};"
                text += f"if(!$isArray({kept})||{kept}.length!={count}){kept}=$unpack({kept},{count});"
                return text + "".join(self.assignment(each, f"{kept}[{place}]") for place, each in enumerate(parts))
        raise self._scope.refuse(target, "assigning to this")

    def loop(self, target: ast.expr, items: str) -> str:
        """Return the start of a `for` loop, up to its body. The caller closes its brace."""
        return f"for($v of {items}){{{self.assignment(target, '$v')}"

    def enter(self, node: ast.FunctionDef | ast.Lambda, is_method: bool = False) -> tuple[Scope, list[str], str]:
        """Return a function's own scope, the names of its parameters, and those as JavaScript."""
        given = node.args
        if given.vararg or given.kwarg or given.kwonlyargs or given.posonlyargs or len(given.args) < is_method:
            raise self._scope.refuse(node, "this kind of parameter")
        names = [each.arg for each in given.args]
        scope = self._scope.inner([*names, *bound_names(node.body if isinstance(node.body, list) else [node.body])])
        scope.assigned.update(names)
        scope.deleted.update(each.name or "" for each in ast.walk(node) if isinstance(each, ast.ExceptHandler))
        if is_method:
            scope.names[names[0]] = "this"
        defaults = [None] * (len(names) - len(given.defaults)) + given.defaults
        parameters = list(map(self.parameter, (scope.names[name] for name in names), defaults))
        return scope, names, f"({','.join(parameters[is_method:])})"

    def parameter(self, name: str, default: ast.expr | None) -> str:
        """Return a parameter. JavaScript works its default out at each call, so that must always be the same."""
        if default and not self._is_constant(default):
            raise self._scope.refuse(default, "a default that is not a constant")
        return f"{name}={self.value(default)}" if default else name

    def _is_constant(self, node: ast.expr) -> bool:
        match node:
            case ast.Tuple(parts):
                return all(map(self._is_constant, parts))
            case ast.UnaryOp(ast.USub(), operand):
                return self._is_constant(operand)
            case ast.Name(name):
                return self._scope.is_global(name)
        return isinstance(node, ast.Constant)

    def _is_class(self, node: ast.expr) -> bool:
        return isinstance(node, ast.Name) and self._scope.find(node.id) in self._program.classes

    def drained(self, node: ast.expr) -> str:
        """Return a value that is read to its end at once. A list may then stand for a generator, which is slow."""
        return self._listcomp(node) if isinstance(node, ast.GeneratorExp) else self.value(node)

    def _values(self, nodes: Iterable[ast.expr]) -> str:
        return ",".join(f"...{self.drained(n.value)}" if isinstance(n, ast.Starred) else self.value(n) for n in nodes)

    # A method for each type of node that is translated.

    def _constant(self, node: ast.Constant) -> str:
        if not isinstance(node.value, int | float | str | None):
            raise self._scope.refuse(node, repr(node.value))
        return json.dumps(node.value) + "n" * (isinstance(node.value, int) and node.value > MAX_SAFE_INTEGER)

    def _name(self, node: ast.Name) -> str:
        found = self._scope.find(node.id)
        if found is None and node.id in ("abs", "len"):  # as a sort key
            return f"${node.id}"
        if found is None or found in IMPORTS:
            raise self._scope.refuse(node, node.id)
        return found if self._scope.is_sure(node.id) else self._checked(found)

    def _attribute(self, node: ast.Attribute) -> str:
        return self.attribute(node, self.value(node.value))

    def attribute(self, node: ast.Attribute, owner: str) -> str:
        """Return the node's attribute of an owner that is translated already."""
        is_method = node.attr in self._program.methods
        if node.attr not in self._program.attributes and (not is_method or self._is_class(node.value)):
            raise self._scope.refuse(node, f".{node.attr}")
        if is_method:
            return helper("member", f"$t={self._with_methods(owner, node.attr)}", f"$t.{node.attr}", f'"{node.attr}"')
        return self._checked(f"{owner}.{node.attr}")

    def _checked(self, value: str) -> str:
        """Return a variable or an attribute, so that reading it fails if it has no value."""
        return f"(($t={value})??$bound($t))"

    def _with_methods(self, owner: str, name: str) -> str:
        if name not in NATIVE_METHODS:
            return owner
        is_ours = name in self._program.methods or name in self._program.attributes
        return helper("methods", owner, f'"{name}"') if is_ours else helper("methods", owner)

    def _subscript(self, node: ast.Subscript) -> str:
        key = node.slice
        if self._is_class(node.value):
            raise self._scope.refuse(node, "a class with type arguments")
        if isinstance(key, ast.Slice):
            return helper("slice", *map(self.value, (node.value, key.lower, key.upper, key.step)))
        if _whole_number(key) is None:
            return helper("item", self.value(node.value), self.value(key))
        # An index in place is far quicker than one in a helper, which sees arrays of every shape.
        return f"(($isArray($t={self.value(node.value)})?$t[{self.value(key)}]:null)??$item($t,{self.value(key)}))"

    def _tuple(self, node: ast.Tuple | ast.List | ast.Set) -> str:
        return f"[{self._values(node.elts)}]"

    _list = _tuple

    def _set(self, node: ast.Set) -> str:
        return helper("set", self._tuple(node))

    def _dict(self, node: ast.Dict) -> str:
        if None in node.keys:
            raise self._scope.refuse(node, "**")
        pairs = (f"[{self.value(key)},{self.value(value)}]" for key, value in zip(node.keys, node.values, strict=True))
        return helper("dict", f"[{','.join(pairs)}]")

    def _binop(self, node: ast.BinOp) -> str:
        return self.operation(node, self.value(node.left), node.right)

    def _unaryop(self, node: ast.UnaryOp) -> str:
        if isinstance(node.op, ast.Not):
            return f"!{self.test(node.operand)}"
        if not isinstance(node.op, ast.USub):
            raise self._scope.refuse(node, type(node.op).__name__)
        operand = self.value(node.operand)
        return f"(-{operand})" if _whole_number(node.operand) else helper("sub", "0", operand)

    def _boolop(self, node: ast.BoolOp) -> str:
        if _is_boolean(node):
            return self.test(node)
        result = self.value(node.values[-1])
        for operand in reversed(node.values[:-1]):
            first, again = self._once(operand)
            branches = (result, again) if isinstance(node.op, ast.And) else (again, result)
            result = f"({helper('truth', first)}?{':'.join(branches)})"
        return result

    def _once(self, node: ast.expr) -> tuple[str, str]:
        """Return the code that works a value out, and the code that reads it again afterwards."""
        value = self.value(node)
        if isinstance(node, ast.Name | ast.Constant):
            return value, value
        kept = self._scope.temporary()
        return f"({kept}={value})", kept

    def _compare(self, node: ast.Compare) -> str:
        operands, parts, left = [node.left, *node.comparators], [], self.value(node.left)
        for place, operator in enumerate(node.ops, 1):
            right, again = self._once(operands[place]) if place < len(node.ops) else (self.value(operands[place]), "")
            parts.append(self._comparison(type(operator).__name__, left, right))
            left = again
        return parts[0] if len(parts) == 1 else f"({'&&'.join(parts)})"

    def _comparison(self, operator: str, left: str, right: str) -> str:
        if operator in ("In", "NotIn"):
            return "!" * (operator == "NotIn") + helper("isIn", left, right)
        if operator in ("Is", "IsNot"):  # the page may give undefined for None, and that == null
            return f"({left}{'=' if operator == 'Is' else '!'}{'=' if right == 'null' else '=='}{right})"
        name, plain = COMPARISONS[operator]
        if right.isdigit():  # the commonest case needs no call for a number
            return f'(typeof($t={left})=="number"?$t{plain}{right}:{helper(name, "$t", right)})'
        return helper(name, left, right)

    def _ifexp(self, node: ast.IfExp) -> str:
        return f"({self.test(node.test)}?{self.value(node.body)}:{self.value(node.orelse)})"

    def _namedexpr(self, node: ast.NamedExpr) -> str:
        if self._scope.is_global(node.target.id) or self._scope.find(node.target.id) == "this":
            raise self._scope.refuse(node, "assigning to this")
        return f"({self._scope.find(node.target.id)}={self.value(node.value)})"

    def _lambda(self, node: ast.Lambda) -> str:
        scope, names, parameters = self.enter(node)
        result = Expressions(scope).value(node.body)
        return f"({parameters}=>{{{scope.declarations(names)}return {result}}})"

    def _loops(self, node: _Comprehension, each: str, wrapper: str = _COLLECTOR) -> str:
        """Return a comprehension as a function that is called at once. Its first sequence belongs to the outer scope.

        `each` is what is done with every {value}, or its {test}.
        """
        scope = self._scope.inner(bound_names(loop.target for loop in node.generators))
        inner, body = Expressions(scope), ""
        for loop in node.generators:
            body += inner.loop(loop.target, "$s" if loop is node.generators[0] else inner.value(loop.iter))
            body += "".join(f"if({inner.test(condition)})" for condition in loop.ifs)
        parts = [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
        body += each.format(test=inner.test(parts[0])) if "{test}" in each else each.format(value=inner._values(parts))
        body += "}" * len(node.generators)
        return wrapper.format(scope.declarations() + body, self.value(node.generators[0].iter))

    def _listcomp(self, node: _Comprehension) -> str:
        return self._loops(node, "$r.push({value})")

    def _setcomp(self, node: ast.SetComp) -> str:
        return helper("set", self._listcomp(node))

    def _dictcomp(self, node: ast.DictComp) -> str:
        return self._loops(node, "$r.set({value})", _COLLECTOR.replace("[]", "$dict()"))

    def _generatorexp(self, node: ast.GeneratorExp) -> str:
        return self._loops(node, "yield {value}", "$iter((function*($s){{{}}}).call(this,$iter({})))")

    def _call(self, node: ast.Call) -> str:
        callee, name = node.func, ast.unparse(node.func)
        found = self._scope.find(name.partition(".")[0])
        if builtin := IMPORTS.get(found) if found else BUILTINS.get(name):
            return self._library_call(node, builtin)
        if isinstance(callee, ast.Attribute):
            return self._method_call(node, callee)
        if name == "isinstance" and not found and self._is_class(node.args[1]):
            return f"({self.value(node.args[0])} instanceof {self.value(node.args[1])})"
        if isinstance(callee, ast.Name) and found in self._program.parameters:
            return self._call_by_name(node, found)
        if self._is_class(callee):
            return f"new {found}({self._positional(node)})"
        return f"{helper('callable', self.value(callee))}({self._positional(node)})"

    def _positional(self, node: ast.Call) -> str:
        if node.keywords:
            raise self._scope.refuse(node, f"{node.keywords[0].arg or '**'}=")
        return self._values(node.args)

    def _call_by_name(self, node: ast.Call, callee: str) -> str:
        """Return a call of a global function or a named tuple, which may have keywords."""
        start, parameters = "new " * (callee in self._program.classes) + callee, self._program.parameters[callee]
        if any(isinstance(each, ast.Starred) for each in node.args):
            return f"{start}({self._positional(node)})"
        rest, named = list(parameters)[len(node.args) :], [each.arg for each in node.keywords]
        if len(node.args) > len(parameters) or not all(parameters[name] or name in named for name in rest):
            raise self._scope.refuse(node, "a call with too many or too few arguments")
        return self._with_keywords(node, start, list(map(self.value, node.args)), rest)

    def _with_keywords(self, node: ast.Call, callee: str, given: list[str], keywords: Sequence[str]) -> str:
        """Return a call that passes its keywords by position, yet works them out in the order that they are written."""
        if not node.keywords:
            return f"{callee}({','.join(given)})"
        if unknown := [each.arg for each in node.keywords if each.arg not in keywords]:
            raise self._scope.refuse(node, f"{unknown[0] or '**'}=")
        values = [*given, *(self.value(each.value) for each in node.keywords)]
        kept = [self._scope.temporary() for _ in values]
        named = dict(zip((each.arg for each in node.keywords), kept[len(given) :], strict=True))
        if callee in ("$min", "$max", "$sorted") and "key" in named:
            named["key"] = helper("callable", named["key"])
        arguments = [*kept[: len(given)], *(named.get(keyword, "void 0") for keyword in keywords)]
        steps = (f"{name}={value}," for name, value in zip(kept, values, strict=True))
        return f"({''.join(steps)}{callee}({','.join(arguments)}))"

    def _method_call(self, node: ast.Call, callee: ast.Attribute) -> str:
        name = callee.attr
        if name == "_replace" and not node.args and all(each.arg for each in node.keywords):
            changes = ",".join(f"{each.arg}:{self.value(each.value)}" for each in node.keywords)
            return helper("replace", self.value(callee.value), f"{{{changes}}}")
        if ast.unparse(callee.value) == "super()" and "this" in self._scope.names.values():
            return f"super.{name}({self._positional(node)})"
        if name in self._program.attributes:  # it may hold a class
            owner = self._with_methods(self.value(callee.value), name)
            return helper("invoke", f"$t={owner}", f"$t.{name}", f"[{self._positional(node)}]")
        is_known = name in self._program.methods or name in KNOWN_METHODS
        if not is_known or self._is_class(callee.value) or (name == "index" and len(node.args) > 1):
            raise self._scope.refuse(node, f"this call of .{name}()")
        return f"{self._with_methods(self.value(callee.value), name)}.{name}({self._positional(node)})"

    def _library_call(self, node: ast.Call, builtin: Builtin) -> str:
        given, name = node.args, builtin.helper
        if name == "zip" or (name in ("min", "max") and len(given) > 1):
            given = [ast.List(given)]
        if any(isinstance(each, ast.Starred) for each in given) or len(given) not in builtin.counts:
            raise self._scope.refuse(node, f"this form of {ast.unparse(node.func)}()")
        if name == "round" and len(given) == 2 and _whole_number(given[1]) not in range(_MOST_DIGITS + 1):
            raise self._scope.refuse(node, f"round() to digits that are not written out, from 0 to {_MOST_DIGITS},")
        if node.keywords:
            return self._with_keywords(node, f"${name}", list(map(self.value, given)), builtin.keywords)
        return self._shortcut(name, given, builtin.drains) or helper(name, self._values(given))

    def _shortcut(self, name: str, given: list[ast.expr], drains: bool) -> str | None:
        """Return a form of a library call that needs no array or no generator, which are slow, if there is one."""
        match name, given:
            case "min" | "max", [ast.List([a, b])] if ast.Starred not in (type(a), type(b)):
                return helper("lesser" if name == "min" else "greater", self._values([a, b]))
            case "any", [ast.GeneratorExp() as items]:
                return self._loops(items, "if({test})return true", "($s=>{{{};return false}})({})")
            case "all", [ast.GeneratorExp() as items]:
                return self._loops(items, "if(!{test})return false", "($s=>{{{};return true}})({})")
            case _, [items] if drains:
                return helper(name, self.drained(items))
        return None
