"""The command's CSV files as tables whose types never depend on what they happen to hold."""

import io
from pathlib import Path

import pandas as pd

SUMMARY = (
    "statistic,of,turn,value,ci_low,ci_high,exact,"
    "game,size,balls,free,ranges,pattern,need,cards,ties,trials,seed"
)
# The files beside X.csv, and how each starts. A user's own file may have the same name.
SIDE_FILES = {"winners": ("winners,count,", "winners,exact"), "cards": ("card,id,count,sole",)}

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
# These have gaps in a summary, so they need pandas' integers that can be missing.
GAPPED = {"turn": "Int64", "trials": "Int64", "seed": "UInt64"}


def read(path: Path) -> pd.DataFrame:
    return _parse(path, is_summary(path))


def empty_summary() -> pd.DataFrame:
    return _parse(io.StringIO(SUMMARY), has_gaps=True)


def of_run(csv: str) -> dict[str, pd.DataFrame]:
    """The table in the file that `--out` named, and those beside it."""
    tables = {"counts": read(Path(csv))}
    stem = csv[:-4] if csv.lower().endswith(".csv") else csv
    for name, headers in SIDE_FILES.items():
        if _start(path := Path(f"{stem}.{name}.csv")).startswith(headers):
            tables[name] = read(path)
    if "cards" in tables:
        # The file has a ' before an id that a spreadsheet would run as a formula.
        ids = tables["cards"]["id"]
        tables["cards"]["id"] = ids.str.replace(r"^'(\s*[=+@-])", r"\1", regex=True)
    return tables


def is_summary(path: Path) -> bool:
    return _start(path).startswith(SUMMARY)


def _start(path: Path) -> str:
    if not path.is_file():
        return ""
    with path.open(encoding="utf-8", errors="replace") as file:
        return file.read(len(SUMMARY))


def _parse(source: Path | io.StringIO, has_gaps: bool) -> pd.DataFrame:
    gapped = GAPPED if has_gaps else {}
    # Those are read as text first, since pandas may round large ones by way of a float.
    types = TYPES | dict.fromkeys(gapped, "str")
    table = pd.read_csv(
        source, dtype=types, keep_default_na=False, na_values=[""], compression=None
    )
    for name, kind in gapped.items():
        numbers = [None if pd.isna(text) else int(text) for text in table[name]]
        table[name] = pd.Series(numbers, dtype=object).astype(pd.api.types.pandas_dtype(kind))
    return table
