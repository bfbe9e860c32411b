"""Numbers as they are typed into fields: with a unit, a decimal comma, or arithmetic."""

import ast
import math
import operator
import re
from collections.abc import Callable

from ropewright import LevelError
from ropewright._api.fields import Number, read_number, show

_NUMBER = re.compile(r"[0-9.,]+(?:[eE][+-]?[0-9]+)?")
_LONGEST = 200  # characters, which also bounds the nesting
_OPERATIONS: dict[type[ast.AST], Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}


def _value_of(node: ast.expr) -> float:
    match node:
        case ast.Constant(float(value)):
            return value
        case ast.UnaryOp(sign, operand):
            return _OPERATIONS[type(sign)](_value_of(operand))
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATIONS:
            if not math.isfinite(value := _OPERATIONS[type(sign)](_value_of(left), _value_of(right))):
                raise OverflowError
            return value
    raise SyntaxError


def _calculate(text: str) -> float:
    if len(text) > _LONGEST:
        raise LevelError(f"a calculation may have {_LONGEST} characters at most")
    source = _NUMBER.sub(lambda number: f" {read_number(number[0])!r} ", text)
    try:
        value = _value_of(ast.parse(" ".join(source.split()), mode="eval").body)
    except SyntaxError:
        raise LevelError(f"must be a number or a calculation such as (640-20)/2, not {show(text)}") from None
    except ZeroDivisionError:
        raise LevelError(f"cannot divide by zero in {show(text)}") from None
    except OverflowError:
        raise LevelError(f"must be a number of ordinary size, not {show(text)}") from None
    return float(f"{value:.14g}")  # so that 0.1+0.2 is 0.3


def read_typed(text: str, spec: Number) -> float | None:
    """Return the number that a text stands for. An empty one means null, where that is allowed."""
    text = text.strip().removesuffix(spec.unit).strip()
    if spec.none_means and text.lower() in ("", spec.none_means):
        return None
    bare = (text.replace(spec.unit, " ") if spec.unit else text).replace("\N{MINUS SIGN}", "-")
    is_calculation = re.fullmatch(r"[-+*/()\s]+", _NUMBER.sub("", bare.lstrip("+-")))
    return spec.clean(_calculate(bare) if is_calculation else text)
