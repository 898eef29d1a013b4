#!/usr/bin/env python3
"""Spread a bingosim run over a Dask cluster, and merge its shards.

    scripts/dask_run.py --trials 1e10 --seed 1 --out hall.csv -- --game 75-ball --cards 100

From a notebook:

    from dask_run import run
    run("1e10", seed=1, out="hall.csv", options="--game 75-ball")

Workers need the bingosim command and no shared file system. Finished shards are kept in a folder
beside the output, so the same call continues a run that was stopped.
"""

import argparse
import json
import logging
import os
import re
import shlex
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

import cloudpickle  # type: ignore[import-untyped]
from distributed import Client, Event, KilledWorker, LocalCluster, as_completed, wait
from distributed.client import ClosedClientError
from tqdm.auto import tqdm

NOT_FOR_WORKERS = {
    **dict.fromkeys(["--deck", "--items", "--called"], "give it to this script, before the --"),
    **dict.fromkeys(
        ["--by", "--chance", "--mine", "--summary"], "give it to `bingosim report` afterwards"
    ),
    "--trace": "use `bingosim montecarlo`",
}
KEPT = "Finished shards are kept; run the same command again."


class RunError(Exception):
    """A run that cannot go on, with the exit status that bingosim would give."""

    def __init__(self, message: str, status: int = 1) -> None:
        super().__init__(message, status)
        self.message, self.status = message, status

    def __str__(self) -> str:
        return self.message


def start(command: Sequence[str], role: str, **settings: Any) -> subprocess.Popen[str]:
    try:
        return subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8", **settings)
    except OSError as error:
        where = f"{socket.gethostname()}, {role}"
        problem = f"cannot run {command[0]} on {where}: {error.strerror}; see --bingosim"
        raise RunError(problem) from error


def call(command: Sequence[str], folder: Path | None = None) -> tuple[str, str]:
    """Run bingosim on this machine, and return its output and its warnings."""
    with start(command, "this machine", cwd=folder, stdout=subprocess.PIPE) as process:
        try:
            output, errors = process.communicate()
        finally:
            process.kill()
    if process.returncode:
        message = errors.strip().rpartition("error: ")[2] or f"{command[0]} was killed"
        raise RunError(message, max(process.returncode, 1))
    return output, errors


def play_shard(
    command: Sequence[str], shard: str, inputs: Mapping[str, bytes], stop: Event
) -> bytes:
    """Play one shard in a scratch folder, and return its record, or nothing once `stop` is set."""
    with tempfile.TemporaryDirectory() as folder:
        options = ["--shard", shard, "--threads", "1", "--quiet", "--out", "shard.csv"]
        for option, contents in inputs.items():
            Path(folder, option).write_bytes(contents)
            options += [f"--{option}", option]
        # If this worker is killed, bingosim sees its input close, and stops and removes the folder.
        variables = os.environ | {"BINGOSIM_SUPERVISED": "1", "BINGOSIM_SCRATCH": folder}
        settings = {"cwd": folder, "env": variables, "stdin": subprocess.PIPE}
        with start([*command, *options], "a worker", **settings) as process:
            try:
                while process.poll() is None:
                    if stop.is_set():
                        return b""
                    with suppress(subprocess.TimeoutExpired):
                        process.wait(0.5)
            finally:
                process.kill()
            if process.returncode:
                raise RunError(last_words(process), max(process.returncode, 1))
        return Path(folder, "shard.json").read_bytes()


def last_words(process: subprocess.Popen[str]) -> str:
    """Why a supervised bingosim failed. Its messages are JSON objects, one on each line."""
    lines = process.communicate()[1].splitlines() or ["bingosim was killed"]
    try:
        return str(json.loads(lines[-1])["text"])
    except ValueError:
        return "\n".join(lines)


def save(path: Path, contents: bytes) -> None:
    """Write a file so that it is either whole or absent."""
    draft = path.with_suffix(".part")
    with draft.open("wb") as file:
        file.write(contents)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def claim(folder: Path, plan: str) -> None:
    """Make the folder for shards, or check that those in it belong to this run."""
    folder.mkdir(exist_ok=True)
    path = folder / "plan.txt"
    earlier = path.read_text("utf-8", "replace") if path.exists() else ""
    if earlier and not re.search(r" trials?, seed \d+, ", earlier):
        raise RunError(f"{path} is not the plan of a run; move it, or choose another --out")
    if any(folder.glob("*.json")) and earlier != plan:
        raise RunError(
            f"{folder} holds shards of another run ({earlier.strip() or 'not of this script'}); "
            "continue that one, remove the folder, or choose another --out"
        )
    save(path, plan.encode())


