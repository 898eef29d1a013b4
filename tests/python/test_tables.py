"""Single games as tables, and lists and tables in place of files."""

import csv
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import bingosim
from bingosim import _tables

WORDS = ["NA", "=1+1", "Zoë", 'say "hi"', "a, b", "x|y", "polar bear", "semi;", "ant", "bat", "cow"]
GRIDS = [[[1, 2], [3, 4]], [[5, 1], [6, 2]], [[4, 6], [2, 3]]]


def test_a_trace_has_every_game_with_numbers_as_numbers(folder, monkeypatch):
    monkeypatch.setattr(_tables, "TRACE_PART", 70)
    options = {"size": 8, "pattern": "rows", "trials": 200, "seed": 1}
    run = bingosim.montecarlo(**options, trace=True)
    assert list(folder.iterdir()) == []
    kept = bingosim.montecarlo(**options, trace="t.csv")
    rows = list(csv.DictReader(Path("t.csv").read_text().splitlines()))
    for trace in [run.trace, kept.trace, pickle.loads(pickle.dumps(run)).trace]:
        assert list(trace.index) == list(trace["trial"]) == list(range(200))
        assert list(trace["board"]) == [int(row["board"], 16) for row in rows]
        assert [" ".join(map(str, draws)) for draws in trace["draws"]] == [r["draws"] for r in rows]
        assert np.stack(trace["card"])[199].tolist() == list(map(int, rows[199]["card"].split()))
    assert run.trace["board"].dtype == np.uint64
    assert run.trace["board"].max() >= 2**63
    turns = run.counts.groupby("turn")["count"].sum()
    assert run.trace["turn"].value_counts().to_dict() == turns[turns > 0].to_dict()
    assert bingosim.montecarlo(**options, trace=False).trace is None


def test_a_trace_file_that_another_run_replaced_is_not_passed_off():
    first = bingosim.montecarlo(size=2, trials=5, trace="t.csv")
    bingosim.montecarlo(size=2, trials=9, trace="t.csv")
    with pytest.raises(ValueError, match="written again"):
        _ = first.trace


def test_a_sweep_has_the_counts_of_each_point(folder):
    vary = {"free": [True, False], "seed": [0, 2**64 - 1], "balls": [12]}
    counts = bingosim.sweep(vary, size=3, trials=500).counts
    assert list(folder.iterdir()) == []
    assert [str(counts[name].dtype) for name in vary] == ["bool", "UInt64", "int64"]
    assert counts.groupby(["free", "seed"]).ngroups == 4
    for (free, seed), point in counts.groupby(["free", "seed"]):
        alone = bingosim.montecarlo(size=3, balls=12, trials=500, free=free, seed=seed).counts
        pd.testing.assert_frame_equal(point[alone.columns].reset_index(drop=True), alone)


def test_counts_that_leave_out_solved_points_say_so():
    sweep = bingosim.sweep({"cards": [1, 2]}, game="90-ball", out="s.csv")
    with pytest.warns(UserWarning, match=r"solved exactly \(1\)"):
        assert set(sweep.counts["cards"]) == {2}


@pytest.mark.parametrize(
    ("game", "amount"),
    [
        ({"game": "75-ball"}, {"cards": 4}),
        ({"game": "90-ball"}, {"strips": 2}),
        ({"size": (2, 3), "balls": 20}, {"cards": 1}),
        ({"size": 3, "free": True, "items": WORDS}, {"cards": 9}),
    ],
)
def test_dealt_cards_play_as_their_file_does(game, amount):
    cards = bingosim.deal(**game, **amount, seed=3, out="cards.csv")
    assert cards.equals(bingosim.deal(**game, **amount, seed=3))
    table, file = (
        bingosim.montecarlo(**game, deck=deck, trials=300, seed=1) for deck in [cards, "cards.csv"]
    )
    assert table.counts.equals(file.counts)
    assert list(table.cards["id"]) == list(cards.index.unique("id"))


