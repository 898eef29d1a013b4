"""What a command found."""

import re
import warnings
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import pandas as pd

from . import _charts, _options
from ._points import RECORD, Point

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Result:
    """The tables that a command gave. A notebook shows it as a report.

    Where several runs or points are compared, `counts`, `winners` and `cards` have the rows of each
    run, with a column for all that varies.

    Attributes:
        summary: A row for each figure, with its 95% interval and exact value where they are known.
        text: What the command prints.
        html: The report as a whole web page.
    """

    def __init__(self, summary: pd.DataFrame, text: str, html: str = "") -> None:
        self.summary = summary
        self.text = text
        self.html = html
        self._points: list[Point] = []
        self._save: Callable[[Path, bool], None] | None = None
        self._trace: Callable[[], pd.DataFrame] | None = None
        self._games: Callable[[], pd.DataFrame] | None = None

    @property
    def counts(self) -> pd.DataFrame:
        """A row for each turn and location."""
        if self._counts is None:
            raise AttributeError(
                "this result has no counts; see .summary. A sweep has them if you give it trials="
            )
        if solved := sum(not point.files for point in self._points):
            warnings.warn(
                f"counts leaves out the points that were solved exactly ({solved}); "
                "give trials= to simulate them all",
                stacklevel=2,
            )
        return self._counts

    @cached_property
    def winners(self) -> pd.DataFrame | None:
        """How many cards win on the same ball, or None for one card. From `play`, who won."""
        return self._joined(".winners.csv")

    @cached_property
    def cards(self) -> pd.DataFrame | None:
        """The wins of each card of a deck, or None without one."""
        return self._joined(".cards.csv")

    @cached_property
    def trace(self) -> pd.DataFrame | None:
        """A row for each game, or None without `trace=`."""
        return self._trace() if self._trace else None

    @cached_property
    def games(self) -> pd.DataFrame | None:
        """A row for each prize won in each game, or None without `games=`."""
        return self._games() if self._games else None

    def save(self, path: _options.File, *, force: bool = False) -> None:
        """Writes the files that `out=` would have, or for `prizes` that of `summary=`.

        Nothing is played again. `force=True` replaces a file that would otherwise be refused.
        """
        if self._save is None:
            raise ValueError("a dry run has nothing to save")
        self._save(_options.output_file("save()", path), force)

    def plot(
        self,
        chart: Literal["kinds", "ways", "turns", "on-turn"] | str = "kinds",
        ax: "Axes | None" = None,
        *,
        x: str | None = None,
        turn: int | None = None,
    ) -> "Axes":
        """Draws a chart with matplotlib, with 95% intervals and exact values where they are known.

        Args:
            chart: `kinds`, how often each kind of way wins, or each prize is won; `ways`, the same
                for each way; `turns`, when the first bingo comes; `on-turn`, what wins the games
                that end on each turn; or any `statistic` of the summary.
            ax: The axes to draw on. Without them, the chart gets a new figure.
            x: Which of the things that vary goes along the axis, such as `cards`.
            turn: Which turn to show of a statistic that has many, such as `chance_by`.
        """
        try:
            from . import _drawing
        except ImportError as error:
            raise ImportError("plot() needs matplotlib: `pip install matplotlib`") from error
        if self.summary.empty:
            raise ValueError("this result has no figures to plot")
        study = _charts.Study(self.summary, [point.values for point in self._points])
        counts = self._counts if len(self._points) == 1 else None
        kind_of_way = {} if counts is None else dict(counts[["location", "kind"]].to_numpy())
        return _drawing.draw(_charts.chart(chart, study, kind_of_way, x, turn), ax)

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str | None:
        # The page's style reaches no further than its <main>, so it leaves the notebook alone.
        parts = re.findall(r"<style>.*?</style>|<main .*</main>", self.html, re.DOTALL)
        return "".join(parts) or None

    @cached_property
    def _counts(self) -> pd.DataFrame | None:
        return self._joined(".csv")

    def _joined(self, suffix: str) -> pd.DataFrame | None:
        tables = [point.table(suffix) for point in self._points]
        found = [table for table in tables if table is not None]
        return pd.concat(found, ignore_index=True) if found else None

    def _records(self) -> list[bytes]:
        """The record of each of its runs."""
        if not self._points or any(RECORD not in point.files for point in self._points):
            raise ValueError(
                "only runs can be merged or compared, such as those of montecarlo(), or of sweep() "
                "with trials=. A run has the exact values already, and sweep() compares solutions"
            )
        return [point.files[RECORD] for point in self._points]
