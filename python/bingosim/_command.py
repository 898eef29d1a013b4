"""Finds the `bingosim` command, runs it, and stops it when Python is interrupted."""

import inspect
import json
import os
import subprocess
import sys
import sysconfig
import warnings
from contextlib import suppress
from functools import cache
from importlib.metadata import files
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

# A line of the command's standard error: an object with a `kind`, and mostly a `text`.
Event = dict[str, Any]


@cache
def binary() -> Path:
    """The command that was installed with this package. One on the PATH may be another release."""
    name = "bingosim.exe" if os.name == "nt" else "bingosim"
    places = [
        Path(__file__).parents[1] / "bin" / name,  # pip install --target
        *(Path(str(file.locate())) for file in files("bingosim") or [] if file.name == name),
        Path(sysconfig.get_path("scripts"), name),
    ]
    for place in places:
        if place.is_file():
            return place.resolve()
    raise FileNotFoundError(f"{places[-1]} is missing; install bingosim again")


def run(
    words: list[str], scratch: Path, hidden_events: set[str], is_kept: bool
) -> tuple[str, list[Event]]:
    """The command's output and events. `is_kept` says whether its files outlive `scratch`."""
    events: list[Event] = []
    variables = {
        "BINGOSIM_SUPERVISED": "1",
        # A killed Python cannot remove this folder, so the command does.
        "BINGOSIM_SCRATCH": str(scratch),
        # Jupyter asks all programs for colour, which would end up in the text.
        "NO_COLOR": "1",
        "CLICOLOR_FORCE": "",
    }
    # The output goes to a file, since a full pipe would stall the command while events are read.
    with (
        TemporaryFile("w+", encoding="utf-8", errors="replace") as output,
        subprocess.Popen(
            [binary(), *words],
            # The command saves and stops when this pipe closes, as it does if Python is killed.
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            env=os.environ | variables,
        ) as process,
    ):
        assert process.stderr
        try:
            for line in process.stderr:
                events.append(_event(line))
                if events[-1]["kind"] not in hidden_events:
                    _pass_on(events[-1], scratch)
            status = process.wait()
        except BaseException as interruption:
            events += _stop(process)
            if is_kept and (last_words := _last_words(events, words[0], is_kept)):
                interruption.add_note(last_words)
            raise
        finally:
            process.kill()
            process.wait()
        problem = without_folder(_last_words(events, words[0], is_kept), scratch)
        if status in (1, 2):
            raise ValueError(problem)
        if status:
            raise RuntimeError(problem or f"bingosim ended with status {status}")
        output.seek(0)
        return output.read(), events


def without_folder(text: str, scratch: Path) -> str:
    """Shortens the names of temporary files, which mean nothing to the user."""
    return text.replace(f"{scratch}{os.sep}", "")


def _event(line: str) -> Event:
    with suppress(ValueError):
        if isinstance(event := json.loads(line), dict):
            return event
    return {"kind": "other", "text": line.rstrip()}


def _pass_on(event: Event, scratch: Path) -> None:
    text = without_folder(event.get("text", ""), scratch)
    if event["kind"] == "warning":
        # The warning points at the user's own line, the first one outside this package.
        frames = inspect.stack(context=0)
        level = sum(Path(frame.filename).parent == Path(__file__).parent for frame in frames)
        warnings.warn(text, stacklevel=level + 1)
    elif event["kind"] in ("note", "other"):
        print(text, file=sys.stderr, flush=True)


def _stop(process: subprocess.Popen[str]) -> list[Event]:
    """Asks the command to stop, and waits while it saves. Only another interrupt ends the wait."""
    assert process.stdin
    assert process.stderr
    # A signal will not do: after a Ctrl-C that the command saw too, it would mean "give up".
    with suppress(OSError), process.stdin as request:
        request.write("\n")
    events = [_event(line) for line in process.stderr]
    process.wait()
    return events


def _last_words(events: list[Event], command: str, is_kept: bool) -> str:
    """Why the command ended early, if it said."""
    for event in reversed(events):
        if event["kind"] == "stopped" and event["can_continue"] and is_kept:
            how = "The same call" if command == "sweep" else "With out=, resume=True"
            return f"{event['text']} {how} continues it."
        if event["kind"] in ("stopped", "error"):
            return str(event["text"])
    return ""
