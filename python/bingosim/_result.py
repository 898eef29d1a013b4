"""What a command found."""

import re
import warnings
from collections.abc import Callable
from functools import cached_property

import pandas as pd


class Result:
    """The tables that a command gave. A notebook shows it as a report.

    Attributes:
        summary: A row for each figure, with its 95% interval and exact value where they are known.
        winners: How many cards win on the same ball, or None for a game of one card. From `play`,
            the cards that won.
        cards: The wins of each card of a deck, or None without one.
        text: What the command prints.
        html: The report as a whole web page.
    """

    def __init__(
        self,
        summary: pd.DataFrame,
        *,
        text: str,
        html: str = "",
        counts: pd.DataFrame | None = None,
        winners: pd.DataFrame | None = None,
        cards: pd.DataFrame | None = None,
    ) -> None:
        self.summary, self._counts, self.winners, self.cards = summary, counts, winners, cards
        self.text, self.html = text, html
        self._solved_points = 0
        self._trace: Callable[[], pd.DataFrame] | None = None
        self._games: Callable[[], pd.DataFrame] | None = None

    @property
    def counts(self) -> pd.DataFrame:
        """A row for each turn and location. A sweep has these for each point that it simulated."""
        if self._counts is None:
            raise AttributeError(
                "this result has no counts; see .summary. A sweep has them if you give it trials="
            )
        if self._solved_points:
            warnings.warn(
                f"counts leaves out the points that were solved exactly ({self._solved_points}); "
                "give trials= to simulate them all",
                stacklevel=2,
            )
        return self._counts

    @cached_property
    def trace(self) -> pd.DataFrame | None:
        """A row for each game, or None without `trace=`."""
        return self._trace() if self._trace else None

    @cached_property
    def games(self) -> pd.DataFrame | None:
        """A row for each prize won in each game, or None without `games=`."""
        return self._games() if self._games else None

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str | None:
        # The page's style reaches no further than its <main>, so it leaves the notebook alone.
        parts = re.findall(r"<style>.*?</style>|<main .*</main>", self.html, re.DOTALL)
        return "".join(parts) or None
