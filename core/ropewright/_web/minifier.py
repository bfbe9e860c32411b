"""Takes the spaces out of one of our own scripts, and gives its variables short names.

Each name has one replacement in the whole script, so scopes need not be understood. What must be told apart is a
variable from a property, which the nearest bracket and the tokens on each side settle. The script must have all its
semicolons, and no `switch`.
"""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from itertools import count, product
from string import ascii_letters
from typing import Literal, NamedTuple

# fmt: off
_KEYWORDS = frozenset({
    "arguments", "async", "await", "break", "case", "catch", "class", "const", "continue", "debugger", "default",
    "delete", "do", "else", "extends", "false", "finally", "for", "function", "if", "in", "instanceof", "let", "new",
    "null", "of", "return", "super", "this", "throw", "true", "try", "typeof", "var", "void", "while", "yield",
})
# Names that a browser declares, which are therefore kept. A test finds any that our scripts have and this lacks.
GLOBALS = frozenset({
    "AbortController", "Array", "AudioContext", "BigInt", "Blob", "Boolean", "DOMMatrix", "Date", "Element", "Error",
    "GainNode", "HTMLButtonElement", "HTMLCanvasElement", "HTMLElement", "History", "Image", "Infinity",
    "IntersectionObserver", "JSON", "Keyboard", "Map", "Math", "Number", "Object", "OffscreenCanvas",
    "OscillatorNode", "Path2D", "Promise", "Range", "RangeError", "ResizeObserver", "Set", "String", "Symbol",
    "TypeError", "URL", "WeakMap",
    "addEventListener", "clearTimeout", "confirm", "console", "devicePixelRatio", "document", "escape", "event",
    "length", "localStorage", "matchMedia", "name", "navigator", "open", "origin", "parent", "performance",
    "requestAnimationFrame", "screen", "setTimeout", "status", "stop", "top", "undefined", "window",
})
# fmt: on
_TOKEN = re.compile(
    r"""\s+|//.*|/\*[\s\S]*?\*/
    |(?P<token>"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\d[\w.]*|\#?[\w$]+|\.\.\.|=>|\+\+|--|\S)""",
    re.VERBOSE,
)
_TEMPLATE_TEXT = re.compile(r"[`}](?:[^`\\$]|\\[\s\S]|\$(?!\{))*(?:`|\$\{)")  # up to its end or its next expression
_PATTERN = re.compile(r"/(?:[^/\\\[]|\\.|\[(?:[^\]\\]|\\.)*\])+/\w*")  # a regular expression
_END_OF_OPERAND = re.compile(r"[\w$)\]]$")  # after which a slash divides
_NAME = re.compile(r"#?[A-Za-z_$][\w$]*")
_WOULD_MERGE = re.compile(r"[\w$][\w$#]|\+\+|--")
_BEFORE_BLOCK = frozenset({"", ")", "=>", ";", "{", "}", "else", "try", "catch", "finally", "do"})
_MODIFIERS = frozenset({"get", "set", "static", "async", "*"})
_SEPARATORS = {"object": ("{", ","), "class": ("{", ";", "}")}  # after which a key or a member begins


class Token(NamedTuple):
    text: str
    role: Literal["variable", "property", "shorthand", "other"]  # a shorthand, as in `{ x }`, is both of the first two


def _split(script: str) -> Iterator[str]:
    place, last, is_in_template = 0, "", [False]  # that is for each open brace
    while found := _TOKEN.match(script, place):
        text = found["token"]
        if text == "{":
            is_in_template.append(False)
        elif text == "`" or (text == "}" and is_in_template.pop()):
            found = _TEMPLATE_TEXT.match(script, place)
            assert found is not None
            text = found[0]
            is_in_template += [True] * text.endswith("${")
        elif text == "/" and (last in _KEYWORDS or not _END_OF_OPERAND.search(last)):
            found = _PATTERN.match(script, place)
            assert found is not None
            text = found[0]
        place = found.end()
        if text:
            yield (last := text)


def tokens_of(script: str) -> Iterator[Token]:
    texts, brackets = list(_split(script)), ["block"]
    is_at_key = is_in_heading = False  # the heading is that of a class
    for before, text, after in zip(["", *texts], texts, [*texts[1:], ""], strict=False):
        if (text, after) == ("switch", "("):
            raise ValueError("the minifier cannot read a switch statement; write it with if")
        is_modifier = is_at_key and text in _MODIFIERS and after not in "(:,=;}"
        if is_modifier or not _NAME.fullmatch(text):
            yield Token(text, "other")
        elif is_at_key and brackets[-1] == "object" and after not in ":(":
            yield Token(text, "shorthand")
        elif is_at_key or before == "." or text[0] == "#":
            yield Token(text, "property")
        else:
            is_in_heading = is_in_heading or text == "class"
            yield Token(text, "other" if text in _KEYWORDS else "variable")
        if text[0] in ")]}":
            brackets.pop()
        if text == "{":
            brackets.append("class" if is_in_heading else "block" if before in _BEFORE_BLOCK else "object")
            is_in_heading = False
        elif text[-1] in "([{":
            brackets.append("expression")
        is_at_key = is_modifier or text in _SEPARATORS.get(brackets[-1], ())


def properties_of(tokens: Iterable[Token]) -> set[str]:
    return {text for text, role in tokens if role in ("property", "shorthand")}


def _short_names(uses: Iterable[str], taken: Container[str], prefix: str = "") -> dict[str, str]:
    """The commonest get the shortest."""
    words = (prefix + "".join(letters) for size in count(1) for letters in product(ascii_letters, repeat=size))
    free = (word for word in words if word not in taken)
    return {name: next(free) for name, _ in Counter(uses).most_common()}


def minified(script: str, kept: Iterable[str] = (), members: Container[str] = ()) -> str:
    """`kept` are variables from outside it. `members` are properties that nothing outside it reads or writes."""
    tokens, outer = list(tokens_of(script)), GLOBALS.union(kept)
    named = [text for text, role in tokens if role in ("property", "shorthand")]
    used = (text for text, role in tokens if role in ("variable", "shorthand") and text not in outer)
    variables = _short_names(used, outer | _KEYWORDS)
    properties = _short_names((name for name in named if name in members), {*named, "at"})  # arrays have an `at`
    properties |= _short_names((name for name in named if name[0] == "#"), (), "#")
    parts = [" "]
    for text, role in tokens:
        key, variable = properties.get(text, text), variables.get(text, text)
        part = {"variable": variable, "property": key, "shorthand": f"{key}:{variable}", "other": text}[role]
        if parts[-1] + part in (";}", ",}", ",)", ",]"):
            parts.pop()
        parts.append(" " + part if _WOULD_MERGE.fullmatch(parts[-1][-1] + part[0]) else part)
    return "".join(parts[1:])
