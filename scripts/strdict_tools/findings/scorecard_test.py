import pytest

from strdict_tools.findings import scorecard
from strdict_tools.results import Case, load_run
from strdict_tools.results.synthetic_test import every_case, write_run

CORE = [
    Case("dict", workload, data, size)
    for workload in ("build", "hit", "miss", "churn")
    for data in ("int", "str")
    for size in (5, 40, 1000, 100_000, 3_000_000)
]


def scores(tmp_path, cases, **options):
    run = load_run(write_run(tmp_path, cases, noise=0, processes=2, **options))
    return {score.target.label: score for score in scorecard.scores(run)}


def test_each_cell_is_held_against_its_own_best_order_keeping_rival(tmp_path):
    def time(case, impl):
        best = "compact-3.6" if case.size < 1000 else "absl-linked"
        ours = 20 if case == CORE[-1] else 10
        return {"tagged": ours, best: 18, "absl-flat": 5, "libpython": 1}.get(impl, 90)

    found = scores(tmp_path, CORE, time=time, size=lambda case, impl: 30)
    mean, worst = found["build, hit, miss, churn at 5 to 3M"], found["the same, worst cell"]
    assert (mean.value, mean.status) == (pytest.approx(1.8 / 2 ** (1 / 40)), "floor met")
    assert (worst.value, worst.status) == (pytest.approx(0.9), "below floor")
    assert worst.detail == "churn on str at 3M entries, against absl-linked"
    assert found["hit, up to 100k"].value == pytest.approx(0.5)
    size = found["mean bytes per entry, from 40"]
    assert (size.value, size.status) == (pytest.approx(30), "floor met")
    assert not mean.lacks


def test_a_narrow_run_is_marked_as_partial(tmp_path):
    found = scores(tmp_path, CORE[:1], impls=["tagged", "compact-3.6"])
    assert {"absl-linked", "hit", "str", "size 3M"} <= set(found["the same, worst cell"].lacks)


def test_a_run_of_everything_scores_every_target(tmp_path):
    run = load_run(write_run(tmp_path, every_case(), processes=1))
    assert [score.target for score in scorecard.scores(run)] == list(scorecard.TARGETS)
