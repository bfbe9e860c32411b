"""The solver and the checks tell the truth about levels that mix the rules and are known to be winnable."""

from pathlib import Path

import pytest
from hypothesis import settings
from msgspec.structs import replace

import ropewright as rw
from support.mixtures import won_mixture

GAME = Path(__file__).parents[2] / "levels/trickle-charge"
BUDGET = 0.2  # seconds; proofs come before the search, and an answer of "unknown" is always true


def wins(made, run):
    game = rw.Game(made)
    for _ in game.play(run):
        pass
    return game.status == "won"


def assert_truthful(made):
    needed = {thing.id for thing in made.objects if isinstance(thing, rw.Goal) or getattr(thing, "required", False)}
    assert not [each for each in rw.check_level(made) if each.code == "out-of-reach" and needed & {*each.objects}]
    for options in ({"route_only": True}, {}):
        answer = rw.solve(made, budget=BUDGET, **options)
        assert answer.verdict != "impossible", answer.reason
    assert answer.verdict != "solved" or wins(made, answer.run)


@pytest.mark.parametrize("seed", range(settings().max_examples // 8))
def test_a_level_that_was_built_round_a_run_is_never_called_impossible(seed):
    if (mixture := won_mixture(seed)) is None:
        pytest.skip("The run loses at once.")
    made, run = mixture
    assert_truthful(made)
    if seed % 4 == 0:
        least = rw.solve(made, least_rope=True, budget=BUDGET)
        assert least.verdict != "impossible", least.reason
        assert made.rope.length is None or (least.rope_at_least or 0) <= made.rope.length
        findings = rw.rate_level(made, [rw.Input(**held) for held in run], budget=BUDGET).findings
        assert all(wins(made, each.run) for each in findings if each.code == "shortcut")


@pytest.mark.parametrize("file", sorted(GAME.glob("*.rope.json")), ids=lambda file: file.name)
def test_no_level_of_the_delivery_game_is_called_impossible(file):
    assert_truthful(rw.load_level(file))


@pytest.mark.parametrize("name", ["extension-lead", "plug-and-play"])
def test_the_least_rope_makes_use_of_reels_and_sockets(name):
    made = rw.load_level(next(GAME.glob(f"*{name}.rope.json")))
    answer = rw.solve(made, least_rope=True, budget=120)
    assert answer.rope_needed <= made.rope.length
    assert wins(replace(made, rope=replace(made.rope, length=answer.rope_needed)), answer.run)
