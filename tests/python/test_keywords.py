"""The keywords of the functions, and the options that they become."""

import inspect
import re
import subprocess
from fractions import Fraction
from pathlib import Path
from typing import get_args

import jedi
import numpy as np
import pytest

import bingosim
from bingosim import _command, _options

COMMANDS = ["montecarlo", "exact", "sweep", "prizes", "deal", "play", "merge", "report"]
# These are the command's arguments, not its options.
ARGUMENTS = {"calls", "runs", "path"}


def printed(*words):
    return subprocess.check_output([_command.binary(), *words], encoding="utf-8")


def keywords(function):
    parameters = inspect.signature(getattr(bingosim, function)).parameters
    return {name: it for name, it in parameters.items() if name not in {*ARGUMENTS, "others"}}


def test_there_is_a_function_for_each_command():
    listed = printed("--help").partition("Commands:")[2].partition("Options:")[0]
    assert set(re.findall(r"^  (\w+)", listed, re.MULTILINE)) == {*COMMANDS, "completions", "help"}


@pytest.mark.parametrize(
    ("function", "command"), [(it, it) for it in COMMANDS] + [("load", "merge")]
)
def test_the_keywords_are_the_options_of_the_command(function, command):
    options = re.findall(r"^ +(?:-\w, )?--([a-z-]+)( <[^>]+>)?$", printed(command, "--help"), re.M)
    takes_a_value = {flag.replace("-", "_"): bool(value) for flag, value in options}
    for name in ["help", *(f"no_{switch}" for switch in _options.NEGATABLE)]:
        takes_a_value.pop(name, None)
    assert takes_a_value == {
        name: keyword.annotation not in (bool, bool | None)
        for name, keyword in keywords(function).items()
    }


def test_a_keyword_has_one_type_and_one_default_in_all_functions():
    first = {}
    for function in [*COMMANDS, "load"]:
        for name, keyword in keywords(function).items():
            assert keyword.annotation is not keyword.empty
            form = (keyword.annotation, keyword.default)
            assert first.setdefault(name, form) == form, name


@pytest.mark.parametrize(("name", "choices"), [("game", bingosim.Game), ("ties", bingosim.Ties)])
def test_the_choices_are_those_of_the_command(name, choices):
    with pytest.raises(ValueError) as error:
        bingosim.exact(**{name: "?"})
    listed = re.search(r"possible values: (.*)\]", str(error.value))[1]
    assert tuple(listed.split(", ")) == get_args(choices)


def test_an_editor_completes_them():
    found = jedi.Script("import bingosim\nbingosim.montecarlo(tr").complete()
    assert {"trace=", "trials="} <= {completion.name for completion in found}


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"trials": 1e8, "seed": np.uint64(2**63), "mine": None}, f"trials=100000000 seed={2**63}"),
        ({"chance": np.float32(0.1), "precision": Fraction(1, 8)}, "chance=0.1 precision=0.125"),
        ({"free": False, "ranges": np.True_, "force": False}, "no-free ranges"),
        ({"size": (3, 4), "shard": (0, 8), "deck_order": "x"}, "size=3x4 shard=0/8 deck-order=x"),
        ({"by": range(48, 61), "pattern": ["x", "t"]}, "by=48..60 pattern=x pattern=t"),
        ({"by": [50, 52], "deck_title_rows": 0}, "by=50,52 deck-title-rows=0"),
        ({"deck_cards": [range(1, 241), 300]}, "deck-cards=1..240,300"),
        ({"deck_cards": range(1, 6, 2)}, "deck-cards=1,3,5"),
        ({"players": [(20, 3), (25, 6)]}, "players=20x3,25x6"),
        ({"players": "20x3,25x6"}, "players=20x3,25x6"),
        ({"deck_sheet": ["a,b", "c"]}, "deck-sheet=a,b deck-sheet=c"),
        ({"out": "~/a.csv"}, f"out={Path.home() / 'a.csv'}"),
        ({"vary": {"balls": range(30, 81, 10)}}, "vary=balls=30..80:10"),
        ({"vary": {"cards": np.logspace(0, 2, 3)}}, "vary=cards=1,10,100"),
        ({"vary": {"size": [3, (3, 4)], "need": "1..3"}}, "vary=size=3,3x4 vary=need=1..3"),
        ({"vary": {"pattern": ["x", "t,l", ["h", "u"]]}}, "vary=pattern=x,t|l,h|u"),
    ],
)
def test_python_values_become_options(options, words):
    assert " ".join(_options.words(options)) == "--" + words.replace(" ", " --")
