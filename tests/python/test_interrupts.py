"""Stopping a run that would never end, from a real Jupyter kernel and from a script."""

import signal
import subprocess
import sys
import time

import psutil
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


def test_an_interrupt_that_reaches_python_alone_also_saves_the_run(recwarn):
    # A shell starts a background job with Ctrl-C ignored, and children inherit that.
    listen = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); "
    program = listen + ENDLESS.format(", out='kept.csv'")
    with subprocess.Popen([sys.executable, "-c", program], stderr=subprocess.PIPE) as python:
        child = playing_child(python.pid)
        python.send_signal(signal.SIGINT)
        assert b"KeyboardInterrupt\nStopped after" in python.communicate()[1]
    assert not child.is_running()
    assert bingosim.load("kept.csv").counts["count"].sum() > 0
    assert "missing" in str(recwarn.pop().message)
