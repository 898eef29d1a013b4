"""The command's CSV files as tables whose types never depend on what they happen to hold."""

import csv
import io
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

SUMMARY = (
    "statistic,of,turn,value,ci_low,ci_high,exact,"
    "game,size,balls,free,ranges,pattern,need,cards,ties,trials,seed"
)

WHOLE = ["turn", "count", "trials", "cards", "balls", "need", "winners", "card", "sole", "shared"]
FRACTIONS = ["value", "probability", "ci_low", "ci_high", "exact"]
# An id such as 0001 or NA stays as it is.
TEXT = ["statistic", "of", "location", "kind", "fraction", "id", "game", "size", "pattern", "ties"]
TYPES = (
    dict.fromkeys(WHOLE, "int64")
    | dict.fromkeys(FRACTIONS, "float64")
    | dict.fromkeys(TEXT, "str")
    | dict.fromkeys(["free", "ranges"], "bool")
)
# Only an empty cell is missing, and a file's name says nothing of what it holds.
PLAIN: dict[str, Any] = {"keep_default_na": False, "na_values": [""], "compression": None}
# A trace is read in parts of this many games, since its text is far larger than its numbers.
TRACE_PART = 100_000


def read_summary(contents: bytes) -> pd.DataFrame:
    table = _read_with_gaps(contents, {"turn": "Int64", "trials": "Int64", "need": "Int64"})
    table["of"] = _unguarded(table["of"])
    # Only the figures for a whole game or night of prizes have no `need`.
    if table["need"].notna().all():
        table["need"] = table["need"].astype("int64")
    return table


def empty_summary() -> pd.DataFrame:
    return read_summary(SUMMARY.encode())


def read_counts(contents: bytes) -> pd.DataFrame:
    """The main CSV of a run or a solution, or a table beside it."""
    table = _read_with_gaps(contents, {})
    if "id" in table:
        table["id"] = _unguarded(table["id"])
    return table


def read_trace(path: Path) -> pd.DataFrame:
    types = {"trial": "int64", "turn": "int64"}
    types |= dict.fromkeys(["locations", "board", "card", "draws"], "str")
    parts = []
    with pd.read_csv(path, dtype=types, chunksize=TRACE_PART, **PLAIN) as reader:
        for part in reader:
            part["board"] = np.array([int(marks, 16) for marks in part["board"].tolist()], "uint64")
            part["card"] = _arrays(part["card"])
            part["draws"] = _arrays(part["draws"])
            parts.append(part)
    return pd.concat(parts)


def _arrays(texts: "pd.Series[str]") -> "pd.Series[Any]":
    """Cells such as `7 12 3` as arrays, which are slices of one so that all are parsed at once."""
    cells = texts.tolist()
    numbers = np.fromstring(" ".join(cells), dtype=np.int32, sep=" ")
    arrays, start = np.empty(len(cells), dtype=object), 0
    for row, cell in enumerate(cells):
        end = start + cell.count(" ") + 1
        arrays[row], start = numbers[start:end], end
    return pd.Series(arrays, index=texts.index)


def read_games(path: Path) -> pd.DataFrame:
    types = {"trial": "int64", "prize": "str", "turn": "int64", "card": "int64", "paid": "float64"}
    games = _read_csv(path, types | {"game": "str"})
    for name in games.columns.intersection(["prize", "game"]):
        games[name] = _unguarded(games[name])
    return games


def read_winners(path: Path) -> pd.DataFrame:
    """What `play` writes. With labels, `number` is the label, and there are no sums or scores."""
    types = dict.fromkeys(["rank", "board", "turn"], "int64")
    types |= dict.fromkeys(["number", "locations", "unmarked", "score", "id"], "str")
    winners = _read_csv(path, types)
    has_labels = winners["score"].isna().any()
    number = winners["number"]
    winners["number"] = _unguarded(number) if has_labels else number.astype("int64")
    for name in ["unmarked", "score"]:
        winners[name] = _integers(winners[name], "Int64")
    if "id" in winners:
        winners["id"] = _unguarded(winners["id"])
    return winners


def read_cards(path: Path, has_words: bool) -> pd.DataFrame:
    """What `deal` writes: for each card a title such as `Card 7`, its rows, and an empty row."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        lines = list(csv.reader(file))
    height = next(n for n, line in enumerate(lines) if not any(line)) - 1
    ids = [title[0].partition(" ")[2] for title in lines[:: height + 2]]
    rows = [line for n, line in enumerate(lines) if 1 <= n % (height + 2) <= height]
    index = pd.MultiIndex.from_product([ids, range(1, height + 1)], names=["id", "row"])
    columns = range(1, len(rows[0]) + 1)
    if has_words:
        return pd.DataFrame(rows, index, columns, dtype="str").apply(_unguarded)
    numbers = [[int(cell) if cell.isdecimal() else 0 for cell in row] for row in rows]
    return pd.DataFrame(numbers, index, columns, dtype="int64")


def read_calls(path: Path, has_words: bool) -> list[str] | list[int]:
    """What `deal --ends-on` writes: a call on each line."""
    calls = path.read_text(encoding="utf-8-sig").splitlines()
    return calls if has_words else [int(call) for call in calls]


def _unguarded(texts: "pd.Series[str]") -> "pd.Series[str]":
    """The files have a ' before text that a spreadsheet would run as a formula."""
    return texts.str.replace(r"^'(\s*[=+@-])", r"\1", regex=True)


def is_summary(path: Path) -> bool:
    return start(path).startswith(SUMMARY)


def start(path: Path) -> str:
    """Enough of a file to tell its kind."""
    if not path.is_file():
        return ""
    with path.open(encoding="utf-8", errors="replace") as file:
        return file.read(len(SUMMARY))


def _read_with_gaps(contents: bytes, gapped: Mapping[str, str]) -> pd.DataFrame:
    """The `gapped` columns get pandas' integers that can be missing. So does `seed`, which pooled
    runs lack."""
    gapped = {**gapped, "seed": "UInt64"}
    table = _read_csv(io.BytesIO(contents), TYPES | dict.fromkeys(gapped, "str"))
    for name, kind in gapped.items():
        if name in table:
            table[name] = _integers(table[name], kind)
    return table


def _read_csv(source: Path | io.BytesIO, types: Mapping[str, str]) -> pd.DataFrame:
    table: pd.DataFrame = pd.read_csv(source, dtype=types, **PLAIN)
    return table


def _integers(texts: "pd.Series[str]", kind: str) -> "pd.Series[Any]":
    """Whole numbers with gaps. pandas itself may round large ones by way of a float."""
    numbers = [None if pd.isna(text) else int(text) for text in texts]
    column = pd.Series(numbers, dtype=object)
    # Only the score of a board of huge numbers can pass 64 bits. It stays exact, as Python's own.
    fits = kind == "UInt64" or all(number < 2**63 for number in numbers if number)
    return column.astype(pd.api.types.pandas_dtype(kind)) if fits else column
