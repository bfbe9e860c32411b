"""A page's style, script and data are packed, and the browser unpacks them."""

import bz2
import json
import random
import re
import subprocess
from pathlib import Path

import pytest

from ropewright._web.export import prepare_game
from ropewright._web.linker import link
from ropewright._web.rules import RUNTIME
from support.levels import level
from support.pages import element
from support.programs import require_program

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
UNPACK_EACH = """console.log(JSON.stringify(require("./packed.json").map((packed) => {
  try {
    return Buffer.concat(unpackBzip2(Buffer.from(packed, "hex"))).toString("hex");
  } catch {
    return null;
  }
})));"""


def test_the_bundled_levels_make_a_small_page(pack_page):
    assert pack_page.stat().st_size < 150_000


def test_the_largest_bundled_game_makes_a_small_page():
    project = Path(__file__).parents[2] / "levels/trickle-charge/trickle-charge.project.json"
    assert len(prepare_game(project, budget=0).page) < 180_000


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


@pytest.mark.parametrize("name", ["data", "script"])
@pytest.mark.parametrize("damage", [lambda text: text[:40], lambda text: text[:300] + "01234" + text[305:]])
def test_a_damaged_page_says_so(visit, page_of, name, damage):
    file = page_of(START)
    packed = element(file, name)
    file.write_text(file.read_text("utf-8").replace(packed, damage(packed)), "utf-8")
    assert "damaged" in visit(file).get_by_role("alert").inner_text()


def test_bzip2_is_unpacked_exactly_and_a_changed_bit_is_noticed(tmp_path):
    dice = random.Random(1)
    runs = b"".join(dice.choice((b"\0", b"a", b"\xff")) * dice.choice((1, 3, 4, 5, 255, 256, 600)) for _ in range(3000))
    samples = [b"a", b"aaaa", b"ab" * 9000, runs, dice.randbytes(250_000)]  # The last takes three blocks.
    cases = [(bz2.compress(sample, 1), sample) for sample in samples]
    for _ in range(100):
        damaged = bytearray(bz2.compress(runs[:9000]))
        damaged[dice.randrange(60, len(damaged) - 20)] ^= 1 << dice.randrange(8)
        cases.append((damaged, None))
    (tmp_path / "packed.json").write_text(json.dumps([packed.hex() for packed, _ in cases]))
    (tmp_path / "unpack.js").write_text(f"const {{ unpackBzip2 }} = {link(RUNTIME / 'bzip2.js')};{UNPACK_EACH}")
    command = [require_program("node"), "unpack.js"]
    printed = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout
    assert json.loads(printed) == [sample and sample.hex() for _, sample in cases]
