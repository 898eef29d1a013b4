"""The long validation passes the simulator and fails a biased one."""

import subprocess
import sys
from pathlib import Path

import pandas as pd

import validate


def test_a_short_run_of_a_hall_passes():
    options = ["--trials", "2e5", "--", "--game", "80-ball", "--cards", "5"]
    done = subprocess.run([sys.executable, validate.__file__, *options], capture_output=True)
    assert done.returncode == 0
    assert b"number of winners" in done.stdout


def test_one_game_in_a_hundred_a_turn_late_fails():
    table = pd.read_csv(Path(__file__).parents[2] / "results/reference/6x6.csv")
    assert all(p_value >= validate.BOUND for _, p_value in validate.checks(table))

    late = table["count"].where(table["turn"] < 31, 0) // 100
    table["count"] += late.shift(14, fill_value=0) - late
    table["probability"] = table["count"] / table["trials"]
    failed = [name for name, p_value in validate.checks(table) if p_value < validate.BOUND]
    assert [name.split()[1] for name in failed] == ["every", "turn"]
