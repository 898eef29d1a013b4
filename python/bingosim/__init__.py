"""Fast, unbiased bingo statistics, as pandas tables and charts.

    >>> run = bingosim.montecarlo(trials=1e8, seed=42)
    >>> run.summary.query("statistic == 'share'")
    >>> run.plot()

Each function runs the `bingosim` command that came with this package. Its keywords are the
command's options, with `_` for `-`; `bingosim montecarlo --help` explains them. Where the command
reads a file, a list or a table will also do, and where it reads saved runs, so will results.
Nothing is left on disk unless you name a file. A mistake raises `ValueError`.
"""

# Each function lists its keywords in full, since editors that rely on Jedi complete no others. A
# test holds them to the command's options. Any `others` are an error to a type checker, and go to
# the command, which says what may have been meant.

import os
import secrets
from collections.abc import Iterable, Mapping
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any, Literal, Never

import pandas as pd

from . import _inputs, _options, _saving, _tables
from ._call import Call
from ._options import File
from ._points import Point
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

Game = Literal["6x6", "75-ball", "80-ball", "30-ball", "90-ball"]
Ties = Literal["fair", "priority", "all"]
# A file, or what it would hold as a list or a table.
Data = File | Iterable[Any]
Words = str | Iterable[str]
Numbers = int | str | Iterable[int | range]
Vary = Mapping[str, Iterable[object]]
Runs = Result | File | Iterable[Result | File]


def montecarlo(
    *,
    trials: float | str | None = None,
    precision: float | str | None = None,
    seed: int | None = None,
    threads: int | None = None,
    game: Game | None = None,
    size: int | tuple[int, int] | str | None = None,
    balls: int | None = None,
    free: bool | None = None,
    ranges: bool | None = None,
    pattern: Words | None = None,
    need: int | None = None,
    cards: int | None = None,
    strips: int | None = None,
    deck: Data | None = None,
    deck_order: str | None = None,
    deck_columns: Words | None = None,
    deck_title_rows: int | None = None,
    deck_sheet: Words | None = None,
    deck_cards: Numbers | None = None,
    items: Data | None = None,
    labels: bool = False,
    called: Data | None = None,
    ties: Ties | None = None,
    by: Numbers | None = None,
    chance: float | str | None = None,
    mine: int | None = None,
    out: File | None = None,
    summary: File | Iterable[File] | None = None,
    trace: bool | File | None = None,
    shard: tuple[int, int] | str | None = None,
    resume: bool = False,
    dry_run: bool = False,
    simd: str | None = None,
    force: bool = False,
    quiet: bool = False,
    **others: Never,
) -> Result:
    """Plays random games, as in `montecarlo(game="75-ball", cards=100, trials=1e6, seed=1)`.

    With `trace=True`, the result's `trace` has a row for each game.
    """
    if resume and out is None:
        raise ValueError("resume=True needs out=, to know which run to continue")
    with Call("montecarlo", **_keywords(locals())) as call:
        trace_file = call.optional_file("trace")
        result = _one_run(call)
        if not dry_run:
            result._trace = call.large_table(trace_file, _tables.read_trace)
        return result


def exact(
    *,
    game: Game | None = None,
    size: int | tuple[int, int] | str | None = None,
    balls: int | None = None,
    free: bool | None = None,
    ranges: bool | None = None,
    pattern: Words | None = None,
    need: int | None = None,
    cards: int | None = None,
    deck: Data | None = None,
    deck_order: str | None = None,
    deck_columns: Words | None = None,
    deck_title_rows: int | None = None,
    deck_sheet: Words | None = None,
    deck_cards: Numbers | None = None,
    items: Data | None = None,
    labels: bool = False,
    called: Data | None = None,
    ties: Ties | None = None,
    by: Numbers | None = None,
    chance: float | str | None = None,
    mine: int | None = None,
    out: File | None = None,
    summary: File | Iterable[File] | None = None,
    force: bool = False,
    quiet: bool = False,
    **others: Never,
) -> Result:
    """Computes the true probabilities, as in `exact(game="75-ball", cards=100, by=15)`."""
    with Call("exact", **_keywords(locals())) as call:
        csv = call.out()
        result = _summarise(call)
        solution = Point.of_solution(csv)
        result._points = [solution]
        result._save = partial(_saving.table, solution.files)
        return result


