"""Lists and tables as the files that the command reads. The command itself checks them."""

import csv
import json
import os
from collections.abc import Iterable, Mapping
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from . import _options


def with_files(options: Mapping[str, object], scratch: Path) -> dict[str, object]:
    """The same options, with a file in `scratch` for each list and table."""
    options = dict(options)
    deck = options.get("deck")
    # Dealt cards need not show every item that may be called, so they carry the list.
    if isinstance(deck, pd.DataFrame) and options.get("items") is None:
        options["items"] = deck.attrs.get("items")
    # A loop over the calls of a game starts with none.
    called = options.get("called")
    if isinstance(called, list | tuple | np.ndarray | pd.Series) and len(called) == 0:
        del options["called"]
    for name in ("items", "deck", "called", "table"):
        if options.get(name) is not None:
            options[name] = as_file(name, options[name], scratch)
    return options


def as_file(name: str, value: object, scratch: Path) -> Path:
    """The file that the option names, or a new one that holds its list or table."""
    if isinstance(value, str | bytes | os.PathLike):
        path = _options.spelled(name, value)
        if path in ("-", "/dev/stdin"):
            raise ValueError(f"{name}= cannot read standard input; give a file, a list or a table")
        return Path(path)
    if not isinstance(value, Iterable):
        raise ValueError(f"{name}= must be a file, a list or a table")
    if name == "deck":
        return _write_deck(value, scratch)
    if name == "table":
        prizes = pd.DataFrame(value).convert_dtypes()
        for column in prizes.select_dtypes("Float64"):
            prizes[column] = prizes[column].map(_options.amount, na_action="ignore")
        return _write_table(prizes, scratch / "table.csv")
    return _write_list(name, value, scratch / f"{name}.txt")


def _write_list(name: str, values: Iterable[Any], path: Path) -> Path:
    if isinstance(values, pd.DataFrame):
        if len(values.columns) != 1:
            raise ValueError(f"{name}= takes one column, and this table has {len(values.columns)}")
        values = values.iloc[:, 0]
    if isinstance(values, set | frozenset | Mapping):
        raise ValueError(f"{name}= must be a list, since its order matters")
    with path.open("w", encoding="utf-8", newline="") as file:
        # Quotes keep a comma or a bar in a title from being read as a separator.
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
        for place, value in enumerate(map(_plain, values), 1):
            if isinstance(value, str):
                value = " ".join(value.split())
            if value is None or value == "" or isinstance(value, list | dict):
                raise ValueError(f"{name}= needs a word or a number in place {place}")
            writer.writerow([value])
    return path


def _write_deck(deck: Iterable[Any], scratch: Path) -> Path:
    if isinstance(deck, pd.DataFrame):
        if deck.index.names != ["id", "row"]:
            return _write_table(deck, scratch / "deck.csv")
        # What `deal` gives. An id may come again, as when two deals are joined.
        cards: list[dict[str, Any]] = []
        for (card, row), *cells in deck.itertuples(name=None):
            if not cards or cards[-1]["id"] != card or row == 1:
                cards.append({"id": card, "grid": []})
            cards[-1]["grid"].append(cells)
        deck = cards
    path = scratch / "deck.json"
    path.write_text(json.dumps(_plain(deck)), encoding="utf-8")
    return path


def _write_table(table: pd.DataFrame, path: Path) -> Path:
    # pandas numbers the rows and columns that have no names, which must not pass for data.
    has_headings = not all(isinstance(heading, Real) for heading in table.columns)
    has_ids = any(name is not None for name in table.index.names)
    # A column with gaps holds floats, and 45 must not be written as 45.0.
    table.convert_dtypes().to_csv(path, header=has_headings, index=has_ids, encoding="utf-8")
    return path


def _plain(value: Any) -> Any:
    """Arrays, tables and NumPy's numbers as the lists and numbers of JSON."""
    if isinstance(value, str | int):
        return value
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, pd.DataFrame):
        value = value.to_numpy()
    if isinstance(value, Iterable):
        return [_plain(item) for item in value]
    if pd.isna(value):
        return None
    if isinstance(value, Real):
        return int(float(value)) if float(value).is_integer() else float(value)
    return str(value)
