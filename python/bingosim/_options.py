"""Python values as the words of a command line. The command itself checks what they mean."""

import os
from collections.abc import Iterable, Iterator, Mapping
from numbers import Real
from pathlib import Path

import numpy as np

File = str | os.PathLike[str]

# What joins the two parts of one value.
PAIRS = {"size": "x", "shard": "/", "players": "x"}
# The switches for which False is not the same as leaving them out.
NEGATABLE = {"free", "ranges"}


def words(options: Mapping[str, object]) -> Iterator[str]:
    for name, value in options.items():
        flag = name.replace("_", "-")
        if isinstance(value, bool | np.bool_):
            if value:
                yield f"--{flag}"
            elif name in NEGATABLE:
                yield f"--no-{flag}"
        elif value is not None:
            # With `=`, a value that starts with a dash is not taken for another option.
            yield from (f"--{flag}={text}" for text in _values(name, value))


def output_file(name: str, value: object) -> Path:
    """The ordinary file that `out=` or `save()` must be given."""
    if isinstance(value, str | bytes | os.PathLike):
        text = spelled(name, value)
        if (
            text != "-"
            and not text.endswith("/")
            and (Path(text).is_file() or not Path(text).exists())
        ):
            return Path(text)
    raise ValueError(f"{name} must name a file, not a folder, a device or a pipe")


def spelled(name: str, value: object) -> str:
    """One value of an option."""
    if isinstance(value, os.PathLike | bytes) or (
        isinstance(value, str) and value.startswith("~/")
    ):
        return str(Path(os.fsdecode(value)).expanduser())
    if isinstance(value, tuple | list | np.ndarray) and name in PAIRS:
        return PAIRS[name].join(spelled(name, part) for part in value)
    if isinstance(value, Real) and "/" in str(value):
        return str(float(value))
    if isinstance(value, Real) and name == "stake":
        return amount(value)
    return str(value).removesuffix(".0") if isinstance(value, Real) else str(value)


def amount(number: object) -> str:
    """Money. The command refuses `1.125`, which some write for 1125, but takes `1.1250`."""
    text = str(number)
    return text + "0" if len(text.partition(".")[2]) == 3 and "e" not in text else text


def _values(name: str, value: object) -> list[str]:
    """The value of each use of an option.

    A list repeats the option. Commas would be unsafe, since `--cards 1,100` is 1100 cards.
    """
    if isinstance(value, Mapping):
        if name != "vary":
            raise ValueError(f"{name}= takes no dict")
        return [f"{varied}={_tried(varied, values)}" for varied, values in value.items()]
    if name in ("by", "deck_cards"):
        return [_numbers(name, value)]
    if name == "players":
        return [",".join(spelled(name, hands) for hands in items(name, value))]
    if isinstance(value, tuple | list) and name in PAIRS:
        return [spelled(name, value)]
    return [spelled(name, item) for item in items(name, value)]


def _numbers(name: str, value: object) -> str:
    """Numbers and ranges of them, as in `1..240,300`."""
    if isinstance(value, range) and value.step == 1 and len(value) > 1:
        return f"{value[0]}..{value[-1]}"
    if isinstance(value, str) or not isinstance(value, Iterable):
        return spelled(name, value)
    return ",".join(_numbers(name, item) for item in items(name, value))


def _tried(name: str, values: object) -> str:
    """What follows `--vary NAME=`."""
    if isinstance(values, str):
        return values
    if isinstance(values, range) and values.step > 0 and values:
        return f"{values[0]}..{values[-1]}" + (f":{values.step}" if values.step > 1 else "")
    if name == "pattern":
        # A comma would start the next point, so the patterns of one game are joined by `|`.
        games = (_values(name, game) for game in items(name, values))
        return ",".join("|".join(game).replace(",", "|") for game in games)
    return ",".join(spelled(name, item) for item in items(name, values))


def items(name: str, value: object) -> list[object]:
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        return [value]
    if not (listed := list(value)):
        raise ValueError(f"{name} is given no values")
    return listed