def sweep(
    vary: Vary | None = None,
    *,
    aim: int | None = None,
    trials: float | str | None = None,
    precision: float | str | None = None,
    seed: int | None = None,
    threads: int | None = None,
    game: Game | None = None,
    size: int | tuple[int, int] | str | None = None,
    balls: int | None = None,
    free: bool | None = None,
    ranges: bool | None = None,
    pattern: Words | None = None,
    need: int | None = None,
    cards: int | None = None,
    strips: int | None = None,
    deck: Data | None = None,
    deck_order: str | None = None,
    deck_columns: Words | None = None,
    deck_title_rows: int | None = None,
    deck_sheet: Words | None = None,
    deck_cards: Numbers | None = None,
    items: Data | None = None,
    labels: bool = False,
    called: Data | None = None,
    ties: Ties | None = None,
    by: Numbers | None = None,
    chance: float | str | None = None,
    mine: int | None = None,
    out: File | None = None,
    summary: File | Iterable[File] | None = None,
    force: bool = False,
    quiet: bool = False,
    **others: Never,
) -> Result:
    """Tries every combination of some values, as in `sweep(vary={"size": range(3, 9)})`.

    `aim=20` puts first the games whose mean turn is nearest to 20, and needs no `vary`.
    """
    with Call("sweep", **_keywords(locals())) as call:
        folder = call.out().with_suffix(".runs")
        result, summaries = _study(call)
        result._points = [Point.of_sweep(event) for event in call.events("point")]
        seed_file = folder / _saving.SEED_FILE
        kept_seed = seed_file.read_bytes() if seed_file.is_file() else None
        result._save = partial(_saving.sweep, summaries, result._points, kept_seed)
        return result


def prizes(
    prize: Words | None = None,
    *,
    table: Data | None = None,
    stake: float | str | None = None,
    hand: int | None = None,
    players: Iterable[tuple[int, int]] | str | None = None,
    best_only: bool = False,
    vary: Vary | None = None,
    trials: float | str | None = None,
    precision: float | str | None = None,
    seed: int | None = None,
    threads: int | None = None,
    game: Game | None = None,
    size: int | tuple[int, int] | str | None = None,
    balls: int | None = None,
    free: bool | None = None,
    ranges: bool | None = None,
    cards: int | None = None,
    strips: int | None = None,
    deck: Data | None = None,
    deck_order: str | None = None,
    deck_columns: Words | None = None,
    deck_title_rows: int | None = None,
    deck_sheet: Words | None = None,
    deck_cards: Numbers | None = None,
    items: Data | None = None,
    labels: bool = False,
    games: bool | File | None = None,
    summary: File | Iterable[File] | None = None,
    dry_run: bool = False,
    force: bool = False,
    quiet: bool = False,
    **others: Never,
) -> Result:
    """Prices a night, as in `prizes(["line pays=10", "full-house pays=50"], strips=40)`.

    `table=` gives the prizes as a table instead. `players=[(20, 3), (25, 6)]` is 20 players with 3
    cards each and 25 with 6. With `games=True`, the result's `games` has a row for each prize won.
    """
    with Call("prizes", **_keywords(locals())) as call:
        games_file = call.optional_file("games")
        result, _ = _study(call)
        if not dry_run:
            result._games = call.large_table(games_file, _tables.read_games)
        return result


def deal(
    *,
    game: Game | None = None,
    size: int | tuple[int, int] | str | None = None,
    balls: int | None = None,
    free: bool | None = None,
    ranges: bool | None = None,
    pattern: Words | None = None,
    need: int | None = None,
    cards: int | None = None,
    strips: int | None = None,
    items: Data | None = None,
    seed: int | None = None,
    ends_on: int | None = None,
    title: str | None = None,
    out: File | None = None,
    force: bool = False,
    quiet: bool = False,
    **others: Never,
) -> pd.DataFrame:
    """Deals cards, as in `deal(game="75-ball", cards=100, seed=1)`. `deck=` takes the table back.

    It has a line for each row of each card, indexed by `id` and `row`. Its `attrs` hold the `seed`,
    any `items`, and with `ends_on=` the `calls`. `out="cards.html"` also writes a page to print.
    """
    if seed is None:
        seed = secrets.randbits(32)
    with Call("deal", **_keywords(locals())) as call:
        csv = call.out()
        if csv.suffix.lower() in (".html", ".htm"):
            csv = csv.with_suffix(".csv")
        call.run()
        dealt = _tables.read_cards(csv, has_words=items is not None)
        dealt.attrs["seed"] = seed
        for event in call.events("items"):
            dealt.attrs["items"] = event["names"]
        if ends_on is not None:
            calls = csv.with_suffix(".calls.txt")
            dealt.attrs["calls"] = _tables.read_calls(calls, has_words=items is not None)
        return dealt


def play(
    calls: Data,
    *,
    deck: Data | None = None,
    deck_order: str | None = None,
    deck_columns: Words | None = None,
    deck_title_rows: int | None = None,
    deck_sheet: Words | None = None,
    deck_cards: Numbers | None = None,
    items: Data | None = None,
    labels: bool = False,
    card: int | str | None = None,
    game: Game | None = None,
    size: int | tuple[int, int] | str | None = None,
    balls: int | None = None,
    free: bool | None = None,
    ranges: bool | None = None,
    pattern: Words | None = None,
    need: int | None = None,
    diagonals: bool = False,
    out: File | None = None,
    force: bool = False,
    quiet: bool = False,
    **others: Never,
) -> Result:
    """Checks real calls, as in `play([7, 22, 41, 58], deck="cards.csv")`.

    The result's `winners` has a row for each card that won, and `card=` shows how one card stands.
    Without `deck=`, `calls` must name a file that also holds the boards.
    """
    with Call("play", **_keywords(locals(), but="calls")) as call:
        csv = call.out()
        text = call.run(_inputs.as_file("calls", calls, call.scratch))
        result = Result(_tables.empty_summary(), text)
        result.winners = _tables.read_winners(csv)
        result._save = partial(_saving.table, {".csv": csv.read_bytes()})
        return result


