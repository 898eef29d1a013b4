#!/usr/bin/env python3
"""Spread a bingosim run over a Dask cluster, and merge its shards.

    scripts/dask_run.py --trials 1e10 --seed 1 --out hall.csv -- --game 75-ball --cards 100

From a notebook:

    from dask_run import run
    run("1e10", seed=1, out="hall.csv", options=["--game", "75-ball"], client=client)

Workers need the bingosim command and no shared file system. Finished shards are kept in a folder
beside the output, so the same call continues a run that was stopped.
"""

import argparse
import hashlib
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

import cloudpickle  # type: ignore[import-untyped]
from distributed import Client, KilledWorker, LocalCluster, as_completed
from tqdm.auto import tqdm


class RunError(Exception):
    """A run that cannot go on, with the exit status that bingosim would give."""

    def __init__(self, message: str, status: int = 1) -> None:
        super().__init__(message, status)
        self.message, self.status = message, status

    def __str__(self) -> str:
        return self.message


def call(command: Sequence[str], folder: Path | None = None) -> str:
    """Run bingosim and return what it prints."""
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    except OSError as error:
        raise RunError(f"cannot run {command[0]}: {error.strerror}; see --bingosim") from error
    if done.returncode != 0:
        message = done.stderr.strip().removeprefix("error: ")
        raise RunError(message or f"{command[0]} was killed", max(done.returncode, 1))
    return done.stdout


def play_shard(command: Sequence[str], shard: str, deck: bytes | None) -> bytes:
    """Play one shard in a scratch folder, and return its record."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        options = ["--shard", shard, "--threads", "1", "--quiet", "--out", "shard.csv"]
        if deck is not None:
            (folder / "deck").write_bytes(deck)
            options += ["--deck", "deck"]
        call([*command, *options], folder)
        return (folder / "shard.json").read_bytes()


def save(path: Path, contents: bytes) -> None:
    """Write a file so that it is either whole or absent."""
    draft = path.with_suffix(".part")
    with draft.open("wb") as file:
        file.write(contents)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def claim(folder: Path, plan: dict[str, object]) -> None:
    """Make the folder for shards, or check that those in it belong to this run."""
    folder.mkdir(exist_ok=True)
    path = folder / "plan.txt"
    if any(folder.glob("*.json")) and path.exists() and json.loads(path.read_bytes()) != plan:
        raise RunError(
            f"{folder} holds shards of another run, {path.read_text()}; "
            "continue that one, remove the folder, or choose another --out"
        )
    save(path, json.dumps(plan).encode())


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


def run(
    trials: int | str,
    *,
    seed: int,
    out: str | Path,
    options: Sequence[str] = (),
    deck: str | Path | None = None,
    shards: int = 64,
    client: Client | None = None,
    bingosim: str = "bingosim",
    force: bool = False,
) -> str:
    """Play the run, write `out` and the files beside it, and return the summary.

    `options` are those of `bingosim montecarlo` for the game and the tie rule.
    """
    if shards < 1:
        raise RunError("--shards must be at least 1", 2)
    if any(option.partition("=")[0] == "--deck" for option in options):
        raise RunError("give --deck to this script, so that it is sent to the workers", 2)
    if Path(bingosim).name != bingosim:
        bingosim = str(Path(bingosim).resolve())
    cards = None if deck is None else Path(deck).read_bytes()
    command = [bingosim, "montecarlo", *options, "--seed", str(seed), "--trials"]
    # One trial here shows any mistake in the options before a cluster is busy with it.
    play_shard([*command, "1"], "0/1", cards)

    folder = Path(f"{out}.shards")
    digest = None if cards is None else hashlib.sha256(cards).hexdigest()
    claim(folder, {"options": [*command[2:], str(trials)], "shards": shards, "deck": digest})
    paths = [folder / f"{index}.json" for index in range(shards)]
    missing = [index for index, path in enumerate(paths) if not path.exists()]

    with ExitStack() as stack:
        client = client or stack.enter_context(local_client())
        progress = stack.enter_context(
            tqdm(total=shards, initial=shards - len(missing), unit="shard")
        )
        # Unlike scattered data, a task's result is made again if its worker is lost.
        sent = None if cards is None else client.submit(bytes, cards)
        tasks = {
            client.submit(
                play_shard, [*command, str(trials)], f"{index}/{shards}", sent, retries=2
            ): index
            for index in missing
        }
        stack.callback(client.cancel, list(tasks))
        for task in as_completed(tasks):
            save(paths[tasks[task]], task.result())
            task.release()
            progress.update()

    merge = [bingosim, "merge", f"--out={Path(out).absolute()}", *(["--force"] if force else [])]
    summary = call([*merge, *(path.name for path in paths)], folder)
    shutil.rmtree(folder)
    return summary


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--trials", required=True, help="the total over all shards, such as 1e10")
    parser.add_argument("--seed", required=True, type=int, help="fixes the games played")
    parser.add_argument("--out", required=True, help="the merged CSV file")
    parser.add_argument("--deck", help="a file of cards, which is sent to the workers")
    parser.add_argument("--shards", type=int, default=64, help="default: %(default)s")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--scheduler", help="the address of a cluster; default: start a local one")
    where.add_argument("--workers", type=int, help="for a local cluster; default: one a core")
    parser.add_argument("--bingosim", default="bingosim", help="the command, here and on workers")
    parser.add_argument("--force", action="store_true", help="replace a long run at --out")
    parser.add_argument("options", nargs="*", help="after --, options for the game and the ties")
    return parser.parse_args()


def main() -> int:
    arguments = vars(parse_arguments())
    scheduler, workers = arguments.pop("scheduler"), arguments.pop("workers")
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        with Client(scheduler) if scheduler else local_client(workers) as client:
            print(run(client=client, **arguments), end="")
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except (RunError, OSError, KilledWorker) as error:
        print(f"error: {error}", file=sys.stderr)
        return error.status if isinstance(error, RunError) else 1
    finally:
        if any(Path(f"{arguments['out']}.shards").glob("*.json")):
            print("Finished shards are kept; run the same command to continue.", file=sys.stderr)
    return 0


if __name__ == "__main__":
    sys.exit(main())
else:
    # Workers on other machines cannot import this file, so its functions travel with each task.
    cloudpickle.register_pickle_by_value(sys.modules[__name__])
