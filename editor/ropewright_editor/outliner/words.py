"""The outliner's name for an object, and the words that its search finds."""

from itertools import repeat
from operator import contains
from posixpath import basename

import numpy as np

from ropewright import Entity, Image, Instance, LevelObject, Solid, Text
from ropewright._api.fields import kind_named
from ropewright._api.files import LEVEL_ENDING
from ropewright._api.levels import Assets
from ropewright._api.objects import cargo_of, wrap_words
from ropewright._api.signals import signal_of, terms_of
from ropewright_editor.document.index import KIND_CODES, MUST_TOUCH, WIRED, Stack

_WITH_CONTENT = [KIND_CODES[kind.type] for kind in (Text, Image, Instance, Entity)]
_LONGEST = 200  # characters of a text; no row has room for more


def _content(thing: LevelObject, assets: Assets) -> str:
    match thing:
        case Text():
            return f"“{' '.join(thing.text.split())}”"
        case Image():
            return basename(thing.image)
        case Instance():
            return basename(thing.prefab).removesuffix(LEVEL_ENDING)
        case Entity():
            return kind.name if (kind := kind_named(assets.kinds, thing.kind)) else thing.kind
    return ""


def _part_in_puzzle(thing: LevelObject) -> str:
    order, signal = getattr(thing, "order", None), signal_of(thing)
    terms = ", ".join(dict.fromkeys(str(term) for term in terms_of(thing)))
    words = (
        "" if order is None else f"#{order}",
        "avoid" if getattr(thing, "must_avoid", False) else "",
        f"({wrap_words(thing.wrap)})" if isinstance(thing, Solid) and thing.wrap else "",
        cargo_of(thing)[:_LONGEST],
        signal and f"→ {signal}",
        terms and f"← {terms}",
    )
    return " ".join(filter(None, words))


def caption_of(thing: LevelObject, assets: Assets) -> str:
    name = thing.name or _content(thing, assets)[:_LONGEST]
    return "  ".join(filter(None, (name, f"({thing.id})" if name else thing.id, _part_in_puzzle(thing))))


def matching(stack: Stack, words: list[str], assets: Assets) -> Stack:
    things = stack.things
    texts = [f"{thing.id} {thing.name} {thing.type} {thing.layer} {thing.group}".casefold() for thing in things]
    for place in np.flatnonzero(stack.traits & (WIRED | MUST_TOUCH)).tolist():
        texts[place] += " " + _part_in_puzzle(things[place]).casefold()
    for place in np.flatnonzero(np.isin(stack.index.kinds[stack.slots], _WITH_CONTENT)).tolist():
        synonym = " prefab" * isinstance(things[place], Instance)
        texts[place] += f" {_content(things[place], assets).casefold()}{synonym}"
    found = np.ones(len(texts), bool)
    for word in words:
        found &= np.fromiter(map(contains, texts, repeat(word)), bool, len(texts))
    return stack.where(found)
