"""The titles, axis labels and legends of charts."""

from collections import Counter
from collections.abc import Mapping, Sequence

import pandas as pd

TURN = "Turn (number of calls)"
GAMES = "Share of games (%)"
CHANCE = "Chance (%)"
MONEY = "Amount"

# For each statistic, the title of its chart and the label of its axis.
IN_PERCENT = {
    "share": ("How often each kind wins", GAMES),
    "way_share": ("How often each way wins", GAMES),
    "difference": ("The difference between single ways", "Percentage points"),
    "turns": ("When the first bingo comes", GAMES),
    "share_on_turn": ("What wins the games that end on a turn", "Share of those games (%)"),
    "chance_by": ("A bingo by a turn", CHANCE),
    "rare_chance_by": ("A bingo by a turn (rare-event estimate)", CHANCE),
    "shared_prize": ("How often the prize is shared", GAMES),
    "my_win": ("My chance to win", CHANCE),
    "my_whole_prize": ("My chance to win alone", CHANCE),
    "my_part": ("My expected part of the prize", "Part (%)"),
    "my_part_by": ("My expected part of a prize won by a turn", "Part (%)"),
    "prize_won": ("How often each prize is won", CHANCE),
    "prize_shared": ("How often a prize is shared, if won", CHANCE),
    "return_to_player": ("The return to players", "Share of takings (%)"),
    "house_loses": ("How often the house loses", CHANCE),
    "player_wins": ("How often a player wins something", CHANCE),
    "player_profits": ("How often a player makes a profit", CHANCE),
    "repeat_winner": ("How often some player wins twice", CHANCE),
}
IN_UNITS = {
    "mean_turn": ("How long a game takes", "Mean turn (number of calls)"),
    "sd_turn": ("How much a game's length varies", "Standard deviation (turns)"),
    "turn_p05": ("When 5% of games are over", TURN),
    "median_turn": ("When half of all games are over", TURN),
    "turn_p95": ("When 95% of games are over", TURN),
    "turn_for_chance": ("When a chance of a bingo is reached", TURN),
    "mean_winners": ("How many cards win together", "Mean number of cards"),
    "fit_p_value": ("The run against the exact answer", "p-value"),
    "prize_cost": ("What each prize costs on average", MONEY),
    "prize_mean_turn": ("When a prize comes, if won", "Mean turn (number of calls)"),
    "prize_mean_winners": ("How many cards take a prize, if won", "Mean number of cards"),
    "takings": ("What a night takes", MONEY),
    "payout_mean": ("What a night pays on average", MONEY),
    "payout_sd": ("How much a night's payout varies", "Standard deviation"),
    "payout_p95": ("What 19 nights in 20 pay at most", MONEY),
    "payout_p99": ("What 99 nights in 100 pay at most", MONEY),
    "profit_mean": ("The mean profit of a night", MONEY),
    "calls_mean": ("How long a night takes", "Mean number of calls"),
    "game_takings": ("What each game takes", MONEY),
    "game_cost": ("What each game pays on average", MONEY),
    "game_calls": ("How long each game takes", "Mean number of calls"),
    "player_gain": ("A player's mean winnings less stakes", MONEY),
    "jackpot_nights": ("How long a jackpot runs", "Mean number of nights"),
    "jackpot_pays": ("What a jackpot pays on average", MONEY),
    "jackpot_pays_p95": ("What a jackpot pays at most, 19 times in 20", MONEY),
    "break_even": ("The turnout that breaks even", "Cards"),
}
# What the `of` of a statistic is, by the word that its name starts with.
SUBJECTS = {
    "share": "Kind",
    "way": "Way",
    "prize": "Prize",
    "jackpot": "Prize",
    "game": "Game",
    "player": "Player",
}
SWITCHES = {"free": "free centre", "ranges": "column ranges"}


def of_statistic(statistic: str, rows: pd.DataFrame) -> tuple[str, str]:
    title, y_label = (IN_PERCENT | IN_UNITS)[statistic]
    if rows["turn"].nunique() == 1:
        title = title.replace("a turn", f"turn {rows['turn'].max():.0f}")
    if statistic in ("share", "way_share", "share_on_turn"):
        if (rows["need"] > 1).any():
            title = title.replace("wins the", "ends the").replace("wins", "is finished last")
        if statistic != "way_share" and (rows["ties"] == "all").any():
            y_label = "Ways per game, overlapping (%)"
    return title, y_label


def kind(name: str) -> str:
    return "column" if name == "col" else name


def axis(column: str, statistic: str) -> str:
    if column == "of":
        return SUBJECTS.get(statistic.partition("_")[0], "")
    return TURN if column == "turn" else column.capitalize()


def ticks(
    rows: pd.DataFrame, column: str, statistic: str, kind_of_way: Mapping[str, str]
) -> "pd.Series[str]":
    """What each row is called along the x axis, whose label says what that is."""
    if column == "of" and statistic == "share":
        ways = Counter(kind_of_way.values())
        return rows["of"].map(lambda name: _counted_kind(name, ways[name]))
    if column == "of" or column in SWITCHES:
        return phrases(rows, [column], statistic)
    return rows[column].astype(str)


def phrases(rows: pd.DataFrame, columns: Sequence[str], statistic: str = "") -> "pd.Series[str]":
    """What sets each row apart in some columns, as in `5x5, 100 cards`."""
    texts = []
    for row in rows.to_dict("records"):
        parts = [_phrase(name, row[name], statistic) for name in columns]
        texts.append(", ".join(part for part in parts if part))
    return pd.Series(texts, rows.index, dtype="str")


def _phrase(name: str, value: object, statistic: str) -> str:
    if name == "of" and statistic.startswith("player_"):
        return f"with {_counted(int(str(value)), 'card')}" if value else "any"
    if name == "of" and statistic.startswith("my_"):
        return f"with {_counted(int(str(value)), 'card')}"
    if name in SWITCHES:
        return SWITCHES[name] if value else f"no {SWITCHES[name]}"
    if name in ("cards", "strips", "balls", "trials") and isinstance(value, int):
        return _counted(value, name.removesuffix("s"))
    return f"{name} {value}" if name in ("need", "ties", "seed") else str(value)


def _counted_kind(name: str, ways: int) -> str:
    """There are more rows than diagonals, and their shares must be read with that in mind."""
    return _counted(ways, kind(name)) if ways and name in ("row", "col", "diagonal") else kind(name)


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")
