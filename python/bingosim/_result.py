"""What a command found."""

import re

import pandas as pd


class Result:
    """The tables of a run, an exact solution or a sweep. A notebook shows it as a report.

    Attributes:
        summary: A row for each figure, with its 95% interval and exact value where they are known.
        winners: How many cards win on the same ball, or None for a game of one card.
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

    @property
    def counts(self) -> pd.DataFrame:
        """A row for each turn and location."""
        if self._counts is None:
            raise AttributeError("only a single run or solution has counts; see .summary")
        return self._counts

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str | None:
        # The page's style reaches no further than its <main>, so it leaves the notebook alone.
        parts = re.findall(r"<style>.*?</style>|<main .*</main>", self.html, re.DOTALL)
        return "".join(parts) or None
