"""What each chart shows: rows of the summary table, put into series. `_drawing` draws them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import pandas as pd

from . import _words

# The colours of the page. Kinds have Okabe and Ito's, which colour-blind readers can tell apart.
LINE_COLOURS = {"row": "#0072b2", "col": "#e69f00", "diagonal": "#009e73"}
KIND_COLOURS = ["#cc79a7", "#56b4e9", "#d55e00", "#c9bd1c"]
FURTHER_KINDS = "#b8b8b8"
SERIES_COLOURS = ["#b39ddb", "#7e3fc9", "#341070", "#a58a73", "#74492a", "#3a2008"]
GREY = "#78838f"

# The chance at each end of the turns that a chart leaves out, as too rare to matter.
TAIL = 1e-4
# A share of fewer games than this would be mostly noise.
ENOUGH_FOR_A_DOT = 50

STATISTIC_OF_CHART = {"kinds": "share", "ways": "way_share", "on-turn": "share_on_turn"}
FIGURE = ["value", "ci_low", "ci_high", "exact"]
# The columns of a summary that may tell its games apart. Later ones often follow from earlier ones.
RULES = ["game", "size", "cards", "pattern", "need", "free", "ranges", "balls", "ties"]
# What has an order, so that a line may join its values.
ORDERED = ["turn", "cards", "strips", "balls", "need", "trials", "size"]


@dataclass
class Series:
    name: str
    colour: str
    # The columns of FIGURE, and `x`, which is a number or a place among the chart's `names`.
    figures: pd.DataFrame
    # Series of one colour differ in this number, and `shape_name` says what it stands for.
    shape: int = 0
    shape_name: str = ""
    # Columns often win exactly as often as rows, which must show from under them.
    is_open: bool = False


@dataclass
class Chart:
    title: str
    x_label: str
    y_label: str
    # Curves go along the turns, and a trend along something that varies.
    style: Literal["bars", "stack", "trend", "curves"] = "bars"
    series: list[Series] = field(default_factory=list)
    # What the x axis has in place of numbers.
    names: list[str] = field(default_factory=list)
    # The exact height of a stack.
    total: pd.DataFrame | None = None


class Study:
    """A summary table, with the `point` that each row is of, and what varies between the points."""

    def __init__(self, summary: pd.DataFrame, values: Sequence[Mapping[str, Any]]) -> None:
        self.is_night = "share" not in set(summary["statistic"])
        if self.is_night:
            points = summary.groupby("cards", sort=False).ngroup()
        else:
            # The rows of each game start with its shares.
            is_share = summary["statistic"] == "share"
            points = (is_share & ~is_share.shift(fill_value=False)).cumsum() - 1
        varied = pd.DataFrame(values) if values else self._guess_varied(summary, points)
        self.varied = [name for name in varied.columns if varied[name].nunique(dropna=False) > 1]
        self.rows = summary.assign(point=points)
        for name in self.varied:
            self.rows[name] = points.map(varied[name])
        # The trials as a number, even where they vary. A solved point has none.
        self.rows["played"] = summary["trials"].astype(float)

    def _guess_varied(self, summary: pd.DataFrame, points: "pd.Series[int]") -> pd.DataFrame:
        """Takes each column that tells more points apart than those before it."""
        games = summary[~points.duplicated()].reset_index(drop=True)
        games["run"] = games.index + 1
        names: list[str] = []
        told_apart = 1
        for name in ["cards"] if self.is_night else [*RULES, "seed", "trials", "run"]:
            if (count := len(games.drop_duplicates([*names, name]))) > told_apart:
                names.append(name)
                told_apart = count
        return games[names]

    def of(self, statistic: str) -> pd.DataFrame:
        return self.rows[self.rows["statistic"] == statistic].astype({"turn": float})

    def on_turn(self) -> pd.DataFrame:
        """The chance that a game ends on each turn, but for the rarest at both ends."""
        by = self.of("chance_by")
        before = by.groupby("point")[["value", "exact"]].shift(fill_value=0.0)
        best = by["exact"].fillna(by["value"])
        best_before = best.groupby(by["point"]).shift(fill_value=0.0)
        is_usual = (best >= TAIL) & (best_before < 1 - TAIL)
        on = by.assign(value=by["value"] - before["value"], exact=by["exact"] - before["exact"])
        # The intervals of two chances give none for the step between them.
        return on.assign(ci_low=math.nan, ci_high=math.nan)[is_usual]

    def with_chance_of_turn(self, rows: pd.DataFrame) -> pd.DataFrame:
        """The rows of turns that are not too rare, each with the `chance` of its turn."""
        chances = self.on_turn()[["point", "turn", "value"]].rename(columns={"value": "chance"})
        return rows.merge(chances, on=["point", "turn"])

    def colour_of(self, kind: str) -> str:
        others = [it for it in self.of("share")["of"].unique() if it not in LINE_COLOURS]
        colours = LINE_COLOURS | dict(zip(others, KIND_COLOURS, strict=False))
        return colours.get(kind, FURTHER_KINDS)

    def basis(self) -> str:
        """What the figures rest on."""
        trials = self.rows["played"].dropna().unique()
        if len(trials) == 0:
            return "exact"
        played = f"{trials[0]:,.0f} trials" if len(trials) == 1 else "simulated"
        return f"exact, or {played}" if self.rows["played"].isna().any() else played


def chart(
    name: str, study: Study, kind_of_way: Mapping[str, str], x: str | None, turn: int | None
) -> Chart:
    """The chart that `Result.plot` describes. `kind_of_way` is known only of a single game."""
    statistic = STATISTIC_OF_CHART.get(name, name)
    if study.is_night and name == "kinds":
        statistic = "prize_won"
    rows = _rows(study, statistic, turn)
    if rows.empty:
        has = ["kinds"] if study.is_night else [*STATISTIC_OF_CHART, "turns"]
        has += list(study.rows["statistic"].unique())
        asked = repr(name) if turn is None else f"{name!r} on turn {turn}"
        raise ValueError(f"this result has no figures for {asked}; it has {', '.join(has)}")
    if statistic in _words.IN_PERCENT:
        rows[FIGURE] *= 100

    along = _along(study, statistic, rows, x)
    title, y_label = _words.of_statistic(statistic, rows)
    drawn = Chart(f"{title}\n({study.basis()})", _words.axis(along, statistic), y_label)
    if statistic == "turns" and not study.varied and along == "turn":
        drawn.style = "stack"
        drawn.series = _stack(study, rows)
        if rows[["played", "exact"]].notna().all(axis=None):
            drawn.total = rows
        return drawn

    if along in ORDERED:
        drawn.style = "curves" if along == "turn" else "trend"
    if drawn.style == "bars" or along == "size":
        rows = _in_order(rows, along, statistic)
        rows["x"], names = _words.ticks(rows, along, statistic, kind_of_way).factorize()
        drawn.names = list(names)
    else:
        rows["x"] = rows[along].astype(float)

    apart = [column for column in study.varied if column != along]
    if statistic in ("share", "share_on_turn"):
        drawn.series = _by_kind(study, rows.assign(kind=rows["of"]), apart, along != "of")
    elif statistic == "way_share" and kind_of_way:
        drawn.series = _by_kind(study, rows.assign(kind=rows["of"].map(kind_of_way)), apart, True)
    else:
        drawn.series = _by_name(rows, apart if along == "of" else [*apart, "of"], statistic)
    return drawn


def _rows(study: Study, statistic: str, turn: int | None) -> pd.DataFrame:
    """The figures that are worth drawing."""
    rows = study.on_turn() if statistic == "turns" else study.of(statistic)
    if turn is not None:
        rows = rows[rows["turn"] == turn]
    elif statistic in ("chance_by", "share_on_turn"):
        rows = study.with_chance_of_turn(rows)
        if statistic == "share_on_turn":
            is_noise = rows["played"] * rows["chance"] < ENOUGH_FOR_A_DOT
            if len(rows) and is_noise.all() and rows["exact"].isna().all():
                raise ValueError("too few games end on any one turn; give more trials")
            rows.loc[is_noise, ["value", "ci_low", "ci_high"]] = math.nan
            rows = rows.dropna(how="all", subset=FIGURE)
    if statistic in ("share", "way_share", "share_on_turn"):
        can_win = rows["exact"].ne(0).groupby(rows["of"]).transform("any")
        rows = rows[can_win.astype(bool)]
    if statistic == "share":
        # A lone kind wins every game, which says nothing beside games that have several.
        has_rivals = rows.duplicated("point", keep=False)
        rows = rows[has_rivals] if has_rivals.any() else rows
    return rows.assign(of=rows["of"].fillna(""))


def _along(study: Study, statistic: str, rows: pd.DataFrame, x: str | None) -> str:
    """The column whose values go along the x axis."""
    if x is not None and x not in study.varied:
        varied = " or ".join(study.varied) or "nothing does"
        raise ValueError(f"x= must name something that varies: {varied}")
    # In a night, a row's turn is only the limit of its prize.
    if rows["turn"].nunique() > 1 and not study.is_night:
        if x is not None:
            raise ValueError(f"{statistic} has a figure for each turn, so x= needs turn= too")
        return "turn"
    if x is not None:
        return x
    if statistic == "way_share" or not study.varied:
        return "of"
    return max(reversed(study.varied), key=lambda name: (rows[name].nunique(), name in ORDERED))


def _in_order(rows: pd.DataFrame, along: str, statistic: str) -> pd.DataFrame:
    """Sizes rise, and lines come in the order of their kinds. All else stays as it was given."""
    if along == "size":
        ranks = rows["size"].map(lambda size: math.prod(map(int, size.split("x"))))
    elif statistic == "way_share":
        ranks = rows["of"].str[:3].map({"Row": 0, "Col": 1, "Dia": 2})
    else:
        return rows
    return rows.loc[ranks.sort_values(kind="stable").index]


def _by_kind(study: Study, rows: pd.DataFrame, apart: list[str], is_named: bool) -> list[Series]:
    """A colour for each kind, and a shape for each value of what else varies."""
    series = []
    for shape, (shape_name, alike) in enumerate(_groups(rows, _words.phrases(rows, apart))):
        for kind, figures in _groups(alike, alike["kind"]):
            name = _words.kind(kind) if is_named else ""
            colour = study.colour_of(kind)
            series.append(Series(name, colour, figures, shape, shape_name, is_open=kind == "col"))
    return series


def _by_name(rows: pd.DataFrame, apart: list[str], statistic: str) -> list[Series]:
    """A colour for each value of what is not along the axis, and then shapes too."""
    groups = _groups(rows, _words.phrases(rows, apart, statistic))
    if len(groups) == 1:
        return [Series(name, GREY, figures) for name, figures in groups]
    series = []
    for place, (name, figures) in enumerate(groups):
        shape, colour = divmod(place, len(SERIES_COLOURS))
        series.append(Series(name, SERIES_COLOURS[colour], figures, shape))
    return series


def _stack(study: Study, turns: pd.DataFrame) -> list[Series]:
    """The games that end on each turn, split by the kind that wins them."""
    turns = turns.assign(x=turns["turn"], exact=math.nan)
    shares = study.with_chance_of_turn(study.of("share_on_turn"))
    shares = shares.assign(x=shares["turn"], value=100 * shares["value"] * shares["chance"])
    kinds = [(kind, it) for kind, it in _groups(shares, shares["of"]) if it["value"].any()]
    # Under ties="all", a game may count for several kinds.
    if len(kinds) < 2 or (turns["ties"] == "all").any():
        return [Series("", GREY, turns)]
    return [Series(_words.kind(kind), study.colour_of(kind), it) for kind, it in kinds]


def _groups(rows: pd.DataFrame, names: "pd.Series[str]") -> list[tuple[str, pd.DataFrame]]:
    """The rows that have each name, in the order of the x axis."""
    groups = rows.groupby(names, sort=False)
    return [(str(name), group.sort_values("x", kind="stable")) for name, group in groups]
