"""The games behind a result. Their files are held in memory, since those on disk may change."""

from dataclasses import dataclass, field, replace
from decimal import Decimal
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd

from . import _tables
from ._call import Call
from ._command import Event

RECORD = ".json"
# The tables beside X.csv, and how each starts. A user's own file may have the same name.
SIDE_FILES = {
    ".winners.csv": ("winners,count,", "winners,exact"),
    ".cards.csv": ("card,id,count,sole",),
}


@dataclass
class Point:
    """A run or a solution, alone or as one of several that are compared."""

    # By what follows X in their names, such as `.csv`. A solved point of a sweep has none.
    files: dict[str, bytes] = field(default_factory=dict)
    # What sets it apart from the others, such as {"cards": 100}.
    values: dict[str, Any] = field(default_factory=dict)
    # The X of its files, where a sweep chose that.
    name: str = ""

    @classmethod
    def of_solution(cls, csv: Path) -> Self:
        files = {".csv": csv.read_bytes()}
        for suffix, headers in SIDE_FILES.items():
            if _tables.start(path := _beside(csv, suffix)).startswith(headers):
                files[suffix] = path.read_bytes()
        return cls(files)

    @classmethod
    def of_run(cls, csv: Path) -> Self:
        run = cls.of_solution(csv)
        run.files[RECORD] = _beside(csv, RECORD).read_bytes()
        return run

    @classmethod
    def of_sweep(cls, event: Event) -> Self:
        if not event["run"]:
            return cls(values=_values(event))
        csv = Path(event["run"])
        return replace(cls.of_run(csv), values=_values(event), name=csv.stem)

    @classmethod
    def of_report(cls, event: Event) -> Self:
        """Only the record is taken, since the tables beside it may be older, or gone."""
        return cls({RECORD: Path(event["run"]).read_bytes()}, _values(event))

    def table(self, suffix: str) -> pd.DataFrame | None:
        """One of its tables, with a column for each thing that sets the point apart."""
        if self.files.keys() == {RECORD}:
            with Call.silent("merge") as call:
                csv = call.out()
                call.run(self.write_record(call.scratch))
                self.files = Point.of_run(csv).files
        if suffix not in self.files:
            return None
        table = _tables.read_counts(self.files[suffix])
        return table.assign(**{name: it for name, it in self.values.items() if name not in table})

    def write_record(self, folder: Path) -> Path:
        path = folder / f"run{RECORD}"
        path.write_bytes(self.files[RECORD])
        return path


def _beside(csv: Path, suffix: str) -> Path:
    stem = csv.stem if csv.suffix.lower() == ".csv" else csv.name
    return csv.with_name(stem + suffix)


def _values(event: Event) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for name, text in zip(event["names"], event["values"], strict=True):
        if name in ("free", "ranges"):
            values[name] = text == "yes"
        elif name in ("cards", "strips", "balls", "need", "trials"):
            values[name] = int(Decimal(text))
        elif name == "seed":
            values[name] = np.uint64(text)
        else:
            values[name] = text
    return values
