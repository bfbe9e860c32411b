"""Numbers as they are typed into fields: with a unit, a decimal comma, arithmetic, or as a change such as *1.5."""

import ast
import math
import operator
import re
from collections.abc import Callable

from ropewright import LevelError
from ropewright._api.fields import Number, Whole, read_number, show

_NUMBER = re.compile(r"[0-9.,]+(?:[eE][+-]?[0-9]+)?")
_SIGNS_ALONE = re.compile(r"[-+*/()\s]*")
_CHANGE = re.compile(r"\s*([-+*/]=|[+*/])")  # A lone minus begins a negative number.
_PLAIN_SIGNS = str.maketrans("\N{MINUS SIGN}\N{MULTIPLICATION SIGN}\N{DIVISION SIGN}", "-*/")
_LONGEST = 200  # characters, which also bounds the nesting
_OPERATIONS: dict[type[ast.AST], Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}


def _value_of(node: ast.expr, old: float) -> float:
    match node:
        case ast.Constant(float(value)):
            return value
        case ast.Name():
            return old
        case ast.UnaryOp(sign, operand):
            return _OPERATIONS[type(sign)](_value_of(operand, old))
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATIONS:
            if not math.isfinite(value := _OPERATIONS[type(sign)](_value_of(left, old), _value_of(right, old))):
                raise OverflowError
            return value
    raise SyntaxError


def _calculation(text: str, pattern: str, typed: str, example: str) -> Callable[[float], float]:
    """Return the function that works out the text. `pattern` puts it in an expression, which may name `old`."""
    if len(text) > _LONGEST:
        raise LevelError(f"a calculation may have {_LONGEST} characters at most")
    fault = f"must be a number or {example}, not {show(typed)}"
    if not _SIGNS_ALONE.fullmatch(_NUMBER.sub("", text)):
        raise LevelError(fault)
    source = " ".join(_NUMBER.sub(lambda number: f" {read_number(number[0])!r} ", text).split())
    try:
        ast.parse(source, mode="eval")  # The pattern's brackets must not pair with stray ones.
        tree = ast.parse(pattern.format(source), mode="eval").body
    except SyntaxError:
        raise LevelError(fault) from None

    def calculate(old: float) -> float:
        try:
            return float(f"{_value_of(tree, old):.14g}")  # so that 0.1+0.2 is 0.3
        except SyntaxError:
            raise LevelError(fault) from None
        except ZeroDivisionError:
            raise LevelError(f"cannot divide by zero in {show(typed)}") from None
        except OverflowError:
            raise LevelError(f"must be a number of ordinary size, not {show(typed)}") from None

    return calculate


def _bare(text: str, spec: Number) -> str:
    return (text.replace(spec.unit, " ") if spec.unit else text).translate(_PLAIN_SIGNS)


def read_typed(text: str, spec: Number) -> float | None:
    """Return the number that a text stands for. An empty one means null, where that is allowed."""
    text = text.strip().removesuffix(spec.unit).strip()
    if spec.none_means and text.lower() in ("", spec.none_means):
        return None
    bare = _bare(text, spec)
    signs = _NUMBER.sub("", bare.lstrip("+-"))
    if not (signs and _SIGNS_ALONE.fullmatch(signs)):
        return spec.clean(text)
    return spec.clean(_calculation(bare, "{}", text, "a calculation such as (640-20)/2")(0))


class Relative:
    """A typed change, such as *1.5, as a function from a field's value to its new one. Null stays null."""

    def __init__(self, calculate: Callable[[float], float], spec: Number) -> None:
        self._calculate, self._spec = calculate, spec

    def __call__(self, old: float | None) -> float | None:
        if old is None:
            return None
        new = self._calculate(old)
        return self._spec.clean(math.floor(new + 0.5) if isinstance(self._spec, Whole) else new)


def is_relative(text: str) -> bool:
    return _CHANGE.match(text.translate(_PLAIN_SIGNS)) is not None


def read_relative(text: str, spec: Number) -> Relative | None:
    """Return the change that a text stands for, or None if it does not begin with one of + * / += -= *= /=."""
    if not (found := _CHANGE.match(bare := _bare(text, spec))):
        return None
    sign, rest = found[1], bare[found.end() :]
    pattern = "old" + sign[0] + ("({})" if sign.endswith("=") else "{}")
    return Relative(_calculation(rest, pattern, text.strip(), "a change such as *1.5, +10 or -=10"), spec)
