"""Writes the files of a result. The command does so, and so decides what may be replaced."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from ._call import Call
from ._points import RECORD, Point

SEED_FILE = "seed.txt"


def run(point: Point, path: Path, force: bool) -> None:
    """Merging one run writes all its files from its record."""
    with Call.silent("merge", out=path, force=force) as call:
        call.run(point.write_record(call.scratch))


def table(files: Mapping[str, bytes], path: Path, force: bool) -> None:
    """The CSV of `exact` or `play`, with any side file."""
    _copy({f"table{suffix}": contents for suffix, contents in files.items()}, path, force)


def summary(formats: Mapping[str, bytes], path: Path, force: bool) -> None:
    suffix = ".html" if path.suffix.lower() == ".htm" else path.suffix.lower()
    if suffix not in formats:
        raise ValueError(f"{path} must end in {' or '.join(formats)}")
    _copy({f"summary{suffix}": formats[suffix]}, path, force)


def sweep(
    formats: Mapping[str, bytes],
    points: Sequence[Point],
    seed: bytes | None,
    path: Path,
    force: bool,
) -> None:
    folder = path.with_suffix(".runs")
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder}: expected a folder for the sweep's runs, or nothing")
    summary(formats, path, force)
    runs = [point for point in points if RECORD in point.files]
    for point in runs:
        folder.mkdir(exist_ok=True)
        run(point, folder / f"{point.name}.csv", force)
    if runs and seed:
        # The command knows a seed's file by the runs that are named after it.
        beside = {f"{point.name}.csv": b"" for point in runs}
        _copy({SEED_FILE: seed, **beside}, folder / SEED_FILE, force)


def _copy(files: Mapping[str, bytes], path: Path, force: bool) -> None:
    """Has the first of some files written to `path`. The others are those that go with it."""
    with Call.silent("copy", out=path, force=force) as call:
        for name, contents in files.items():
            (call.scratch / name).write_bytes(contents)
        call.run(call.scratch / next(iter(files)))