@contextmanager
def local_client(workers: int | None = None) -> Iterator[Client]:
    """A cluster on this machine alone, by default with a worker for each core."""
    with (
        LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


def play_shards(
    client: Client, command: Sequence[str], inputs: Mapping[str, bytes], paths: Sequence[Path]
) -> None:
    """Save the record of each shard at its path, unless it is there already."""
    if not client.nthreads():
        print("Waiting for workers.", file=sys.stderr)
    stop = Event(client=client)
    # Unlike scattered data, a task's result is made again if its worker is lost.
    sent = client.submit(lambda: inputs)

    # A local function is sent whole, so that no other machine needs to import this file.
    def play(index: int, inputs: Mapping[str, bytes], stop: Event) -> bytes:
        return play_shard(command, f"{index}/{count}", inputs, stop)

    count = len(paths)
    missing = [index for index, path in enumerate(paths) if not path.exists()]
    tasks = {client.submit(play, index, sent, stop, retries=2): index for index in missing}
    try:
        with tqdm(total=count, initial=count - len(tasks), unit="shard") as progress:
            for task in as_completed(list(tasks)):
                save(paths[tasks[task]], task.result())
                del tasks[task]
                progress.update()
    except (CancelledError, OSError, RuntimeError, ClosedClientError) as error:
        if client.status == "running" and not isinstance(error, CancelledError):
            raise
        tasks.clear()
        raise RunError(f"the scheduler was lost, or cancelled the shards. {KEPT}") from error
    finally:
        if tasks:
            stop.set()
            with suppress(TimeoutError):
                wait(list(tasks), timeout=5)
            client.cancel(list(tasks))


def run(
    trials: int | str,
    *,
    seed: int,
    out: str | Path,
    options: str | Sequence[object] = (),
    deck: str | Path | None = None,
    items: str | Path | None = None,
    called: str | Path | None = None,
    shards: int = 64,
    client: Client | None = None,
    bingosim: str = "bingosim",
    force: bool = False,
) -> str:
    """Play the run, write `out` and the files beside it, and return the summary.

    `options` are those of `bingosim montecarlo` for the game and the tie rule.
    """
    words = shlex.split(options) if isinstance(options, str) else [str(word) for word in options]
    for word in words:
        if advice := NOT_FOR_WORKERS.get(word.partition("=")[0]):
            raise RunError(f"{word} cannot go to the workers; {advice}", 2)
    if str(out) == "-" or Path(out).is_char_device() or Path(out).is_fifo():
        raise RunError("--out must be an ordinary file", 2)
    if Path(bingosim).name != bingosim:
        bingosim = str(Path(bingosim).resolve())
    command = [bingosim, "montecarlo", *words, "--seed", str(seed), "--trials", str(trials)]
    output = [f"--out={Path(out).absolute()}", *(["--force"] if force else [])]
    given = {"deck": deck, "items": items, "called": called}
    inputs = {option: Path(path) for option, path in given.items() if path is not None}
    cards = [f"--{option}={path}" for option, path in inputs.items()]

    plan, warnings = call([*command, *output, *cards, f"--shard=0/{shards}", "--dry-run"])
    print(warnings, end="", file=sys.stderr)
    folder = Path(f"{out}.shards")
    claim(folder, plan)
    paths = [folder / f"{index}.json" for index in range(shards)]
    sent = {option: path.read_bytes() for option, path in inputs.items()}
    with nullcontext(client) if client else local_client() as cluster:
        play_shards(cluster, command, sent, paths)

    summary, _ = call([bingosim, "merge", *output, *(path.name for path in paths)], folder)
    for path in [*paths, folder / "plan.txt"]:
        path.unlink()
    with suppress(OSError):  # The user has put files of their own there.
        folder.rmdir()
    return summary


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--trials", required=True, help="the total over all shards, such as 1e10")
    parser.add_argument("--seed", required=True, type=int, help="fixes the games played")
    parser.add_argument("--out", required=True, help="the merged CSV file")
    parser.add_argument("--deck", help="a file of cards, which is sent to the workers")
    parser.add_argument("--items", help="the labels that may be called, which are sent too")
    parser.add_argument("--called", help="the calls that are out already, which are sent too")
    parser.add_argument("--shards", type=int, default=64, help="default: %(default)s")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--scheduler", help="the address of a cluster; default: start a local one")
    where.add_argument("--workers", type=int, help="for a local cluster; default: one a core")
    parser.add_argument("--bingosim", default="bingosim", help="the command, here and on workers")
    parser.add_argument("--force", action="store_true", help="replace whatever is at --out")
    parser.add_argument("options", nargs="*", help="after --, options for the game and the ties")
    arguments = parser.parse_args()
    if arguments.workers is not None and arguments.workers < 1:
        parser.error("--workers must be at least 1")
    return arguments


def main() -> int:
    arguments = vars(parse_arguments())
    scheduler, workers = arguments.pop("scheduler"), arguments.pop("workers")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    # Dask logs a traceback for each broken connection, which would bury the line that matters.
    for handler in logging.getLogger("distributed").handlers:
        handler.addFilter(lambda record: not record.exc_info)
    try:
        with Client(scheduler) if scheduler else local_client(workers) as client:
            print(run(client=client, **arguments), end="")
    except (KeyboardInterrupt, SystemExit) as stop:
        print(f"Stopped. {KEPT}", file=sys.stderr)
        return 128 + (signal.SIGTERM if isinstance(stop, SystemExit) else signal.SIGINT)
    except (RunError, OSError, KilledWorker) as error:
        print(f"error: {error}", file=sys.stderr)
        return error.status if isinstance(error, RunError) else 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
else:
    # The functions that a task calls must travel with it too.
    cloudpickle.register_pickle_by_value(sys.modules[__name__])