def merge(
    runs: Runs,
    *,
    ties: Ties | None = None,
    by: Numbers | None = None,
    chance: float | str | None = None,
    mine: int | None = None,
    out: File | None = None,
    summary: File | Iterable[File] | None = None,
    force: bool = False,
    quiet: bool = False,
    **others: Never,
) -> Result:
    """Adds up the shards of a run, or runs with different seeds, as in `merge([first, second])`.

    Each is a result, any file of a saved run, or a folder of them.
    """
    with Call("merge", **_keywords(locals(), but="runs")) as call:
        return _one_run(call, *_files_of(runs, call.scratch))


def report(
    runs: Runs,
    *,
    by: Numbers | None = None,
    chance: float | str | None = None,
    mine: int | None = None,
    out: File | None = None,
    summary: File | Iterable[File] | None = None,
    force: bool = False,
    quiet: bool = False,
    **others: Never,
) -> Result:
    """Compares runs. Each is a result, any file of a saved run, or a folder of them."""
    with Call("report", **_keywords(locals(), but="runs")) as call:
        result, _ = _study(call, *_files_of(runs, call.scratch))
        result._points = [Point.of_report(event) for event in call.events("point")]
        return result


def load(
    path: Result | File,
    *,
    ties: Ties | None = None,
    by: Numbers | None = None,
    chance: float | str | None = None,
    mine: int | None = None,
    out: File | None = None,
    summary: File | Iterable[File] | None = None,
    force: bool = False,
    quiet: bool = False,
    **others: Never,
) -> Result:
    """Opens a saved run from any of its files, a folder of runs, or a summary table.

    `by=`, `chance=` and `mine=` put new questions to the games already played, and so does `ties=`
    for one run. `path` may be a result too.
    """
    options = _keywords(locals(), but="path")
    if isinstance(path, Result):
        is_several = len(path._points) > 1
    else:
        path = Path(path).expanduser()
        if _tables.is_summary(path):
            return _summary_table(path, options)
        is_several = path.is_dir()
    if is_several:
        if ties is not None:
            raise ValueError("ties= is for one run; load each with it, and report() the results")
        return report(path, **options)
    # Merging one run writes its tables afresh from its record, which may be newer than they.
    with Call("merge", **options) as call:
        call.shows_receipt = False
        return _one_run(call, *_files_of(path, call.scratch))


def _keywords(arguments: Mapping[str, Any], but: str = "") -> dict[str, Any]:
    """The options among the `locals()` of a function that has only just begun."""
    named = {name: value for name, value in arguments.items() if name not in ("others", but)}
    return {**named, **arguments["others"]}


def _files_of(runs: Runs, scratch: Path) -> list[Path]:
    """A file for each run. As with files, a result that is given twice counts once."""
    files: list[Path] = []
    seen: list[Result] = []
    for run in _options.items("runs", runs):
        if isinstance(run, str | bytes | os.PathLike):
            files.append(Path(_options.spelled("runs", run)))
        elif not isinstance(run, Result):
            raise ValueError(f"a run must be a result or a path, not a {type(run).__name__}")
        elif run not in seen:
            seen.append(run)
            for record in run._records():
                files.append(scratch / f"run{len(files) + 1}.json")
                files[-1].write_bytes(record)
    return files


def _summarise(call: Call, *inputs: Path) -> Result:
    """Runs a command whose `out=` is not its summary."""
    return _result(*call.summarise([".csv", ".html"], *inputs))


def _study(call: Call, *inputs: Path) -> tuple[Result, dict[str, bytes]]:
    """Runs a command that gives only a summary, which may later be saved in any of its formats."""
    text, summaries = call.summarise([".csv", ".html", ".json", ".svg"], *inputs)
    result = _result(text, summaries)
    if summaries:
        result._save = partial(_saving.summary, summaries)
    return result, summaries


def _result(text: str, summaries: Mapping[str, bytes]) -> Result:
    if not summaries:  # As after dry_run=True.
        return Result(_tables.empty_summary(), text)
    return Result(_tables.read_summary(summaries[".csv"]), text, summaries[".html"].decode())


def _one_run(call: Call, *inputs: Path) -> Result:
    csv = call.out()
    result = _summarise(call, *inputs)
    if result.html:
        run = Point.of_run(csv)
        result._points = [run]
        result._save = partial(_saving.run, run)
    return result


def _summary_table(path: Path, options: Mapping[str, object]) -> Result:
    if any(value is not None and value is not False for value in options.values()):
        raise ValueError(f"{path} is a summary, not a run, so it takes no options")
    table = path.read_bytes()
    result = Result(_tables.read_summary(table), f"The summary table of {path}")
    result._save = partial(_saving.summary, {".csv": table})
    return result
