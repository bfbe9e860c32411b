"""Joins the page's files, the rules and a game's levels into one HTML file."""

import bz2
import json
import re
import zlib
from base64 import a85encode, b64encode
from collections.abc import Sequence
from functools import cache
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
from ropewright._web.rules import RUNTIME

_PAGE = Path(__file__).with_name("page")


def _unindented(name: str, comment: str) -> str:
    text = re.sub(comment, "", (_PAGE / name).read_text(encoding="utf-8"), flags=re.DOTALL)
    return "\n".join(filter(None, map(str.strip, text.splitlines())))


def _style(look: Look) -> str:
    variables = "".join(f"--{name}:{colour};" for name, colour in menu_colours(look).items())
    text = f":root{{{variables}}}"
    text += _unindented("style.css", r"/\*.*?\*/").replace("\n", " ")
    return re.sub(r" ?([{};,]) ?|(:) ", r"\1\2", text).replace(";}", "}")


def _as_text(packed: bytes) -> str:
    """Return the bytes as runtime/loader.js takes them. Without a "<", nothing in the text can end its element."""
    return a85encode(packed).decode().replace("z", "!!!!!").replace("<", "~")


def _deflated(text: str) -> str:
    return _as_text(zlib.compress(text.encode(), 9))


@cache
def _scripts() -> tuple[str, str, str]:
    """Return the loader, the game's script, and that script packed for the loader."""
    script = link(_PAGE / "main.js")
    return link(RUNTIME / "loader.js"), script, _as_text(bz2.compress(script.encode()))


def _policy(loader: str, script: str, style: str) -> str:
    """Return a Content-Security-Policy that allows only these three texts and inline images, and no request."""
    hashes = [f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'" for text in (loader, script, style)]
    allowed = "script-src {} {}; style-src {}; img-src data:".format(*hashes)
    return f"default-src 'none'; {allowed}; base-uri 'none'; form-action 'none'"


def build_page(
    title: str,
    author: str,
    levels: Sequence[PageLevel],
    sources: str,
    carried: Sequence[ImageFile] = (),
    game_id: str = "",
) -> bytes:
    """Return the page. There must be a level, and none may have errors.

    `sources` is base64 text, kept for importing the page again, and `carried` are the images that it names.
    """
    images, look = Images(carried), Look(assets_of(levels[0].level).style)
    data = page_data(title, author, levels, images, look)
    data["id"] = game_id
    (loader, script, packed_script), style = _scripts(), _style(look)
    parts = {
        "$policy": _policy(loader, script, style),
        "$title": escape(data["title"]),
        "$data": _deflated(json.dumps(data, separators=(",", ":"))),
        "$script": packed_script,
        "$sources": sources,
        "$images": images.text(),
        "$scheme": "dark" if look.is_dark else "light",
        "$void": data["palette"]["void"],
        "$style": _deflated(style),
        '<script type="module" src="../runtime/loader.js"></script>': f"<script>{loader}</script>",
    }
    # All in one pass, so that a mark within a user's text stays as it is.
    page = re.sub("|".join(map(re.escape, parts)), lambda mark: parts[mark[0]], _unindented("index.html", "<!--.*?-->"))
    return (page + "\n").encode(errors="replace")