def test_a_deal_is_grids_of_the_users_own_words_or_of_numbers(folder):
    words = bingosim.deal(size=3, items=pd.Series(WORDS), cards=30, seed=1)
    assert set(words.to_numpy().flat) == set(WORDS)
    card = bingosim.deal(game="75-ball", seed=1).loc["1"]
    assert card.loc[3].tolist() == [9, 20, 0, 57, 70]
    drawn = bingosim.deal(cards=2)
    assert drawn.equals(bingosim.deal(cards=2, seed=drawn.attrs["seed"]))
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize("items", [WORDS, "words.txt"])
def test_dealt_words_carry_the_items_that_are_on_no_card(items):
    with Path("words.txt").open("w", encoding="utf-16", newline="") as file:
        csv.writer(file, quoting=csv.QUOTE_ALL).writerows([word] for word in WORDS)
    cards = bingosim.deal(size=2, items=items, cards=2, seed=1)
    Path("words.txt").unlink()
    assert cards.attrs["items"] == WORDS
    solved = bingosim.exact(deck=cards.loc[["2"]], size=2, pattern="blackout").summary
    mean_turn = solved.query("statistic == 'mean_turn'")["value"].item()
    assert mean_turn == pytest.approx(4 * (len(WORDS) + 1) / 5)
    longer = bingosim.montecarlo(deck=cards, size=2, items=[*WORDS, "elk"], trials=10)
    assert set(longer.summary["balls"]) == {len(WORDS) + 1}


@pytest.mark.parametrize("game", [{"balls": 11}, {"items": WORDS}])
def test_a_deal_to_order_has_calls_on_which_one_card_wins_then(game):
    cards = bingosim.deal(size=3, **game, cards=5, seed=1, ends_on=6, title="6b", out="class.html")
    assert {path.name for path in Path().iterdir()} == {
        "class.html",
        "class.csv",
        "class.calls.txt",
    }
    assert set(cards.attrs["calls"]) == set(game.get("items", range(1, 12)))
    for deck, calls in [(cards, cards.attrs["calls"]), ("class.csv", "class.calls.txt")]:
        turns = bingosim.play(calls, deck=deck, size=3, **game).winners["turn"]
        assert turns[0] == 6 < turns[1]
    unprinted = bingosim.deal(size=3, **game, cards=5, seed=1, ends_on=6)
    assert unprinted.attrs == cards.attrs


def test_a_game_in_progress_is_played_with_the_cards_that_were_sold():
    game = {"deck": GRIDS, "size": 2, "balls": 6, "pattern": "blackout"}
    for called, mean_turn in [([], 5.6), ([3, 1, 2], 5)]:
        solved = bingosim.exact(**game, deck_cards=1, called=called).summary
        assert solved.query("statistic == 'mean_turn'")["value"].item() == pytest.approx(mean_turn)
    run = bingosim.montecarlo(**game, deck_cards=range(2, 4), called=np.array([1]), trials=10)
    assert list(run.cards["card"]) == [2, 3]
    check = bingosim.play([1, 2, 3, 4], **game, deck_cards=[2, 3], card=3)
    assert check.winners.empty
    assert check.text != bingosim.play([1, 2, 3, 4], **game, deck_cards=[2, 3], card=2).text


@pytest.mark.parametrize(
    "deck",
    [
        GRIDS,
        np.array(GRIDS, dtype=float),
        dict(zip("abc", GRIDS, strict=True)),
        [pd.DataFrame(grid) for grid in GRIDS],
        pd.DataFrame(np.reshape(GRIDS, (3, 4))),
        pd.DataFrame(np.reshape(GRIDS, (3, 4)), pd.Index(list("xyz"), name="id"), list("abcd")),
    ],
)
def test_calls_are_checked_against_a_list_or_a_table(deck):
    result = bingosim.play(np.array([6, 2, 1]), deck=deck, size=2, balls=6, deck_order="rows")
    assert result.winners[["board", "turn", "number", "locations", "score"]].values.tolist() == [
        [2, 2, 2, "Row2", 12],
        [3, 2, 2, "Dia2", 14],
        [1, 3, 1, "Row1", 7],
    ]
    assert "Bingo on call 2" in result.text


def test_every_word_can_be_called():
    deck = [[WORDS[:3], WORDS[3:6], WORDS[6:9]]]
    game = {"deck": deck, "items": WORDS, "size": 3, "pattern": "blackout"}
    winners = bingosim.play(calls=WORDS[:0:-1] + WORDS[:1], **game).winners
    assert winners[["turn", "number"]].values.tolist() == [[11, "NA"]]
    assert winners["score"].isna().all()
    assert bingosim.play(["cow"], **game).winners.empty


