"""One use of a command, with a temporary folder for the files that the user did not name."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

import numpy as np
import pandas as pd

from . import _command, _inputs, _options, _tables
from ._result import Result

Reader = Callable[[Path], pd.DataFrame]


class Call:
    def __init__(self, command: str, options: Mapping[str, object]) -> None:
        self.command, self.options = command, dict(options)
        # The command's own --quiet would also withhold the text that a result shows.
        self.quiet = bool(self.options.pop("quiet", False))
        self.is_kept = self.options.get("out") is not None
        self.shows_receipt = True
        self._events: list[_command.Event] = []

    def __enter__(self) -> Self:
        self._folder = TemporaryDirectory(prefix="bingosim-")
        self.scratch = Path(self._folder.name)
        return self

    def __exit__(self, *_: object) -> None:
        self._folder.cleanup()

    def out(self) -> Path:
        """The file of `out=`, which is a temporary one unless the user named it."""
        if not self.is_kept:
            self.options["out"] = self.scratch / "out.csv"
        return _options.output_file("out", self.options["out"])

    def optional_file(self, name: str) -> Path | None:
        """The file of an option such as `trace=`, for which True asks for a temporary one."""
        value = self.options.get(name)
        if isinstance(value, bool | np.bool_):
            value = self.options[name] = self.scratch / f"{name}.csv" if value else None
        return None if value is None else Path(_options.spelled(name, value))

    def large_table(self, path: Path | None, read: Reader) -> Callable[[], pd.DataFrame] | None:
        """Gives the table when called. A file of the user's may be huge, so it waits until then."""
        if path is None or not path.is_file():
            return None
        if path.parent == self.scratch:
            return partial(read(path).copy, deep=False)
        return partial(_read_if_unchanged, read, path.resolve(), path.stat().st_mtime_ns)

    def run(self, *inputs: Path) -> str:
        """Runs the command, and gives what it prints."""
        for name in ("items", "deck", "table"):
            if self.options.get(name) is not None:
                self.options[name] = _inputs.as_file(name, self.options[name], self.scratch)
        words = [self.command, *_options.words(self.options), "--", *map(str, inputs)]
        text, self._events = _command.run(
            words, self.scratch, quiet=self.quiet, is_kept=self.is_kept
        )
        lines = text.rstrip().splitlines()
        for receipt in self.events("receipt") if self.shows_receipt else []:
            lines += [it for it in receipt["text"].splitlines() if str(self.scratch) not in it]
        return _command.without_folder("\n".join(lines).strip(), self.scratch)

    def summarise(self, *inputs: Path) -> Result:
        """Runs the command, and gives its summary as a table, as text and as a page."""
        table, page = self.scratch / "summary.csv", self.scratch / "summary.html"
        asked = self.options.get("summary")
        others = [] if asked is None else _options.items("summary", asked)
        self.options["summary"] = [table, page, *others]
        text = self.run(*inputs)
        if not table.exists():  # As after dry_run=True.
            return Result(_tables.empty_summary(), text=text)
        html = _command.without_folder(page.read_text(encoding="utf-8"), self.scratch)
        return Result(_tables.read(table), text=text, html=html)

    def events(self, kind: str) -> list[_command.Event]:
        return [event for event in self._events if event["kind"] == kind]


def _read_if_unchanged(read: Reader, path: Path, written: int) -> pd.DataFrame:
    if path.stat().st_mtime_ns != written:
        raise ValueError(f"{path} has been written again since this result was made")
    return read(path)
