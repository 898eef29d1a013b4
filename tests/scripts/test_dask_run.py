"""The Dask driver on a real two-worker cluster. `bingosim` must be on the PATH."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil
import pytest
from distributed import Client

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


def test_a_cluster_that_cannot_import_the_script_plays_a_run():
    def start(*arguments):
        local = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0"]
        command = ["dask", *arguments, "--scheduler-file", "cluster.txt", *local]
        process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
        stack.callback(process.terminate)

    with ExitStack() as stack:
        start("scheduler", "--port", "0")
        start("worker", "--no-nanny")
        with Client(scheduler_file="cluster.txt") as client:
            dask_run.run(999, seed=2, out="run.csv", options="--cards 3", shards=4, client=client)
    assert_equals_one_process("--trials", "999", "--seed", "2", "--cards", "3")


def test_stopping_ends_the_shards_that_are_being_played():
    def players():
        children = psutil.Process(driver.pid).children(recursive=True)
        return [child for child in children if is_playing(child)]

    def is_playing(process):
        with suppress(psutil.Error):
            return "shard.csv" in process.cmdline()

    run = ["--trials", "1e15", "--seed", "1", "--out", "run.csv", "--workers", "1"]
    with subprocess.Popen([sys.executable, dask_run.__file__, *run]) as driver:
        while not (playing := players()):
            assert driver.poll() is None
            time.sleep(0.1)
        driver.terminate()
    _, alive = psutil.wait_procs(playing, timeout=10)
    for process in alive:
        process.kill()
    assert not alive


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ({"options": ["--free"]}, "even side"),
        ({"options": ["--by", 15]}, "bingosim report"),
        ({"shards": 101}, "at least 101"),
        ({"out": "run.json"}, "must name a CSV"),
        ({"out": DECK, "deck": DECK}, "would replace an input"),
    ],
)
def test_mistakes_are_refused_before_any_work(mistake, message):
    with pytest.raises(dask_run.RunError, match=message) as refused:
        dask_run.run(100, **{"seed": 1, "out": "run.csv", **mistake})
    assert refused.value.status == 2
    assert not list(Path().iterdir())
