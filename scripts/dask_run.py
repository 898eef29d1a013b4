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
import logging
import os
import re
import shlex
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path

import cloudpickle  # type: ignore[import-untyped]
from distributed import Client, Event, KilledWorker, LocalCluster, as_completed, wait
from distributed.client import ClosedClientError
from tqdm.auto import tqdm

NOT_FOR_WORKERS = {
    **dict.fromkeys(["--deck", "--items"], "give it to this script, before the --"),
    **dict.fromkeys(
        ["--by", "--chance", "--mine", "--summary"], "give it to `bingosim report` afterwards"
    ),
    "--trace": "use `bingosim montecarlo`",
}
KEPT = "Finished shards are kept; run the same command again."

# A killed worker cannot end its bingosim, so this program does, when the worker's pipe closes.
WATCHER = """
import os, shutil, signal, sys
sys.stdin.read()
os.kill(int(sys.argv[1]), getattr(signal, "SIGKILL", signal.SIGTERM))
shutil.rmtree(sys.argv[2])
"""


class RunError(Exception):
    """A run that cannot go on, with the exit status that bingosim would give."""

    def __init__(self, message: str, status: int = 1) -> None:
        super().__init__(message, status)
        self.message, self.status = message, status

    def __str__(self) -> str:
        return self.message


@contextmanager
def watching(pid: int, scratch: Path | None) -> Iterator[None]:
    """End a process and remove its scratch folder, should this process die meanwhile."""
    command = [sys.executable, "-I", "-S", "-c", WATCHER, str(pid), str(scratch or "")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as watcher:
        try:
            yield
        finally:
            watcher.kill()


def call(
    command: Sequence[str], folder: Path | None = None, stop: Event | None = None
) -> tuple[str, str]:
    """Run bingosim, or end it once `stop` is set, and return its output and its warnings."""
    pipe = subprocess.PIPE
    try:
        process = subprocess.Popen(command, cwd=folder, stdout=pipe, stderr=pipe, encoding="utf-8")
    except OSError as error:
        where = f"on {socket.gethostname()}" + (", a worker" if stop else "")
        problem = f"cannot run {command[0]} {where}: {error.strerror}; see --bingosim"
        raise RunError(problem) from error
    with process, ExitStack() as stack:
        stack.callback(process.kill)
        if stop:
            stack.enter_context(watching(process.pid, folder))
        while not (stop and stop.is_set()):
            with suppress(subprocess.TimeoutExpired):
                output, errors = process.communicate(timeout=0.5)
                if process.returncode == 0:
                    return output, errors
                message = errors.strip().rpartition("error: ")[2] or f"{command[0]} was killed"
                raise RunError(message, max(process.returncode, 1))
    return "", ""


def play_shard(
    command: Sequence[str], shard: str, deck: bytes | None, stop: Event, items: bytes | None = None
) -> bytes:
    """Play one shard in a scratch folder, and return its record."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        options = ["--shard", shard, "--threads", "1", "--quiet", "--out", "shard.csv"]
        for option, contents in {"deck": deck, "items": items}.items():
            if contents is not None:
                (folder / option).write_bytes(contents)
                options += [f"--{option}", option]
        call([*command, *options], folder, stop)
        return b"" if stop.is_set() else (folder / "shard.json").read_bytes()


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
    if path.exists() and not re.search(r" trials?, seed \d+, ", path.read_text("utf-8", "replace")):
        raise RunError(f"{path} is not the plan of a run; move it, or choose another --out")
    if any(folder.glob("*.json")) and path.exists() and path.read_bytes() != plan.encode():
        raise RunError(
            f"{folder} holds shards of another run ({path.read_text().strip()}); "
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
    client: Client,
    command: Sequence[str],
    deck: bytes | None,
    paths: Sequence[Path],
    items: bytes | None = None,
) -> None:
    """Save the record of each shard at its path, unless it is there already."""
    if not client.nthreads():
        print("Waiting for workers.", file=sys.stderr)
    stop = Event(client=client)
    # Unlike scattered data, a task's result is made again if its worker is lost.
    sent = None if deck is None else client.submit(bytes, deck)

    # A local function is sent whole, so that no other machine needs to import this file.
    def play(index: int, deck: bytes | None, stop: Event) -> bytes:
        return play_shard(command, f"{index}/{count}", deck, stop, items)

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
    inputs = {"deck": deck, "items": items}
    cards = [f"--{option}={path}" for option, path in inputs.items() if path is not None]

    plan, warnings = call([*command, *output, *cards, f"--shard=0/{shards}", "--dry-run"])
    print(warnings, end="", file=sys.stderr)
    folder = Path(f"{out}.shards")
    claim(folder, plan)
    paths = [folder / f"{index}.json" for index in range(shards)]
    sent = {option: Path(path).read_bytes() for option, path in inputs.items() if path is not None}
    with nullcontext(client) if client else local_client() as cluster:
        play_shards(cluster, command, sent.get("deck"), paths, sent.get("items"))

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
    parser.add_argument("--shards", type=int, default=64, help="default: %(default)s")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--scheduler", help="the address of a cluster; default: start a local one")
    where.add_argument("--workers", type=int, help="for a local cluster; default: one a core")
    parser.add_argument("--bingosim", default="bingosim", help="the command, here and on workers")
    parser.add_argument("--force", action="store_true", help="replace a long run at --out")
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
