"""Joins the page's files, the rules and a game's levels into one HTML file."""

import json
import re
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from html import escape
from pathlib import Path

from ropewright._drawing.look import Look
from ropewright._model.assets import ImageFile
from ropewright._model.level import assets_of
from ropewright._web.linker import link
from ropewright._web.page_data import PageLevel, page_data
from ropewright._web.page_records import Images
from ropewright._web.page_theme import menu_colours

__all__ = ["PageLevel", "build_page"]

_PAGE = Path(__file__).with_name("page")


def _unindented(name: str, comment: str) -> str:
    text = re.sub(comment, "", (_PAGE / name).read_text(encoding="utf-8"), flags=re.DOTALL)
    return "\n".join(filter(None, map(str.strip, text.splitlines())))


def _style(look: Look) -> str:
    variables = "".join(f";--{name}:{colour}" for name, colour in menu_colours(look).items())
    text = f":root{{color-scheme:{'dark' if look.is_dark else 'light'}{variables}}}"
    text += _unindented("style.css", r"/\*.*?\*/").replace("\n", " ")
    return re.sub(r" ?([{};,]) ?|(:) ", r"\1\2", text).replace(";}", "}")


def _policy(script: str, style: str) -> str:
    """It allows that script, that style and inline images, and no request."""
    script_hash, style_hash = (b64encode(sha256(text.encode()).digest()).decode() for text in (script, style))
    allowed = f"script-src 'sha256-{script_hash}'; style-src 'sha256-{style_hash}'; img-src data:"
    return f"default-src 'none'; {allowed}; base-uri 'none'; form-action 'none'"


def build_page(
    title: str,
    author: str,
    levels: Sequence[PageLevel],
    sources: str,
    carried: Sequence[ImageFile] = (),
    game_id: str = "",
) -> bytes:
    """There must be a level, and none may have errors.

    `sources` is base64 text, kept for importing the page again, and `carried` are the images that it names.
    """
    if not levels:
        raise ValueError("a page needs a level")
    images, look = Images(carried), Look(assets_of(levels[0].level).style)
    data = page_data(title, author, levels, images, look)
    data["id"] = game_id
    script, style = link(_PAGE / "main.js"), _style(look)
    # Without a "<", no text can end its element or open a comment.
    data_text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    parts = {
        "$policy": _policy(script, style),
        "$title": escape(data["title"]),
        '"$data"': data_text,
        "$sources": sources,
        "$images": images.text(),
        "$void": data["palette"]["void"],
        '<link rel="stylesheet" href="style.css">': f"<style>{style}</style>",
        '<script type="module" src="main.js"></script>': f"<script>{script}</script>",
    }
    # All in one pass, so that a mark within a user's text stays as it is.
    page = re.sub("|".join(map(re.escape, parts)), lambda mark: parts[mark[0]], _unindented("index.html", "<!--.*?-->"))
    return (page + "\n").encode(errors="replace")
