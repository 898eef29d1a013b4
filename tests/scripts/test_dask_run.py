"""The Dask driver on a real two-worker cluster. `bingosim` must be on the PATH."""

import os
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from distributed import Client

import dask_run

DECK = Path(__file__).parents[1] / "data/decks/blocks.txt"
ENDLESS = [sys.executable, dask_run.__file__, "--trials=1e15", "--seed=1", "--out=run.csv"]


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cluster():
    """A scheduler and a worker, each started as a command of its own."""

    def start(*arguments):
        local = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0"]
        command = ["dask", *arguments, "--scheduler-file", "cluster.txt", *local]
        process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
        stack.callback(process.kill)
        return process

    with ExitStack() as stack:
        scheduler = start("scheduler", "--port", "0")
        worker = start("worker", "--no-nanny", "--nthreads", "1")
        client = stack.enter_context(Client(scheduler_file="cluster.txt"))
        yield SimpleNamespace(scheduler=scheduler, worker=worker, client=client)


def wait_for_player(parent):
    """The bingosim that plays a shard below `parent`, once it has had time to begin."""
    while True:
        assert parent.poll() is None
        for child in psutil.Process(parent.pid).children(recursive=True):
            with suppress(psutil.Error):
                if "shard.csv" in child.cmdline() and child.cpu_times().user > 0.2:
                    return child
        time.sleep(0.05)


def assert_ends(player):
    def is_playing():
        with suppress(psutil.NoSuchProcess):
            return player.status() != psutil.STATUS_ZOMBIE

    deadline = time.monotonic() + 60
    while is_playing():
        if time.monotonic() > deadline:
            player.kill()
            pytest.fail("bingosim was left running")
        time.sleep(0.05)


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


def test_a_cluster_that_cannot_import_the_script_plays_each_kind_of_run(cluster):
    Path("calls.txt").write_text("7 22 41")
    run = {"seed": 2, "out": "run.csv", "shards": 4, "client": cluster.client}
    same = ["--trials", "999", "--seed", "2"]
    for options in [["--cards", "3"], ["--strips", "2"]]:
        dask_run.run(999, **run, options=options)
        assert_equals_one_process(*same, *options)
    dask_run.run(999, **run, deck=DECK, called="calls.txt")
    assert_equals_one_process(*same, "--deck", DECK, "--called", "calls.txt")


def test_a_failure_on_a_worker_gives_the_commands_message():
    never = SimpleNamespace(is_set=lambda: False)
    with pytest.raises(dask_run.RunError, match=r"^[^{]*even side") as failed:
        dask_run.play_shard(["bingosim", "montecarlo", "--seed=1", "--free"], "0/2", {}, never)
    assert failed.value.status == 2


def test_a_users_files_among_the_shards_are_kept(cluster):
    Path("run.csv.shards").mkdir()
    plan, notes = Path("run.csv.shards/plan.txt"), Path("run.csv.shards/notes.txt")
    plan.write_text("mine")
    with pytest.raises(dask_run.RunError, match="not the plan of a run"):
        dask_run.run(99, seed=2, out="run.csv", shards=2, client=cluster.client)
    record = plan.rename(plan.with_name("0.json"))
    with pytest.raises(dask_run.RunError, match="another run"):
        dask_run.run(99, seed=2, out="run.csv", shards=2, client=cluster.client)
    record.rename(notes)
    dask_run.run(99, seed=2, out="run.csv", shards=2, client=cluster.client)
    assert list(notes.parent.iterdir()) == [notes]
    assert notes.read_text() == "mine"


def test_stopping_ends_the_shards_that_are_being_played():
    with subprocess.Popen([*ENDLESS, "--workers", "1"]) as driver:
        player = wait_for_player(driver)
        driver.terminate()
    assert_ends(player)


def test_a_killed_worker_leaves_no_bingosim_and_no_folder(cluster):
    with subprocess.Popen([*ENDLESS, "--scheduler", cluster.client.scheduler.address]) as driver:
        player = wait_for_player(cluster.worker)
        folder = Path(player.cwd())
        cluster.worker.kill()
        driver.terminate()
    assert_ends(player)
    assert not folder.exists()


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_a_lost_scheduler_is_told_in_a_line(cluster, how):
    command = [*ENDLESS, "--scheduler", cluster.client.scheduler.address]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as driver:
        player = wait_for_player(cluster.worker)
        cluster.client.close()
        cluster.scheduler.send_signal(how)
        errors = driver.communicate()[1]
    assert driver.returncode == 1
    assert "Finished shards are kept" in errors and "Traceback" not in errors, errors
    assert_ends(player)


@pytest.mark.parametrize(
    ("mistake", "message", "status"),
    [
        ({"options": ["--free"]}, "even side", 2),
        ({"options": ["--by", 15]}, "bingosim report", 2),
        ({"options": "--summary=s.csv"}, "bingosim report", 2),
        ({"options": "--called calls.txt"}, "before the --", 2),
        ({"shards": 101}, "each shard needs a trial", 2),
        ({"out": "run.json"}, "run.json.*CSV", 2),
        ({"out": "mine.csv"}, "mine.csv.*--force", 1),
        ({"out": "mine.csv", "deck": "mine.csv", "force": True}, "would replace an input", 1),
    ],
)
def test_mistakes_are_refused_before_any_work(mistake, message, status):
    mine = Path(shutil.copy(DECK, "mine.csv"))
    with pytest.raises(dask_run.RunError, match=message) as refused:
        dask_run.run(100, **{"seed": 1, "out": "run.csv", **mistake})
    assert refused.value.status == status
    assert list(Path().iterdir()) == [mine]
    assert mine.read_bytes() == DECK.read_bytes()
