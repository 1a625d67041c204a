import pytest

from strdict_tools.findings.standings import standings
from strdict_tools.results import Case, load_run
from strdict_tools.results.synthetic_test import write_run

HITS = [Case("dict", "hit", "int", size) for size in (10, 100, 1000)]
CHURN, MISS = Case("dict", "churn", "int", 10), Case("dict", "miss", "int", 10)


def table(tmp_path, cases, times, impls):
    def time(case, impl):
        return times.get((case, impl), 10)

    return standings(load_run(write_run(tmp_path, cases, time, impls=impls, noise=0)), cases)


def ratios(found):
    return {each.impl: pytest.approx(each.ratio.value) for each in found}


def test_a_row_that_one_skipped_counts_for_none(tmp_path):
    times = {(CHURN, "tsl-ordered"): "skipped", (CHURN, "tagged"): 1}
    found = table(tmp_path, [*HITS, CHURN], times, ["tsl-ordered", "tagged"])
    assert ratios(found.ranked) == {"sparse-3.5": 1, "tsl-ordered": 1, "tagged": 1}
    assert found.omissions() == ["1 row of churn: no time for tsl-ordered"]


def test_a_row_at_the_harness_floor_is_left_out_and_listed(tmp_path):
    times = {(MISS, "tagged"): 0.01, (CHURN, "sparse-3.5"): 0.5, (CHURN, "tagged"): 2}
    found = table(tmp_path, [*HITS, MISS, CHURN], times, ["tagged"])
    assert ratios(found.ranked)["tagged"] == 2
    assert list(found.left_out.values()) == [[MISS]]


def test_each_workload_counts_once(tmp_path):
    found = table(tmp_path, [*HITS, MISS], {(MISS, "tagged"): 40}, ["tagged"])
    assert ratios(found.ranked)["tagged"] == 2


def test_an_implementation_with_few_rows_does_not_shrink_the_rest(tmp_path):
    times = {(case, "shared-keys"): "skipped" for case in HITS[1:]}
    found = table(tmp_path, HITS, times, ["shared-keys", "tagged"])
    assert (list(found.cases), found.too_few) == (HITS, ("shared-keys",))


def test_an_anchor_is_shown_and_not_ranked(tmp_path):
    found = table(tmp_path, HITS, {(case, "libpython"): 5 for case in HITS}, ["libpython"])
    assert ratios(found.ranked) == {"sparse-3.5": 1}
    assert ratios(found.anchors) == {"libpython": 0.5}
