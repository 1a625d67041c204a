import pytest

from strdict_tools.measuring.plan import Request, make_plan, names
from strdict_tools.measuring.program import Program


@pytest.fixture(scope="module")
def catalog():
    return Program().catalog()


def test_the_full_preset_covers_the_catalog(catalog):
    plan = make_plan(Request(preset="full"), catalog, {})
    for suite in names(catalog, "suites"):
        cases = [case for case in plan if case.suite == suite]
        assert {case.workload for case in cases} == set(names(catalog, "workloads", suite))
        assert {case.data for case in cases} == set(names(catalog, "data", suite))
        available = {
            item["name"]
            for item in catalog["implementations"]
            if item["suite"] == suite and item["available"]
        }
        assert all(set(case.impls) == available for case in cases)


def test_a_filter_reaches_past_the_preset_and_keeps_baseline_and_control(catalog):
    request = Request(preset="smoke", impls=("sparse-2.7",), workloads=("copy",), sizes=(7,))
    plan = make_plan(request, catalog, {})
    assert {(case.workload, case.size) for case in plan} == {("copy", 7)}
    assert {case.impls for case in plan} == {("sparse-3.5", "sparse-2.7", "control")}


def test_users_data_feeds_the_workloads_that_it_can(catalog):
    def workloads(statistics):
        plan = make_plan(Request(data=("mine",)), catalog, {"mine": statistics})
        assert {(case.data, case.size) for case in plan} == {("mine", 0)}
        return {case.workload for case in plan}

    text = workloads({"strings": 9, "records": 0})
    assert {"decode", "hit", "intern-new", "word-count"} <= text
    assert workloads({"strings": 9, "records": 2}) - text == {"records", "attributes"}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--impl taged", "Did you mean tagged?"),
        ("--workload nothing", "index-random"),
        ("--suite strings", "string, dict, intern, program"),
        ("--data klingon", "cyrillic"),
        ("--data int,klingon", " klingon is neither"),
        ("--data no,such.csv", "no,such.csv"),
        ("--suite string --impl tagged", "no case matches"),
        ("--baseline control", "cannot be the baseline"),
        ("--baseline ucs4,pep393", "one baseline"),
        ("--suite dict --size 400000000", "cannot fit in memory"),
        ("--binary /bin/true", "not a working measuring program"),
    ],
)
def test_bad_usage_is_refused_before_anything_is_written(run, words, message):
    done = run(words)
    assert (done.status, done.folder.exists()) == (2, False)
    assert message in done.output
