"""A page's style, script and data are deflated, and the browser inflates them."""

import re

import pytest

from support.levels import level
from support.pages import element

START = level()
AT_LOAD = """addEventListener("load", () => {
  window.wasReady = Boolean(window.ropewright?._toScreen && document.querySelector("#stage canvas"));
});"""
SLOW_INFLATION = """{
  const { text } = Response.prototype;
  Response.prototype.text = async function () {
    await new Promise((resolve) => setTimeout(resolve, 400));
    return text.call(this);
  };
}"""


def test_the_bundled_levels_make_a_small_page(pack_page):
    assert pack_page.stat().st_size < 150_000


def test_the_same_levels_make_the_same_bytes(page_of):
    assert page_of(START).read_bytes() == page_of(START).read_bytes()


def test_the_policy_allows_scripts_only_by_their_hashes(page_of):
    (policy,) = re.findall('Content-Security-Policy" content="(.*?)"', page_of(START).read_text("utf-8"))
    assert re.match(r"default-src 'none'; script-src( 'sha256-\S+'){2}; style-src 'sha256-\S+';", policy)


@pytest.mark.parametrize("is_framed", [False, True], ids=["file", "sandbox"])
def test_the_load_event_waits_for_the_game(visit, page_of, tmp_path, is_framed):
    file = page_of(START)
    (host := tmp_path / "host.html").write_text(f'<iframe sandbox="allow-scripts" src="{file.name}"></iframe>')
    page = visit(host if is_framed else file, AT_LOAD, SLOW_INFLATION)
    assert page.frames[-1].evaluate("window.wasReady") is True


def test_an_old_browser_is_told_what_it_lacks(visit, page_of):
    page = visit(page_of(START), "delete window.DecompressionStream")
    assert "needs a newer browser" in page.get_by_role("alert").inner_text()


def test_a_damaged_page_says_so(visit, page_of):
    file = page_of(START)
    data = element(file, "data")
    file.write_text(file.read_text("utf-8").replace(data, data[:40]), "utf-8")
    assert "damaged" in visit(file).get_by_role("alert").inner_text()
