"""Running any Python source as JavaScript, and comparing the results of the two languages."""

from functools import lru_cache

from ropewright._web.linker import link
from ropewright._web.rules import RUNTIME, helper_imports
from ropewright._web.translator.modules import translate
from support.javascript import run_script

# What a well-typed program may raise. Its translation must then throw too.
PYTHON_ERRORS = (ArithmeticError, AssertionError, LookupError, NameError, RuntimeError, StopIteration, ValueError)
# `show` is JavaScript's `shown`. A BigInt that should be a Number, NaN and undefined must all show.
SHOW = """
const show = (x) => Array.isArray(x) ? Array.from(x, show) : typeof x === "bigint" ? { int: String(x) }
  : x === undefined || Number.isNaN(x) ? { wrong: true } : Math.abs(typeof x === "number" && x) >= 2 ** 53
  ? { float: String(BigInt(x)) } : x;
"""


def shown(value):
    """Return the value in a form that JSON keeps exactly."""
    if isinstance(value, list | tuple):
        return [shown(each) for each in value]
    if type(value) in (int, float) and abs(value) >= 2**53:
        return {type(value).__name__: str(int(value))}
    return value


def is_same(a, b):
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(is_same, a, b))
    return a == b and isinstance(a, bool) == isinstance(b, bool)


@lru_cache(maxsize=2)
def _script(source):
    module = translate({"source": source})["source"]
    return link(RUNTIME / "source.js", f"{helper_imports(module.code)}{module.code}\nDRIVER;")


def run_translated(source, driver, engine="node", fault=None, **values):
    """Return what the driver emits, which is JavaScript that sees the globals of the source.

    `fault` is a text in the helpers and the text to plant in its place, in which `$&` stands for the first.
    """
    script = _script(source)
    if fault:
        assert script.count(fault[0]) == 1
        script = script.replace(fault[0], fault[1].replace("$&", fault[0]))
    return run_script(script.replace("DRIVER;", f"{{{driver}}}"), engine, **values)
