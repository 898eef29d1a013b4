"""The Dask driver on a real two-worker cluster. `bingosim` must be on the PATH."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import dask_run

DECK = Path(__file__).parents[1] / "data/decks/blocks.txt"


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def wait_for_shards(count, is_running):
    while len(list(Path("run.csv.shards").glob("*.json"))) < count:
        assert is_running()
        time.sleep(0.02)


def assert_equals_one_process(*options):
    subprocess.run(["bingosim", "montecarlo", *options, "--out", "one.csv", "-q"], check=True)
    for path in Path().glob("one*.csv"):
        assert Path(path.name.replace("one", "run")).read_bytes() == path.read_bytes()
    assert not Path("run.csv.shards").exists()


def test_a_worker_is_killed_mid_run_and_the_result_is_the_same():
    with dask_run.local_client(2) as client, ThreadPoolExecutor() as background:
        workers = client.run(os.getpid)
        assert len(workers) == 2
        running = background.submit(
            dask_run.run, "2e8", seed=3, out="run.csv", deck=DECK, shards=24, client=client
        )
        wait_for_shards(3, lambda: not running.done())
        os.kill(next(iter(workers.values())), signal.SIGKILL)
        assert len(list(Path("run.csv.shards").glob("*.json"))) < 24
        assert "200,000,000 trials" in running.result(timeout=600)
    assert_equals_one_process("--trials", "2e8", "--seed", "3", "--deck", DECK)


def test_a_stopped_command_keeps_its_shards_and_continues():
    run, game = ["--trials", "6e8", "--seed", "5"], ["--game", "30-ball", "--ties", "all"]
    command = [sys.executable, dask_run.__file__, "--out", "run.csv", "--workers", "2", *run]
    with subprocess.Popen([*command, "--", *game], stderr=subprocess.PIPE, text=True) as stopped:
        wait_for_shards(2, lambda: stopped.poll() is None)
        stopped.terminate()
        assert "run the same command" in stopped.communicate()[1]
    assert stopped.returncode == 143
    kept = len(list(Path("run.csv.shards").glob("*.json")))
    assert 2 <= kept < 64

    other = subprocess.run(command, capture_output=True, text=True)
    assert other.returncode == 1 and "shards of another run" in other.stderr

    again = subprocess.run([*command, "--", *game], capture_output=True, text=True, check=True)
    assert f" {kept}/64 " in again.stderr and " 0/64 " not in again.stderr
    assert_equals_one_process(*run, *game)


def test_wrong_options_are_refused_before_any_work():
    with pytest.raises(dask_run.RunError, match="even side") as refused:
        dask_run.run(100, seed=1, out="run.csv", options=["--free"])
    assert refused.value.status == 2
    assert not list(Path().iterdir())
