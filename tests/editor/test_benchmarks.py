"""The benchmarks still run. Nothing here looks at a time."""

import subprocess
import sys
from pathlib import Path

from benchmarks.measuring import Row


def test_a_row_says_whether_its_target_is_met():
    assert str(Row("Zoom", 30, "ms", "stock", 200, 0.25)) == "| Zoom | 30 ms | stock: 200 ms | 0.15× | ≤ 0.25× | met |"
    assert str(Row("Paste", 1234, "ms", target=200)) == "| Paste | 1,230 ms |  |  | ≤ 200 ms | **missed** |"


def test_the_groups_that_drive_the_editor_run_on_tiny_workloads():
    command = [
        sys.executable,
        "-m",
        "benchmarks",
        "--quick",
        "canvas",
        "editing",
        "pane",
        "stalls",
        "drawing",
        "carving",
        "projects",
    ]
    result = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr
    assert all(f"| {work}" in result.stdout for work in ("Zoom step", "Paste", "The siege", "Longest stall"))
    assert all(work in result.stdout for work in ("Open it again", "attempts files", "Nudge: maze"))
    assert "Longest stall editing a prefab" in result.stdout
