"""Results in place of saved runs, and saved afterwards."""

import pickle
import re
from functools import partial
from pathlib import Path

import pandas as pd
import pytest

import bingosim

DECK = {"a": [[1, 2], [3, 4]], "b": [[5, 1], [6, 2]]}
SMALL = {"size": 2, "balls": 6}
run = partial(bingosim.montecarlo, trials=1000, seed=1, **SMALL)

# A call of each kind that takes `out=`, and a name for that.
CALLS = {
    "run": (partial(run, deck=DECK, ties="all"), "x.csv"),
    "shard": (partial(run, shard=(0, 2)), "x"),
    "merged": (lambda **out: bingosim.merge([run(), run(seed=2)], **out), "x.csv"),
    "exact": (partial(bingosim.exact, cards=2, **SMALL), "x.csv"),
    "play": (partial(bingosim.play, [1, 2], deck=DECK, **SMALL), "x.csv"),
    "sweep": (partial(bingosim.sweep, {"cards": [1, 2]}, trials=100, seed=1, **SMALL), "x.csv"),
    "solved sweep": (partial(bingosim.sweep, {"size": [2, 3]}), "x.json"),
    "report": (lambda **out: bingosim.report([run(), run(cards=2)], **out), "x.svg"),
}


def files_in(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {
        str(path.relative_to(folder)): re.sub(rb'"seconds".*', b"", path.read_bytes())
        for path in files
    }


@pytest.mark.parametrize(("call", "name"), CALLS.values(), ids=CALLS)
def test_save_writes_what_out_does_and_replaces_by_the_same_rule(call, name):
    Path("out").mkdir()
    call(out=f"out/{name}")
    result = pickle.loads(pickle.dumps(call()))
    mine = Path("saved", name)
    mine.parent.mkdir()
    mine.write_text("name,paid\nAnn,5\n")
    for write in [result.save, lambda path: call(out=path)]:
        with pytest.raises(ValueError, match=f"{re.escape(name)}.*--force"):
            write(mine)
        assert files_in("saved") == {name: b"name,paid\nAnn,5\n"}
    result.save(mine, force=True)
    result.save(mine)
    assert files_in("saved") == files_in("out")


def test_a_result_keeps_its_games_when_its_files_are_replaced():
    first = bingosim.montecarlo(trials=100, out="run.csv")
    written = Path("run.csv").read_bytes()
    bingosim.montecarlo(trials=200, out="run.csv")
    first.save("first.csv")
    assert Path("first.csv").read_bytes() == written
    assert (
        bingosim.montecarlo(out="first.csv", resume=True, trials=300).counts["count"].sum() == 300
    )


def test_a_saved_sweep_is_continued_with_its_seed():
    sweep = partial(bingosim.sweep, {"cards": [1, 2]}, trials=100, **SMALL)
    sweep(out="halls.csv")
    first = sweep()
    first.save("halls.csv")
    assert sweep(out="halls.csv").summary.equals(first.summary)


def test_a_night_and_a_loaded_table_save_their_summaries():
    night = bingosim.prizes("line pays=1", **SMALL, trials=10, summary="asked.csv")
    night.save("night.csv")
    night.save("night.html")
    bingosim.load("night.csv").save("again.csv")
    files = files_in(".")
    assert files["asked.csv"] == files["night.csv"] == files["again.csv"]
    assert files["night.html"].decode() == night.html


def test_what_cannot_be_saved_leaves_nothing(folder):
    with pytest.raises(ValueError, match="nothing to save"):
        run(dry_run=True).save("x.csv")
    for result in [run(), bingosim.exact(size=2), bingosim.sweep({"size": [2]})]:
        with pytest.raises(ValueError, match=r"x\.pdf"):
            result.save("x.pdf")
    with pytest.raises(ValueError, match="must name a file"):
        run().save(folder)
    assert list(folder.iterdir()) == []


def test_results_are_merged_like_their_files(folder):
    first, second = run(shard=(0, 2)), run(shard=(1, 2))
    assert bingosim.merge([first, second, first]).counts.equals(run().counts)
    assert list(folder.iterdir()) == []
    second.save("second.csv")
    assert bingosim.merge([first, "second.csv"]).counts.equals(run().counts)
    with pytest.raises(ValueError, match=r"cannot merge run1\.json and run2\.json"):
        bingosim.merge([run(), run()])

    pooled = bingosim.merge(bingosim.sweep({"seed": [1, 2]}, trials=1000, **SMALL)).counts
    assert list(pooled["count"]) == list(run().counts["count"] + run(seed=2).counts["count"])
    assert pooled["seed"].isna().all()
    assert pooled["seed"].dtype == run().counts["seed"].dtype


def test_a_result_is_asked_new_questions():
    assert bingosim.load(run(), ties="all").summary.equals(run(ties="all").summary)
    assert bingosim.report(run(), chance=0.5).summary.equals(run(chance=0.5).summary)


@pytest.mark.parametrize("function", [bingosim.merge, bingosim.report])
def test_what_is_no_run_is_not_passed_over(function):
    half_solved = bingosim.sweep({"cards": [1, 2]}, game="90-ball")
    for other in [bingosim.exact(size=2), half_solved, run().counts, 7]:
        with pytest.raises(ValueError, match=r"only runs|must be a result or a path"):
            function([run(), other])


def test_a_folder_is_loaded_with_the_side_files_of_its_runs():
    Path("runs").mkdir()
    runs = {10: run(cards=10, out="runs/a.csv"), 2: run(cards=2, seed=5, out="runs/b.csv")}
    bingosim.exact(size=2, out="runs/exact.csv", summary="runs/summary.json")
    Path("runs/b.csv").unlink()
    halls = bingosim.load("runs", mine=1)
    assert halls.summary.equals(bingosim.report(runs.values(), mine=1).summary)
    expected = pd.concat([runs[2].counts, runs[10].counts], ignore_index=True)
    pd.testing.assert_frame_equal(halls.counts, expected)
    for cards, winners in halls.winners.groupby("cards"):
        assert list(winners["count"]) == list(runs[cards].winners["count"])
    assert set(halls.winners["cards"]) == {2, 10}


def test_dealt_cards_are_not_lost():
    cards = bingosim.deal(cards=3, out="cards.csv")
    with pytest.raises(ValueError, match=r"cards\.csv.*--force"):
        bingosim.deal(cards=3, seed=cards.attrs["seed"] + 1, out="cards.csv")
    assert bingosim.deal(cards=3, seed=cards.attrs["seed"], out="cards.csv").equals(cards)
