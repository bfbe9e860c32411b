"""A minified script does what its source does."""

import pytest

from ropewright._web.linker import module_bodies
from ropewright._web.minifier import GLOBALS, minified, tokens_of
from ropewright._web.rules import RUNTIME
from support.javascript import run_script

SCRIPTS = {
    "keys and shorthands": """
        const left = 1, right = 2, get = 3, all = { left, right: left, [right]: right, get, ...{ left: 5 }, };
        const { left: first, right: { toFixed }, missing = right } = all;
        emit([all, first, typeof toFixed, missing, left ? right : left, all?.left, left ? { right } : { left }]);""",
    "classes": """
        const size = 2, count = 3;
        class Base { #size = size * count; count = { size }; static size = 9;
          get size() { return this.#size; } set size(size) { this.#size = size; }
          get(count) { return count; } *count2() { yield { size }; } has(other) { return #size in other; } }
        class Rod extends Base { size2() { try { throw size; } catch { return super.get(size); } } }
        const rod = new Rod(); rod.size += 1;
        emit([rod.size, rod.count, Base.size, [...rod.count2()], rod.has(rod), rod.size2()]);""",
    "text": r"""
        const word = "a  // b", other = 'it\'s /* c */ word';
        emit([word, other, `word ${word} {${[1].map((word) => `${{ word }.word}  }`)}} \${word} $`]); // word""",
    "slashes and signs": r"""
        let half = 8, two = 2;
        emit([half / two / two, (half) / 2, "a/ half".replace(/[/ ]+half|\/"/g, "-")]);
        emit([half - -two, half++ + +two, 1e-3]);""",
}


@pytest.mark.parametrize("script", SCRIPTS.values(), ids=SCRIPTS)
def test_it_gives_the_same(script):
    small = minified(script, kept=["emit"])
    assert run_script(f"{{{small}}}") == run_script(f"{{{script}\n}}") != []
    assert len(small) < len(script) * 0.85


def test_only_the_given_members_are_renamed():
    small = minified(
        "const box = { inner: 1, a: 2 }, { inner } = box; emit([box.inner, inner, box]);", ["emit"], {"inner"}
    )
    assert run_script(small) == [[1, 1, {"b": 1, "a": 2}]]


def test_a_switch_is_refused():
    with pytest.raises(ValueError, match="switch"):
        minified("switch (a) { case 1: { b(); } }")


def test_no_name_of_the_browser_is_renamed(visit, tmp_path):
    """If this fails, add the names to GLOBALS."""
    bodies = module_bodies(RUNTIME.with_name("page") / "main.js").values()
    names = {text for body in bodies for text, role in tokens_of(body) if role in ("variable", "shorthand")}
    (blank := tmp_path / "blank.html").write_text("")  # in a game, each element's id is a name in the window too
    declared = visit(blank).evaluate("(names) => names.filter((name) => name in window)", sorted(names))
    assert "document" in declared
    assert set(declared) - GLOBALS == set()


def test_the_page_of_the_bundled_levels_is_as_small_as_the_readme_says(pack_page):
    assert pack_page.stat().st_size < 240_000
