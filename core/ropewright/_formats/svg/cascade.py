"""The cascade, which gives each element its style from its attributes, the style sheets and its parent."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2

from ropewright._formats.svg.limits import Budget
from ropewright._formats.svg.properties import FONT_SIZES, PROPERTIES, WIDE_KEYWORDS, is_readable, longhands
from ropewright._formats.svg.tree import Tree, tag_of
from ropewright._formats.svg.values import length, without_ems, words
from ropewright._model.progress import report

Style = dict[str, str]
Note = Callable[[str], None]
_Declaration = tuple[str, str, bool]  # name, value, and whether it is important
_INITIAL = {name: each.initial for name, each in PROPERTIES.items()}
_NOT_INHERITED = {name: each.initial for name, each in PROPERTIES.items() if not each.is_inherited}
_ATTRIBUTES = {name for name, each in PROPERTIES.items() if each.is_attribute}
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*+))?\)")
_LONGEST_VALUE = 10_000  # characters, once variables are filled in
_MOST_STEPS, _MORE_STEPS = 1_000_000, 50  # in all, and more for each element
_HARMLESS_RULES = ("font-face", "charset", "keyframes", "page")


def _tidy(name: str, value: str) -> str:
    """Strip a value, and put it in lower case, unless it is a link, a variable or path data."""
    value = value.strip()
    return value if name == "d" or name.startswith("--") or re.search(r"(?i)url\(|var\(", value) else value.lower()


def _wrapped(tree: Tree) -> Iterator[Any]:
    steps = Budget(_MOST_STEPS + _MORE_STEPS * len(tree.parents), "steps in matching its style rules")

    class CountingElement(cssselect2.ElementWrapper):  # type: ignore[misc]
        """An element that counts the steps of matching, since a selector may try billions of ancestors and siblings."""

        def _along(self, way: str) -> Iterator[Any]:
            each = self
            while (each := getattr(each, way)) is not None:
                steps.spend()
                yield each

        ancestors = property(lambda self: self._along("parent"))
        previous_siblings = property(lambda self: self._along("previous"))

    yield from CountingElement.from_xml_root(tree.root).iter_subtree()


class Cascade:
    def __init__(self, tree: Tree, note: Note) -> None:
        self._tree, self._note = tree, note
        self._matcher, self._namespaces = cssselect2.Matcher(), dict[str | None, str]()
        self._inline: dict[str, list[_Declaration]] = {}
        self._in_place: dict[Element, Style] = {}
        for sheet in tree.root.iter():
            is_css = tag_of(sheet) == "style" and sheet.get("type", "").strip().lower() in ("", "text/css")
            if is_css and self._is_for_screens(sheet.get("media", "")):
                self._add_rules(tinycss2.parse_stylesheet("".join(sheet.itertext()), True, True))
        self.declared = {each.etree_element: self._winners(each) for each in _wrapped(tree)}

    def _is_for_screens(self, media: str) -> bool:
        if "(" in media:
            self._note("ignored: style rules that depend on the viewer")
            return False
        queries = [words(query) for query in media.lower().split(",")]
        return any(not query or (query[-1] in ("all", "screen")) != (query[0] == "not") for query in queries)

    def _add_rules(self, rules: Iterable[Any]) -> None:
        for rule in rules:
            keyword = rule.lower_at_keyword if rule.type == "at-rule" else ""
            if rule.type == "qualified-rule":
                self._add_rule(rule)
            elif keyword == "media":
                if self._is_for_screens(tinycss2.serialize(rule.prelude)):
                    self._add_rules(tinycss2.parse_rule_list(rule.content or [], True, True))
            elif keyword == "namespace":
                *prefix, address = (part.value for part in rule.prelude if part.type in ("ident", "string", "url"))
                self._namespaces[prefix[0] if prefix else None] = address
            elif keyword == "import":
                self._note("ignored: a style sheet in another file")
            elif keyword not in _HARMLESS_RULES:
                self._note(f"ignored: a style rule {f'under @{keyword}' if keyword else 'that cannot be read'}")

    def _add_rule(self, rule: Any) -> None:
        try:
            selectors = cssselect2.compile_selector_list(rule.prelude, self._namespaces)
        except (cssselect2.SelectorError, SyntaxError):  # the latter for one of hundreds of parts
            self._note("ignored: a style rule that cannot be read")
            return
        declarations = self._declarations(rule.content)
        for selector in selectors if declarations else ():
            if not selector.pseudo_element:
                self._matcher.add_selector(selector, declarations)

    def _declarations(self, block: Any) -> list[_Declaration]:
        found: list[_Declaration] = []
        for each in tinycss2.parse_blocks_contents(block, True, True):
            if each.type != "declaration":
                self._note("ignored: a style rule that cannot be read")
                continue
            name = each.name if each.name.startswith("--") else each.lower_name
            text = tinycss2.serialize(part for part in each.value if part.type != "comment").replace("/**/", "")
            found += [(*pair, each.important) for pair in longhands(name, _tidy(name, text)) if self._accepts(*pair)]
        return found

    def _accepts(self, name: str, value: str) -> bool:
        if value and "var(" not in value and not is_readable(name, value):
            self._note(f"ignored: a value of {name} that cannot be read")
            return False
        return bool(value)

    def _winners(self, wrapper: Any) -> Style:
        element, inline = wrapper.etree_element, wrapper.etree_element.get("style", "")
        report()
        if inline not in self._inline:
            self._inline[inline] = self._declarations(inline)
        attributes = ((name, _tidy(name, value)) for name, value in element.items() if name in _ATTRIBUTES)
        ranked = [each for *_, rule in self._matcher.match(wrapper) for each in rule] + self._inline[inline]
        ranked.sort(key=lambda declaration: declaration[2])
        return dict(pair for pair in attributes if self._accepts(*pair)) | {name: value for name, value, _ in ranked}

    def _filled_in(self, name: str, value: str, variables: Style) -> str:
        """Fill in the variables. A value whose variables lead nowhere is as good as not stated."""
        for _ in range(10):
            if "var(" in value and len(value) < _LONGEST_VALUE:
                value = _VARIABLE.sub(lambda found: variables.get(found[1], found[2] or "?")[:_LONGEST_VALUE], value)
        value = _tidy(name, value) if "var(" not in value and len(value) < _LONGEST_VALUE else "?"
        return value if self._accepts(name, value) else "unset"

    def style(self, element: Element, parent: Style) -> Style:
        """Return an element's style, given its parent's. A copy's parent is its <use>."""
        declared = self.declared[element]
        style = parent | _NOT_INHERITED | declared
        for name, value in declared.items():
            if name not in PROPERTIES:
                continue
            if "var(" in value:
                style[name] = value = self._filled_in(name, value, style)
            if value in WIDE_KEYWORDS or (name, value) == ("color", "currentcolor"):
                inherits = value == "inherit" or (value != "initial" and PROPERTIES[name].is_inherited)
                style[name] = (parent if inherits else _INITIAL)[name]
        if "font-size" in declared:
            outer = float(parent["font-size"])
            style["font-size"] = repr(length(FONT_SIZES.get(style["font-size"], style["font-size"]), outer, outer))
        for name in declared.keys() & {"stroke-width", "stroke-dasharray", "stroke-dashoffset"}:
            style[name] = without_ems(style[name], float(style["font-size"]))
        return style

    def in_place(self, element: Element) -> Style:
        """Return the element's style where it stands in the file, which counts for a clip, a mask or a gradient."""
        if element not in self._in_place:
            parent = self._tree.parents.get(element)
            self._in_place[element] = self.style(element, _INITIAL if parent is None else self.in_place(parent))
        return self._in_place[element]
