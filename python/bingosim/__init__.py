"""Fast, unbiased bingo statistics, as pandas tables.

    >>> run = bingosim.montecarlo(trials=1e8, seed=42)
    >>> run.summary.query("statistic == 'share'")

Each function runs the `bingosim` command that came with this package. Its keywords are the
command's options, with `_` for `-`; `bingosim montecarlo --help` lists them. Where the command
reads a file, a list or a table will also do. Nothing is left on disk unless `out=` or another
option names a file. A mistake raises `ValueError`.
"""

import os
import secrets
from collections.abc import Iterable, Mapping
from importlib.metadata import version
from pathlib import Path

import pandas as pd

from . import _inputs, _tables
from ._call import Call
from ._result import Result

__all__ = [
    "Result",
    "deal",
    "exact",
    "load",
    "merge",
    "montecarlo",
    "play",
    "prizes",
    "report",
    "sweep",
]
__version__ = version(__name__)

_Path = str | os.PathLike[str]


def montecarlo(**options: object) -> Result:
    """Plays random games, as in `montecarlo(game="75-ball", cards=100, trials=1e6, seed=1)`.

    With `trace=True`, the result's `trace` has a row for each game.
    """
    if options.get("resume") and options.get("out") is None:
        raise ValueError("resume=True needs out=, to know which run to continue")
    with Call("montecarlo", options) as call:
        trace = call.optional_file("trace")
        result = _with_counts(call)
        result._trace = call.large_table(trace, _tables.read_trace)
        return result


def exact(**options: object) -> Result:
    """Computes the true probabilities, as in `exact(game="75-ball", cards=100, by=15)`."""
    with Call("exact", options) as call:
        return _with_counts(call)


def sweep(vary: Mapping[str, Iterable[object]], **options: object) -> Result:
    """Tries every combination of some values, as in `sweep(vary={"size": range(3, 9)})`."""
    with Call("sweep", {"vary": vary, **options}) as call:
        runs = call.out().with_suffix(".runs")
        result = call.summarise()
        result._counts, result._solved_points = _tables.of_sweep(runs, call.events("point"))
        return result


def prizes(prize: object = None, **options: object) -> Result:
    """Prices an evening, as in `prizes(["line pays=10", "full-house pays=50"], strips=40)`.

    `table=` gives the prizes as a table instead. With `games=True`, the result's `games` has a row
    for each prize won in each game.
    """
    with Call("prizes", {"prize": prize, **options}) as call:
        games = call.optional_file("games")
        result = call.summarise()
        result._games = call.large_table(games, _tables.read_games)
        return result


def deal(**options: object) -> pd.DataFrame:
    """Deals cards, as in `deal(game="75-ball", cards=100, seed=1)`. `deck=` takes the table back.

    It has a line for each row of each card, indexed by `id` and `row`, and its seed is in
    `attrs["seed"]`. `out="cards.html"` also writes a page to print.
    """
    if options.get("seed") is None:
        options["seed"] = secrets.randbits(32)
    with Call("deal", options) as call:
        out = call.out()
        call.run()
        if out.suffix.lower() in (".html", ".htm"):
            out = call.options["out"] = call.scratch / "cards.csv"
            call.run()
        cards = _tables.read_cards(out, has_words=options.get("items") is not None)
    cards.attrs["seed"] = options["seed"]
    return cards


def play(calls: object, **options: object) -> Result:
    """Checks real calls, as in `play([7, 22, 41, 58], deck="cards.csv")`.

    The result's `winners` has a row for each card that won. Without `deck=`, `calls` must name a
    file that also holds the boards.
    """
    with Call("play", options) as call:
        out = call.out()
        text = call.run(_inputs.as_file("calls", calls, call.scratch))
        return Result(_tables.empty_summary(), text=text, winners=_tables.read_winners(out))


def merge(runs: _Path | Iterable[_Path], **options: object) -> Result:
    """Adds up the shards of a run, or runs with different seeds, each named by any of its files."""
    with Call("merge", options) as call:
        return _with_counts(call, *_inputs.paths(runs))


def report(runs: _Path | Iterable[_Path], **options: object) -> Result:
    """Compares saved runs side by side."""
    with Call("report", options) as call:
        return call.summarise(*_inputs.paths(runs))


def load(path: _Path, **options: object) -> Result:
    """Opens a saved run from any of its files, or a summary table such as a sweep's.

    A run takes the options of `merge`, so `ties=`, `by=`, `chance=` and `mine=` put new questions
    to the games already played.
    """
    path = Path(path).expanduser()
    if not _tables.is_summary(path):
        # Merging one run writes its tables afresh from its record, which may be newer than they.
        with Call("merge", options) as call:
            call.shows_receipt = False
            return _with_counts(call, path)
    if options:
        raise ValueError(f"{path} is a summary, not a run, so it takes no options")
    return Result(_tables.read(path), text=f"The summary table of {path}")


def _with_counts(call: Call, *inputs: Path) -> Result:
    """Runs a command that writes a CSV of turns and locations."""
    out = call.out()
    result = call.summarise(*inputs)
    if result.html:
        tables = _tables.of_run(str(out))
        result._counts = tables["counts"]
        result.winners, result.cards = tables.get("winners"), tables.get("cards")
    return result
