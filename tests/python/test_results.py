"""What the functions give, and what they leave behind."""

import os
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import bingosim

REFERENCE = Path(__file__).parents[2] / "results/reference"


def figure(result, statistic):
    return result.summary.set_index("statistic").loc[statistic, "value"]


def test_a_run_has_the_counts_of_the_command_and_leaves_nothing(folder):
    run = bingosim.montecarlo(game="75-ball", cards=10, trials=1e6, seed=42)
    assert list(run.counts["count"]) == list(pd.read_csv(REFERENCE / "hall-10.csv")["count"])
    assert run.winners["count"].sum() == 1_000_000
    assert run.cards is None
    assert list(folder.iterdir()) == []
    assert "1,000,000 trials, seed 42" in repr(run)
    assert str(folder) not in repr(run) + run.html


def test_out_keeps_a_run_that_can_be_loaded_asked_again_and_extended(folder):
    run = bingosim.montecarlo(cards=3, trials=1000, seed=1, out=Path("-a run.csv"))
    files = {path.name: path.read_bytes() for path in folder.iterdir()}
    assert set(files) == {"-a run.csv", "-a run.json", "-a run.winners.csv"}
    for name in files:
        again = bingosim.load(name)
        for table in ["summary", "counts", "winners"]:
            pd.testing.assert_frame_equal(getattr(again, table), getattr(run, table))
    asked = bingosim.load("-a run.csv", ties="all", mine=1)
    assert asked.counts["count"].sum() > 1000
    assert figure(asked, "my_part") == pytest.approx(1 / 3)
    assert files == {path.name: path.read_bytes() for path in folder.iterdir()}

    longer = bingosim.montecarlo(out="-a run.csv", resume=True, trials=3000)
    assert longer.counts.equals(bingosim.montecarlo(cards=3, trials=3000, seed=1).counts)


def test_a_sweep_is_one_table_that_can_be_loaded():
    sweep = bingosim.sweep(vary={"size": range(3, 6)}, out="sizes.csv")
    assert list(figure(sweep, "mean_turn")) == pytest.approx([4.769841, 9.003175, 14.897173])
    pd.testing.assert_frame_equal(bingosim.load("sizes.csv").summary, sweep.summary)
    with pytest.raises(AttributeError, match="summary"):
        _ = sweep.counts


def test_a_sweep_with_an_aim_has_the_nearest_game_first():
    sweep = bingosim.sweep(aim=9, balls=16)
    misses = list(abs(figure(sweep, "mean_turn") - 9))
    assert len(misses) > 3
    assert misses == sorted(misses)


def test_types_do_not_depend_on_the_values():
    exact = bingosim.exact(size=2, cards=2, chance=0.5, pattern="NA=rows")
    run = bingosim.montecarlo(size=8, trials=10, seed=2**64 - 1)
    described = bingosim.montecarlo(dry_run=True)
    assert "1,000,000 trials" in described.text
    for other in [run, described]:
        pd.testing.assert_series_equal(exact.summary.dtypes, other.summary.dtypes)
    both = pd.concat([exact.summary, run.summary])
    assert [str(both[name].dtype) for name in ["turn", "trials", "seed", "free", "ci_low"]] == [
        *["Int64", "Int64", "UInt64", "bool", "float64"]
    ]
    assert int(both["seed"].iloc[-1]) == 2**64 - 1
    assert {"NA", "0.5"} <= set(exact.summary["of"])
    assert run.counts["exact"].dtype == float
    assert run.counts["exact"].isna().all()


@pytest.mark.parametrize("ids", [["0001", "002", "1e3"], ["NA", "=1+1", "Zoë"]])
def test_ids_stay_text(ids):
    rows = [f"{name},{n + 1},{n + 2},{n + 3},{n + 4}\n" for n, name in enumerate(ids)]
    Path("deck.csv").write_text("id,a,b,c,d\n" + "".join(rows), encoding="utf-8")
    run = bingosim.montecarlo(deck="deck.csv", deck_order="rows", size=2, balls=6, trials=100)
    assert list(run.cards["id"]) == ids


def test_word_cards_are_played_with_every_item():
    Path("deck.csv").write_text("ant,bat\ncow,polar bear\n\nbat,elk\nant,cow\n")
    Path("items.txt").write_text("ant\nbat\ncow\ndog\nelk\npolar bear\n")
    run = bingosim.montecarlo(deck="deck.csv", items=Path("items.txt"), labels=True, trials=10)
    assert set(run.summary["balls"]) == {6}


def test_a_file_of_the_users_is_not_taken_for_a_table():
    Path("a.cards.csv").write_text("my,own\n1,2\n")
    assert bingosim.montecarlo(trials=10, out="a.csv").cards is None


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"trials": 1.5}, "expected a whole number"),
        ({"trails": 10}, "similar argument exists: '--trials'"),
        ({"by": 37}, "36"),
        ({"deck": "missing.csv"}, "^cannot read missing.csv"),
        ({"cards": [1, 100]}, "multiple times"),
        ({"pattern": []}, "no values"),
        ({"resume": True, "seed": 1}, "needs out="),
        ({"out": "-"}, "must name a file"),
        ({"out": os.devnull}, "must name a file"),
    ],
)
def test_a_mistake_is_a_value_error(options, message, folder):
    with pytest.raises(ValueError, match=message) as error:
        bingosim.montecarlo(**options)
    assert "Usage" not in str(error.value)
    assert list(folder.iterdir()) == []


def test_a_warning_points_at_the_call():
    with pytest.warns(UserWarning, match="^skipped .*balls=3") as caught:
        bingosim.sweep(size=2, vary={"balls": [3, 4]}, quiet=True)
    assert caught[0].filename == __file__


def test_a_notebook_gets_the_report_with_no_style_for_the_rest_of_the_page(monkeypatch):
    monkeypatch.setenv("CLICOLOR_FORCE", "1")
    result = bingosim.exact(size=3)
    shown = result._repr_html_()
    assert "<svg" in shown
    assert "<body" not in shown
    assert shown.startswith("<style>")
    selectors = [line for line in shown[7:].split("</style>")[0].splitlines() if "{" in line]
    assert all(line.strip().startswith((".bingosim", "@media")) for line in selectors)
    assert "\x1b" not in result.text


def test_the_command_is_found_without_the_path(folder):
    (folder / "bingosim").write_text("#!/bin/sh\nexit 3\n")
    (folder / "bingosim").chmod(0o755)
    program = "import bingosim; print(bingosim.exact(size=3))"
    env = {**os.environ, "PATH": str(folder)}
    assert b"4.769841" in subprocess.check_output([sys.executable, "-c", program], env=env)
