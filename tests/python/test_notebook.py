"""The notebook works for any run. `.ci/run` also runs all of it, on its own run, in Jupyter."""

from pathlib import Path

import matplotlib.pyplot as plt
import nbformat
import pytest

import bingosim

NOTEBOOK = Path(__file__).parents[2] / "scripts/analysis.ipynb"


@pytest.mark.parametrize(
    ("game", "is_solved"),
    [
        ({"game": "75-ball", "cards": 20}, True),
        ({"size": 8}, False),
        ({"game": "90-ball", "strips": 2}, False),
        ({"size": 4, "pattern": "blackout"}, True),
        ({"size": 4, "pattern": "rows,corners,crazy:l", "ties": "all"}, True),
    ],
)
def test_the_cells_about_a_run_show_all_of_it(game, is_solved):
    plt.switch_backend("agg")
    run = bingosim.montecarlo(**game, trials=2000, seed=1, out="run.csv")
    names = {"RUN": "run.csv"}
    for cell in nbformat.read(NOTEBOOK, as_version=4).cells:
        if cell.cell_type == "code" and not cell.metadata.get("tags"):
            exec(cell.source, names)

    lines, (bottom, top) = names["lines"], names["left"].get_ylim()
    assert set(lines.index) == set(run.counts["location"])
    assert bottom <= lines["ci_low"].min() <= lines["ci_high"].max() <= top
    assert ("exact" in names["left"].get_legend_handles_labels()[1]) == is_solved
    assert names["shares"].loc["fair"].sum() == pytest.approx(1)
    plt.close("all")
