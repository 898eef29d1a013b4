"""The notebook works for any run, and says what is true. `.ci/run` also runs it in Jupyter."""

from pathlib import Path

import matplotlib.pyplot as plt
import nbformat
import pytest

import bingosim

NOTEBOOK = Path(__file__).parents[2] / "scripts/analysis.ipynb"


@pytest.mark.parametrize("game", [{"size": 8}, {"strips": 2}, {"size": 4, "pattern": "blackout"}])
def test_the_cells_about_a_run_take_any_game(game):
    plt.switch_backend("agg")
    run = bingosim.montecarlo(**game, trials=2000, seed=1, out="run.csv")
    names = {"RUN": "run.csv"}
    for cell in nbformat.read(NOTEBOOK, as_version=4).cells:
        if cell.cell_type == "code" and not cell.metadata.get("tags"):
            exec(cell.source, names)
    assert len(names["left"].patches) == run.counts["location"].nunique()
    assert names["shares"]["fair"].sum() == pytest.approx(1)
    plt.close("all")


def test_columns_lead_in_long_games_but_not_in_the_longest():
    counts = bingosim.exact(game="75-ball", free=False, cards=1000).counts
    chances = counts.pivot_table("probability", "turn", "kind", "sum")
    leaders = chances[chances.sum(axis="columns") > 0].idxmax(axis="columns")
    assert list(leaders.index[leaders != "row"]) == list(range(20, 42))
    assert set(leaders.loc[20:41]) == {"col"}
    assert chances.loc[20:41].sum().sum() == pytest.approx(0.0035, abs=5e-5)
    assert 0 < chances.loc[42:].sum().sum() < 1e-12