def test_a_file_of_boards_is_played():
    boards = Path(__file__).parents[1] / "data/games/plain.txt"
    assert bingosim.play(boards).winners["score"].iloc[-1] == 2056
    Path("huge.txt").write_text("4000000000\n\n4000000000\n4000000001\n")
    assert list(bingosim.play("huge.txt").winners["score"]) == [4000000000 * 4000000001]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"items": ["a", None, "b"]}, "in place 2"),
        ({"items": {"a", "b"}}, "order matters"),
        ({"items": pd.DataFrame({"a": [1], "b": [2]})}, "one column"),
        ({"items": ["ant", "bat", "ANT"]}, "^items.txt: line 3"),
        ({"deck": 7}, "a file, a list or a table"),
        ({"deck": "-"}, "standard input"),
    ],
)
def test_a_wrong_list_is_a_value_error(options, message, folder):
    with pytest.raises(ValueError, match=message):
        bingosim.montecarlo(**options)
    assert list(folder.iterdir()) == []


def test_shards_are_merged_and_runs_compared():
    options = {"size": 3, "trials": 1000, "seed": 1}
    for index in range(2):
        bingosim.montecarlo(**options, shard=(index, 2), out=f"{index}.csv")
    merged = bingosim.merge(["0.csv", "1.csv"], out="all.csv")
    assert merged.counts.equals(bingosim.montecarlo(**options).counts)
    assert merged.text.endswith("Merged 2 runs\nWrote all.csv and all.json")
    assert "Merged" not in bingosim.load("all.csv").text
    assert set(bingosim.report(["0.csv", "all.csv"]).summary["trials"]) == {500, 1000}


def test_prizes_are_the_same_from_words_and_from_tables(folder):
    game = {"strips": 2, "stake": 0.5, "trials": 400, "seed": 1}
    words = ["line pays=2.5 name=NA", "full-house by=65 pays=100 name=jackpot"]
    evening = bingosim.prizes(prize=words, **game, games=True)
    rows = [
        {"pattern": "line", "pays": 2.5, "name": "NA"},
        {"pattern": "full-house", "by": 65, "pays": 100, "name": "jackpot"},
    ]
    for table in [rows, pd.DataFrame(rows)]:
        assert bingosim.prizes(table=table, **game).summary.equals(evening.summary)
    assert list(folder.iterdir()) == []

    games, figures = (
        evening.games,
        evening.summary.set_index(["statistic", "of"])["value"].to_dict(),
    )
    assert games.groupby("prize")["paid"].sum()["NA"] == pytest.approx(400 * 2.5)
    assert games.query("prize == 'jackpot'")["turn"].max() <= 65
    turns = games.query("prize == 'NA'").groupby("trial")["turn"].first()
    assert turns.mean() == pytest.approx(figures["prize_mean_turn", "NA"])
    types, usual = evening.summary.dtypes, bingosim.exact(size=2).summary.dtypes
    assert list(types[types != usual].items()) == [("need", "Int64")]
    assert "<svg" in evening._repr_html_()


def test_a_night_has_its_games_hands_and_turnouts():
    table = pd.DataFrame({"game": ["01", "=2"], "pattern": "line", "pays": [4, "50%"]})
    game = {"table": table, "size": 3, "stake": 1, "trials": 200, "seed": 1}
    night = bingosim.prizes(**game, players=[(2, 1), (1, 4)], games=True)
    figures = night.summary.set_index(["statistic", "of"])["value"].sort_index()
    assert figures["game_cost"].to_dict() == pytest.approx({"01": 4, "=2": 3})
    assert {"1", "4"} <= set(figures["player_wins"].index)
    assert set(night.games["game"]) == {"01", "=2"}

    turnouts = bingosim.prizes(**game, vary={"cards": range(1, 5)}).summary.set_index("statistic")
    assert list(turnouts.loc["profit_mean", "value"]) == pytest.approx([-2.5, -1, 0.5, 2])
    assert turnouts.loc["break_even", "value"] == 3
    pd.testing.assert_series_equal(turnouts.reset_index().dtypes, night.summary.dtypes)
    assert bingosim.prizes(**game, games=True, dry_run=True).summary.empty


def test_three_decimals_are_not_taken_for_thousands():
    table = [{"pattern": "line", "pays": 1.125}, {"pattern": "blackout"}]
    figures = bingosim.prizes(table=table, size=2, stake=2.125, trials=10).summary
    returned = figures.query("statistic == 'return_to_player'")["value"].item()
    assert returned == pytest.approx(1.125 / 2.125)
