#!/usr/bin/env python3
"""The long check of the simulator against exact answers, with SciPy doing the statistics.

    scripts/validate.py
    scripts/validate.py --trials 1e8 -- --game 75-ball --cards 1000

Exits with 1 if any p-value is below the bound.
"""

import argparse
import io
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import stats

# A run makes about 15 tests, so a sound simulator fails for one seed in 700.
BOUND = 1e-4
LEAST_EXPECTED = 10


def p_value_of_table(table: pd.DataFrame) -> float:
    """Pearson's test, with the sparse cells pooled into the smallest of the others."""
    if table["count"][table["exact"] == 0].any():
        return 0.0
    cells = table.assign(expected=table["exact"] * table["count"].sum()).sort_values("expected")
    sparse = int((cells["expected"] < LEAST_EXPECTED).sum())
    pooled = cells[["count", "expected"]].groupby(np.maximum(np.arange(len(cells)), sparse)).sum()
    statistic = ((pooled["count"] - pooled["expected"]) ** 2 / pooled["expected"]).sum()
    return float(stats.chi2.sf(statistic, len(pooled) - 1)) if len(pooled) > 1 else 1.0


def p_value_of_mean(error: float, variance: float, trials: int) -> float:
    if variance < 1e-12:
        return float(abs(error) < 1e-9)
    return float(2 * stats.norm.sf(abs(error) / np.sqrt(variance / trials)))


def checks(table: pd.DataFrame) -> Iterator[tuple[str, float]]:
    """Each test of one CSV, with its p-value."""
    trials, ties = int(table["trials"].iloc[0]), table["ties"].iloc[0]
    if ties == "all":
        # Ways overlap here, but each one alone is credited at most once a game.
        ways = table.groupby("location")[["probability", "exact"]].sum().to_numpy()
        least = min(p_value_of_mean(seen - true, true * (1 - true), trials) for seen, true in ways)
        yield "all: every way's share, Bonferroni", min(1.0, least * len(ways))
        return
    yield f"{ties}: every turn and way", p_value_of_table(table)
    for kind, rows in table.groupby("kind"):
        seen, true = rows["probability"].sum(), rows["exact"].sum()
        p_value = p_value_of_mean(seen - true, true * (1 - true), trials)
        yield f"{ties}: {kind} {seen:.8f}, exact {true:.8f}", p_value
    if ties == "fair":
        seen, true = (table["turn"] @ table[column] for column in ("probability", "exact"))
        variance = (table["turn"] - true) ** 2 @ table["exact"]
        p_value = p_value_of_mean(float(seen - true), float(variance), trials)
        yield f"mean turn {seen:.7f}, exact {true:.7f}", p_value


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--trials", default="1e11", help="default: %(default)s")
    parser.add_argument("--seed", default="1", help="default: %(default)s")
    parser.add_argument("--bingosim", default="bingosim", help="the command to check")
    parser.add_argument("options", nargs="*", help="after --, options for the game")
    given = parser.parse_args()
    if not shutil.which(given.bingosim):
        parser.error(f"cannot find {given.bingosim}; install it, or give --bingosim")

    results: list[tuple[str, float]] = []
    with tempfile.TemporaryDirectory() as folder:
        run = Path(folder, "run.csv")
        play = [given.bingosim, "montecarlo", *given.options, "--seed", given.seed, "--out", run]
        # One trial shows whether there is anything to check against.
        for size in (["--trials", "1", "--quiet"], ["--trials", given.trials]):
            if status := subprocess.run([*play, *size]).returncode:
                return status
            if pd.read_csv(run)["exact"].isna().any():
                sys.exit("error: this game has no exact column to check against")
        for ties in ("fair", "priority", "all"):
            merge = [given.bingosim, "merge", run, "--ties", ties, "--out", "-", "--quiet"]
            results += checks(pd.read_csv(io.BytesIO(subprocess.check_output(merge))))
        if (winners := run.with_suffix(".winners.csv")).exists():
            results.append(("number of winners", p_value_of_table(pd.read_csv(winners))))

    print()
    for name, p_value in results:
        print(f"{'ok' if p_value >= BOUND else 'FAILED':6}  p = {p_value:<8.2g}  {name}")
    return int(not all(p_value >= BOUND for _, p_value in results))


if __name__ == "__main__":
    sys.exit(main())
