"""Plays the reference runs again in full, which needs the speed of the installed command."""

import shlex
import subprocess
from pathlib import Path

PROJECT = Path(__file__).parents[2]


def timeless_files(folder):
    return {
        path.name: [
            line for line in path.read_text("utf-8").splitlines() if '"seconds"' not in line
        ]
        for path in folder.iterdir()
    }


def test_the_script_gives_the_reference_results(tmp_path):
    for line in (PROJECT / "scripts/remake_results.sh").read_text().splitlines():
        if line.startswith("bingosim "):
            subprocess.run(shlex.split(line), cwd=tmp_path, check=True, capture_output=True)
    assert timeless_files(tmp_path) == timeless_files(PROJECT / "results/reference")
