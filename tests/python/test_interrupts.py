"""Stopping a run that would never end, from a real Jupyter kernel and from a script."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import psutil
import pytest
from jupyter_client.manager import start_new_kernel

import bingosim

ENDLESS = "import bingosim; bingosim.montecarlo(trials=1e18, seed=1, threads=1{})"


def playing_child(pid):
    """Waits until the process has a child that is well into its run."""
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        for child in psutil.Process(pid).children():
            if child.name() == "bingosim" and child.cpu_times().user > 0.2:
                return child
        time.sleep(0.02)
    raise TimeoutError


def next_message(client, kind):
    while (message := client.get_iopub_msg(timeout=60))["msg_type"] != kind:
        pass
    return message["content"]


def test_a_kernel_shows_progress_and_an_interrupt_stops_the_run(folder):
    manager, client = start_new_kernel()
    try:
        client.execute(ENDLESS.format(""), stop_on_error=False)
        child = playing_child(manager.provisioner.pid)
        assert "% of" in next_message(client, "stream")["text"]
        manager.interrupt_kernel()
        assert next_message(client, "error")["ename"] == "KeyboardInterrupt"
        assert not child.is_running()
        assert list(folder.glob("bingosim*")) == []

        client.execute(ENDLESS.format(", out='kept.csv'"))
        child = playing_child(manager.provisioner.pid)
        manager.interrupt_kernel()
        assert "resume=True" in "".join(next_message(client, "error")["traceback"])
        assert not child.is_running()
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    assert (folder / "kept.json").exists()


@contextmanager
def endless_script(options):
    """Gives a Python in a process group of its own, and its command once that is playing."""
    # A shell starts a background job with Ctrl-C ignored, and children inherit that.
    listen = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); "
    words = [sys.executable, "-c", listen + ENDLESS.format(options)]
    with subprocess.Popen(words, stderr=subprocess.PIPE, process_group=0) as python:
        try:
            yield python, playing_child(python.pid)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(python.pid, signal.SIGKILL)


def trials_kept():
    with pytest.warns(UserWarning, match="missing"):
        return bingosim.load("kept.csv").counts["count"].sum()


def test_an_interrupt_that_reaches_python_alone_also_saves_the_run():
    with endless_script(", out='kept.csv'") as (python, child):
        python.send_signal(signal.SIGINT)
        assert b"KeyboardInterrupt\nStopped after" in python.communicate()[1]
        assert not child.is_running()
    assert trials_kept() > 0


def test_a_slow_save_is_waited_for():
    with endless_script(", out='kept.csv'") as (python, child):
        child.suspend()
        os.killpg(python.pid, signal.SIGINT)
        with pytest.raises(subprocess.TimeoutExpired):
            python.wait(3)
        child.resume()
        assert b"resume=True continues it" in python.communicate()[1]
    assert trials_kept() > 0


def test_a_second_interrupt_gives_up():
    with endless_script(", out='kept.csv'") as (python, child):
        child.suspend()
        python.send_signal(signal.SIGINT)
        with pytest.raises(subprocess.TimeoutExpired):
            python.wait(1)
        python.send_signal(signal.SIGINT)
        python.communicate(timeout=60)
        assert not child.is_running()


def wait_for_the_end_of(child):
    deadline = time.monotonic() + 60
    with suppress(psutil.NoSuchProcess):
        while child.status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline
            time.sleep(0.02)


@pytest.mark.parametrize(("ending", "trace"), [(signal.SIGTERM, False), (signal.SIGKILL, True)])
def test_the_command_saves_and_stops_when_python_is_ended(ending, trace, folder):
    with endless_script(f", out='kept.csv', trace={trace}") as (python, child):
        python.send_signal(ending)
        wait_for_the_end_of(child)
    assert {path.name for path in folder.iterdir()} == {"kept.csv", "kept.json"}
    assert trials_kept() > 0


def test_a_killed_python_leaves_no_trace_that_nobody_asked_to_keep(folder):
    with endless_script(", trace=True") as (python, child):
        assert list(folder.glob("bingosim-*/*trace*"))
        python.kill()
        wait_for_the_end_of(child)
    assert list(folder.iterdir()) == []
