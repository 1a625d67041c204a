import json

import pytest

from strdict_tools import cli
from strdict_tools.results import Case
from strdict_tools.results.synthetic_test import any_bytes, any_time, write_run

CASES = [Case("dict", name, "int", size) for name in ("hit", "miss") for size in (5, 40, 1000)]
IMPLS = ["compact-3.6", "absl-flat", "boost-flat", "tagged"]
EVERY = ["sparse-3.5", *IMPLS]


def rebuilt(manifest):
    manifest["build"].update(id="two", compiler="another")


def scaled(factor, impls, cases=CASES, true=any_time):
    return lambda case, impl: true(case, impl) * (factor if impl in impls and case in cases else 1)


@pytest.fixture
def compare(tmp_path, capsys):
    def run(*words, cases=CASES, impls=IMPLS, **new):
        write_run(tmp_path / "old", CASES, impls=impls)
        write_run(tmp_path / "new", cases, impls=impls, seed=2, **new)
        status = cli.main(["compare", str(tmp_path / "old"), str(tmp_path / "new"), *words])
        out = capsys.readouterr().out
        return status, json.loads(out) if "--json" in words else out

    return run


@pytest.mark.parametrize(
    "new",
    [
        {},
        {"clock": 1.3, "edit": rebuilt},
        {"time": scaled(1.3, EVERY)},  # Drift that the loop misses, in one and the same build.
        {"time": scaled(1.3, EVERY), "edit": rebuilt, "busy": 1},
        {"time": scaled(0.7, ["sparse-3.5"]), "edit": rebuilt},
        {"time": scaled(0.7, ["sparse-3.5"]), "impls": ["tagged"], "edit": rebuilt},
        {"time": scaled(0.7, IMPLS), "edit": rebuilt},
        {"time": scaled(1.05, ["tagged"])},
    ],
)
def test_drift_and_gains_pass(compare, new):
    status, out = compare("--fail-above", "10", **new)
    assert (status, "No regression of over 10%" in out) == (0, True)


@pytest.mark.parametrize(
    ("new", "blamed"),
    [
        ({"time": scaled(1.15, ["tagged"])}, {"tagged"}),
        ({"time": scaled(1.15, ["tagged"]), "clock": 0.8}, {"tagged"}),
        ({"time": scaled(1.15, ["tagged"], CASES[:1])}, {"tagged"}),
        ({"time": scaled(1.15, ["sparse-3.5"])}, {"sparse-3.5"}),
        ({"time": scaled(1.15, ["sparse-3.5"]), "impls": ["tagged"]}, {"sparse-3.5"}),
        ({"time": scaled(1.15, IMPLS)}, set(IMPLS)),
        ({"time": scaled(1.15, EVERY), "edit": rebuilt}, {"every implementation"}),
        ({"size": scaled(1.15, ["tagged"], true=any_bytes)}, {"tagged"}),
    ],
)
def test_a_slowdown_fails_and_is_blamed_rightly(compare, new, blamed):
    status, out = compare("--fail-above", "10", "--json", **new)
    assert (status, {each["impl"] for each in out["regressions"]}) == (1, blamed)
    assert all(each["ratio"] == pytest.approx(1.15, abs=0.03) for each in out["regressions"])
    assert not out["improvements"]


def test_a_cell_that_now_fails_is_a_regression(compare):
    status, out = compare(
        "--fail-above=10", time=lambda c, i: "failed" if i == "tagged" else any_time(c, i)
    )
    assert (status, "Failing now\n  dict  tagged" in out) == (1, True)


def test_only_common_rows_count_and_differences_are_named(compare):
    cases = [*CASES[2:], Case("dict", "copy", "int", 5)]
    status, out = compare("--json", cases=cases, clock=2, edit=rebuilt)
    assert (status, out["compared"], out["only_old"], out["only_new"]) == (0, 24, 12, 6)
    assert out["time_ratio"] == pytest.approx(2, rel=0.03)
    assert out["differences"] == {"build id": ["one", "two"], "build compiler": ["none", "another"]}


def test_runs_with_nothing_in_common_do_not_pass(compare):
    assert compare("--fail-above=10", cases=[Case("dict", "copy", "int", 5)])[0] == 2
