import pytest

from conformance.cases import load, play, read_cases


@pytest.mark.parametrize("case", read_cases(), ids=lambda case: case["name"])
def test_every_tick_is_as_recorded(case):
    assert play(*load(case)) == case["hashes"].split()
