"""One use of a command, with a temporary folder for the files that the user did not name."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

import numpy as np
import pandas as pd

from . import _command, _inputs, _options

Reader = Callable[[Path], pd.DataFrame]


class Call:
    def __init__(self, command: str, /, **options: object) -> None:
        self.command = command
        self.options = options
        # The command's own --quiet would also withhold the text that a result shows.
        self.hidden_events = {"note", "other"} if options.pop("quiet", False) else set()
        self.is_kept = options.get("out") is not None
        self.shows_receipt = True
        self._events: list[_command.Event] = []

    @classmethod
    def silent(cls, command: str, /, **options: object) -> Self:
        """A call that only writes a result out again. Its warnings came when it was made."""
        call = cls(command, **options, quiet=True)
        call.hidden_events.add("warning")
        return call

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
        return _options.output_file("out=", self.options["out"])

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
        options = _inputs.with_files(self.options, self.scratch)
        words = [self.command, *_options.words(options), "--", *map(str, inputs)]
        text, self._events = _command.run(words, self.scratch, self.hidden_events, self.is_kept)
        lines = text.rstrip().splitlines()
        for receipt in self.events("receipt") if self.shows_receipt else []:
            lines += [it for it in receipt["text"].splitlines() if str(self.scratch) not in it]
        return _command.without_folder("\n".join(lines).strip(), self.scratch)

    def summarise(self, suffixes: Iterable[str], *inputs: Path) -> tuple[str, dict[str, bytes]]:
        """Runs the command, and gives what it prints and its summary in each of some formats."""
        files = [self.scratch / f"summary{suffix}" for suffix in suffixes]
        asked = self.options.get("summary")
        others = [] if asked is None else _options.items("summary", asked)
        self.options["summary"] = [*files, *others]
        text = self.run(*inputs)
        return text, {file.suffix: file.read_bytes() for file in files if file.exists()}

    def events(self, kind: str) -> list[_command.Event]:
        return [event for event in self._events if event["kind"] == kind]


def _read_if_unchanged(read: Reader, path: Path, written: int) -> pd.DataFrame:
    if path.stat().st_mtime_ns != written:
        raise ValueError(f"{path} has been written again since this result was made")
    return read(path)
