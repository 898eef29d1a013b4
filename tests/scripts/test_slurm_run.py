"""The Slurm script, with a stand-in for sbatch. `bingosim` must be on the PATH."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "scripts/slurm_run.sh"
RUN = ["--game", "30-ball", "--cards", "5", "--trials", "3001", "--seed", "1"]

# Notes its options, and runs the job at once with the variables that Slurm would set.
SBATCH = """
import argparse, json, os, subprocess, sys

parser = argparse.ArgumentParser()
for flag in "--parsable", "--requeue", "--exclusive":
    parser.add_argument(flag, action="store_true")
for name in "job-name open-mode output dependency kill-on-invalid-dep comment".split():
    parser.add_argument(f"--{name}")
parser.add_argument("-c", "--cpus-per-task")
parser.add_argument("-a", "--array")
parser.add_argument("command", nargs=argparse.REMAINDER)
job = parser.parse_args()
with open("jobs.jsonl", "a") as jobs:
    print(json.dumps(vars(job)), file=jobs)

slurm = {"SLURM_CPUS_ON_NODE": "3" if job.exclusive else job.cpus_per_task or "1"}
if job.cpus_per_task:
    slurm["SLURM_CPUS_PER_TASK"] = job.cpus_per_task
first, last = map(int, (job.array or "0-0").partition("%")[0].split("-"))
for index in map(str, range(first, last + 1)):
    with open(job.output.replace("%a", index), "a") as log:
        variables = {**os.environ, **slurm, "SLURM_ARRAY_TASK_ID": index}
        subprocess.run(job.command, env=variables, stdout=log, stderr=log, check=True)
print("41;cluster")
"""


@pytest.fixture(autouse=True)
def cluster(tmp_path, monkeypatch):
    sbatch = tmp_path / "bin/sbatch"
    sbatch.parent.mkdir()
    sbatch.write_text(f"#!{sys.executable}{SBATCH}")
    sbatch.chmod(0o755)
    monkeypatch.setenv("PATH", f"{sbatch.parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.delenv("SLURM_CPUS_PER_TASK", raising=False)
    monkeypatch.chdir(tmp_path)


def submit(*options, sbatch="", check=True):
    return subprocess.run(
        [SCRIPT, "3", "my run.csv", *options],
        env={**os.environ, "SBATCH_OPTIONS": sbatch},
        capture_output=True,
        text=True,
        check=check,
    )


def jobs():
    return [json.loads(line) for line in Path("jobs.jsonl").read_text().splitlines()]


def log(name):
    return Path(f"my run.csv.shards/{name}.log").read_text()


def test_the_merged_run_is_that_of_one_process_even_with_resume():
    assert "array 41 and merge 41;" in submit(*RUN, "--resume").stdout
    subprocess.run(["bingosim", "montecarlo", *RUN, "--out", "one.csv", "-q"], check=True)
    assert Path("my run.csv").read_bytes() == Path("one.csv").read_bytes()

    submit(*RUN, "--force")
    assert "No further trials were played" in log(2)


@pytest.mark.parametrize(
    ("sbatch", "threads"),
    [("", "1 thread "), ("--exclusive", "3 threads"), ("--cpus-per-task 2", "2 threads")],
)
def test_a_task_plays_on_the_cpus_that_it_was_given(sbatch, threads):
    submit(*RUN, sbatch=sbatch)
    assert threads in log(0)


def test_sbatch_options_keep_their_quotes_and_stay_text():
    submit(*RUN, sbatch='--comment "my $(touch ran) *" --dependency afterok:7')
    assert [job["comment"] for job in jobs()] == ["my $(touch ran) *"] * 2
    assert [job["dependency"] for job in jobs()] == ["afterok:7", "afterok:41"]


@pytest.mark.parametrize("throttle", ["--array 0-2%2", "--array=%2", "-a %2", "-a0-2%2"])
def test_a_throttle_reaches_the_array_alone(throttle):
    submit(*RUN, sbatch=throttle)
    assert [job["array"] for job in jobs()] == ["0-2%2", None]


def test_questions_and_summaries_are_of_the_whole_run():
    submit("--by", "20", *RUN, "--mine=2", "--summary", "s.csv")
    assert jobs()[0]["command"][4:] == RUN
    assert "Bingo within 20 balls" in log("merge") and "With 2 of the 5 cards" in log("merge")
    assert Path("s.csv").read_text().endswith(",3001,1\n")


def test_a_file_of_the_users_is_refused_before_anything_is_submitted():
    Path("my run.csv").write_text("mine")
    assert submit(*RUN, check=False).returncode == 1
    assert not Path("jobs.jsonl").exists()
    submit(*RUN, "--force")
    assert Path("my run.csv").read_text().startswith("turn,")


@pytest.mark.parametrize(
    ("options", "sbatch", "message"),
    [
        (["--by", "31"], "", "from 1 to 30"),
        (["--trace", "t.csv"], "", "cannot --trace"),
        ([], '--comment "open', "cannot read SBATCH_OPTIONS"),
    ],
)
def test_mistakes_are_refused_before_anything_is_submitted(options, sbatch, message):
    refused = submit(*RUN, *options, sbatch=sbatch, check=False)
    assert refused.returncode == 2 and message in refused.stderr
    assert [path.name for path in Path().iterdir()] == ["bin"]
