"""Finds the `bingosim` command, runs it, and stops it when Python is interrupted."""

import os
import re
import subprocess
import sys
import sysconfig
import warnings
from contextlib import suppress
from functools import cache
from importlib.metadata import files
from pathlib import Path
from tempfile import TemporaryFile

# Seconds for a command that has seen an interrupt to save its run. A second signal would end it.
GRACE = 2
# The frames from `_relay` up to the user's call, which is where a warning should point.
CALLER = 5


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


def run(words: list[str], *, quiet: bool, is_kept: bool) -> str:
    """The command's output. `is_kept` says whether a stopped run has somewhere to save itself."""
    # The output goes to a file, since a full pipe would stall the command while notes are read.
    with (
        TemporaryFile("w+", encoding="utf-8", errors="replace") as output,
        subprocess.Popen(
            [binary(), *words],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            # Jupyter asks all programs for colour, which would end up in the text.
            env={**os.environ, "NO_COLOR": "1", "CLICOLOR_FORCE": ""},
        ) as process,
    ):
        try:
            problem = _relay(process, quiet)
            status = process.wait()
        except BaseException as interruption:
            if is_kept and (stopped := _stop(process)):
                interruption.add_note(stopped)
            raise
        finally:
            process.kill()
            process.wait()
        if status in (1, 2):
            raise ValueError(problem)
        if status:
            raise RuntimeError(problem or f"bingosim ended with status {status}")
        output.seek(0)
        return output.read()


def _relay(process: subprocess.Popen[str], quiet: bool) -> str:
    """Passes on progress and warnings until the command ends, and gives its last words, if any."""
    assert process.stderr
    for line in process.stderr:
        if line.startswith(("error: ", "Stopped after ")):
            return _for_python(line + process.stderr.read())
        if line.startswith("warning: "):
            warnings.warn(line.removeprefix("warning: ").strip(), stacklevel=CALLER)
        elif not quiet:
            print(line, end="", file=sys.stderr, flush=True)
    return ""


def _stop(process: subprocess.Popen[str]) -> str:
    """Lets the command save what it has, and gives its account of that."""
    # Ctrl-C and Jupyter signal the command too, but other interrupts reach Python alone.
    with suppress(subprocess.TimeoutExpired):
        process.wait(GRACE)
    process.terminate()
    last_words = re.search(r"Stopped after .*", process.communicate()[1], re.DOTALL)
    return _for_python(last_words[0]) if last_words else ""


def _for_python(message: str) -> str:
    """A message without the parts that only a shell user could follow."""
    message = re.sub(r"\n+(Usage: |For more information).*", "", message, flags=re.DOTALL)
    message = re.sub(r"To continue:\n.*", "With out=, resume=True continues it.", message)
    return message.removeprefix("error: ").strip()
