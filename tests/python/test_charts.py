"""What `plot` puts on the axes."""

import io
import subprocess
import sys
from pathlib import Path

import matplotlib.pyplot as plt
import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

import bingosim
from bingosim import _charts

REFERENCE = Path(__file__).parents[2] / "results/reference"
CHARTS = ["kinds", "ways", "turns", "on-turn"]


@pytest.fixture(scope="module")
def main_job():
    return bingosim.load(REFERENCE / "6x6.csv")


def drawn(result, chart="kinds", **options):
    return result.plot(chart, Figure().subplots(), **options)


def figures(result, statistic):
    return result.summary[result.summary["statistic"] == statistic]


def texts(artists):
    return [artist.get_text() for artist in artists]


def heights(ax):
    return [bar.get_height() for bar in ax.patches]


def test_kinds_are_bars_with_intervals_and_exact_values_in_the_colours_of_the_page():
    run = bingosim.montecarlo(trials=500, seed=1)
    shares, ax = figures(run, "share"), drawn(run)
    assert texts(ax.get_xticklabels()) == ["6 rows", "6 columns", "2 diagonals"]
    assert heights(ax) == pytest.approx(list(100 * shares["value"]))
    whiskers, strokes = (lines.get_segments() for lines in ax.collections)
    for end, column in enumerate(["ci_low", "ci_high"]):
        assert [line[end, 1] for line in whiskers] == pytest.approx(list(100 * shares[column]))
    assert [line[0, 1] for line in strokes] == pytest.approx(list(100 * shares["exact"]))
    assert all(to_hex(bar.get_facecolor()) in run.html for bar in ax.patches)
    assert texts(ax.get_legend().get_texts()) == ["95% interval", "exact (line and number)"]


def test_series_have_the_colours_of_the_page():
    sweep = bingosim.sweep({"cards": range(1, 7)}, size=2)
    assert all(colour in sweep.html for colour in _charts.SERIES_COLOURS)


def test_equal_lines_look_equal(main_job):
    ax = drawn(main_job, "ways")
    assert texts(ax.texts) == ["7.25"] * 12 + ["6.47"] * 2
    assert ax.get_ylim()[0] == 0
    assert not drawn(bingosim.montecarlo(size=8, trials=1000)).texts


def test_a_jackpot_does_not_look_impossible():
    # A ticket is full within 45 calls about 7.5 times in a million.
    night = bingosim.prizes(["line", "full-house by=45"], game="90-ball", cards=4, trials=9, seed=1)
    assert texts(drawn(night).texts) == ["100", "≈0.003"]


def test_charts_by_turn_stop_where_games_are_too_rare():
    hall = bingosim.exact(game="75-ball", free=False, cards=1000)
    assert figures(hall, "share_on_turn")["turn"].max() > 40
    for chart in ["on-turn", "chance_by"]:
        assert list(drawn(hall, chart).lines[0].get_xdata()) == list(range(5, 23))

    run = bingosim.montecarlo(size=8, trials=1000, seed=1)
    games = run.counts.groupby("turn")["count"].sum()
    assert list(drawn(run, "on-turn").lines[0].get_xdata()) == list(games.index[games >= 50])


@pytest.mark.parametrize("ties", ["fair", "all"])
def test_turns_count_each_game_once(ties):
    run = bingosim.montecarlo(size=3, trials=1000, seed=1, ties=ties)
    fair = bingosim.load(run, ties="fair").counts.groupby("turn")["probability"].sum()
    tops = {}
    for bar in drawn(run, "turns").patches:
        tops[round(bar.get_center()[0])] = bar.get_y() + bar.get_height()
    assert tops == pytest.approx((100 * fair[fair > 0]).to_dict())


def test_a_statistic_is_drawn_against_what_varies():
    sweep = bingosim.sweep({"cards": [100, 1, 10], "free": [True, False]}, size=3, out="s.csv")
    for result in [sweep, bingosim.load("s.csv")]:
        ax = drawn(result, "chance_by", turn=3)
        rows = figures(sweep, "chance_by").query("turn == 3 and free").sort_values("cards")
        assert list(ax.lines[0].get_xdata()) == [1, 10, 100]
        assert list(ax.lines[0].get_ydata()) == pytest.approx(list(100 * rows["value"]))
        assert ax.get_xscale() == "log"
        assert texts(ax.get_legend().get_texts()) == ["free centre", "no free centre"]
    ax = drawn(sweep, "mean_turn", x="free")
    assert texts(ax.get_xticklabels()) == ["free centre", "no free centre"]
    assert heights(ax) == pytest.approx(list(figures(sweep, "mean_turn")["value"]))


def test_runs_of_one_game_stay_apart():
    runs = [bingosim.montecarlo(size=3, trials=100, seed=seed) for seed in [1, 2]]
    ax = drawn(bingosim.report(runs), "mean_turn")
    assert heights(ax) == pytest.approx([figures(run, "mean_turn")["value"].item() for run in runs])
    assert len(set(texts(ax.get_xticklabels()))) == 2


NIGHT = ["line pays=2 game=$a_$", "blackout by=9 pays=50 grows=5 eases=1 game=b"]
RESULTS = {
    "run": lambda: bingosim.montecarlo(size=3, cards=3, trials=5000, by=3, chance=0.5, mine=1),
    "strips": lambda: bingosim.montecarlo(strips=2, trials=5000),
    "solution": lambda: bingosim.exact(size=4, pattern="rows,corners,crazy:l", ties="all"),
    "sweep": lambda: bingosim.sweep({"pattern": ["line", "two-lines", "x"], "size": [3, 4]}),
    "night": lambda: bingosim.prizes(NIGHT, size=3, balls=12, stake=1, players="2x1,1x3"),
    "turnouts": lambda: bingosim.prizes(NIGHT, size=3, balls=12, stake=9, vary={"cards": [1, 4]}),
}


@pytest.mark.parametrize("make", RESULTS.values(), ids=RESULTS)
def test_every_chart_of_every_kind_of_result_is_labelled_and_holds_its_figures(make):
    result = make()
    statistics = list(result.summary["statistic"].unique())
    for chart in [*(CHARTS if "share" in statistics else ["kinds"]), *statistics]:
        ax = drawn(result, chart)
        assert ax.get_title() and ax.get_ylabel()
        low, high = ax.get_ylim()
        assert low <= min(ax.dataLim.ymin, 0) <= ax.dataLim.ymax <= high
    drawn(result, "game_cost" if "game_cost" in statistics else "ways").figure.savefig(io.BytesIO())


def test_a_new_figure_is_made_and_no_setting_is_changed(main_job):
    plt.switch_backend("agg")
    settings = dict(plt.rcParams)
    main_job.plot().figure.savefig("kinds.pdf")
    assert Path("kinds.pdf").read_bytes().startswith(b"%PDF")
    assert len(plt.get_fignums()) == 1
    assert dict(plt.rcParams) == settings
    plt.close("all")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"chart": "pie"}, "no figures for 'pie'; it has kinds, ways, .*mean_turn"),
        ({"chart": "chance_by", "turn": 99}, "on turn 99"),
        ({"x": "cards"}, "something that varies"),
    ],
)
def test_a_wrong_chart_is_a_value_error(main_job, options, message):
    with pytest.raises(ValueError, match=message):
        main_job.plot(**options)


def test_only_plot_needs_matplotlib():
    hide = "import sys; sys.modules['matplotlib'] = None"
    program = f"{hide}; import bingosim; bingosim.exact(size=2).plot()"
    errors = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stderr
    assert errors.endswith("ImportError: plot() needs matplotlib: `pip install matplotlib`\n")
