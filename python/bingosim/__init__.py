"""Fast, unbiased bingo statistics, as pandas tables.

    >>> run = bingosim.montecarlo(trials=1e8, seed=42)
    >>> run.summary.query("statistic == 'share'")

Each function runs the `bingosim` command that came with this package. Its keywords are the
command's options, with `_` for `-`; `bingosim montecarlo --help` lists them. Nothing is left on
disk unless `out=` or another option names a file. A mistake raises `ValueError`.
"""

import os
from collections.abc import Iterable, Mapping
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from . import _command, _options, _tables
from ._result import Result

__all__ = ["Result", "exact", "load", "montecarlo", "sweep"]
__version__ = version(__name__)


def montecarlo(**options: object) -> Result:
    """Plays random games, as in `montecarlo(game="75-ball", cards=100, trials=1e6, seed=1)`."""
    return _run("montecarlo", options)


def exact(**options: object) -> Result:
    """Computes the true probabilities, as in `exact(game="75-ball", cards=100, by=15)`."""
    return _run("exact", options)


def sweep(vary: Mapping[str, Iterable[object]], **options: object) -> Result:
    """Tries every combination of some values, as in `sweep(vary={"size": range(3, 9)})`."""
    return _run("sweep", {"vary": vary, **options})


def load(path: str | os.PathLike[str], **options: object) -> Result:
    """Opens a saved run from any of its files, or a summary table such as a sweep's.

    A run takes the options of `merge`, so `ties=`, `by=`, `chance=` and `mine=` put new questions
    to the games already played.
    """
    path = Path(path).expanduser()
    if not _tables.is_summary(path):
        # Merging one run writes its tables afresh from its record, which may be newer than they.
        return _run("merge", options, path)
    if options:
        raise ValueError(f"{path} is a summary, not a run, so it takes no options")
    return Result(_tables.read(path), text=f"The summary table of {path}")


def _run(command: str, options: Mapping[str, object], *inputs: Path) -> Result:
    options = dict(options)
    # The command's own --quiet would also withhold the text that a result shows.
    quiet, is_kept = bool(options.pop("quiet", False)), options.get("out") is not None
    if options.get("resume") and not is_kept:
        raise ValueError("resume=True needs out=, to know which run to continue")
    out = _options.output_file(options.pop("out", None))

    with TemporaryDirectory(prefix="bingosim-") as scratch:
        summary, page = Path(scratch, "summary.csv"), Path(scratch, "summary.html")
        has_counts = command != "sweep"
        if has_counts and not out:
            out = str(Path(scratch, "run.csv"))
        words = [command, *_options.words({"out": out, "summary": [summary, page]})]
        words += _options.words(options)
        if inputs:
            words += ["--", *map(str, inputs)]
        lines = _command.run(words, quiet=quiet, is_kept=is_kept).splitlines()
        text = "\n".join(line for line in lines if scratch not in line and line != "Merged 1 run")
        if not summary.exists():  # As after dry_run=True.
            return Result(_tables.empty_summary(), text=text.strip())
        table = _tables.read(summary)
        tables = _tables.of_run(out) if has_counts and out else {}
        return Result(table, text=text.strip(), html=page.read_text(encoding="utf-8"), **tables)
