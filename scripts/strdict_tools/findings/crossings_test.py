import pytest

from strdict_tools.findings import crossings, questions
from strdict_tools.results import Case, load_run
from strdict_tools.results.synthetic_test import SWEEP, write_run

READS = Case("string", "index-random", "cjk", 1000)


def break_even(tmp_path, first, read):
    """Fixed width takes 2 ns a code point to make, and 1 ns a read."""

    def time(case, impl):
        ours = {"index-first": first, "index-random": read}
        theirs = {"index-first": 2, "index-random": 1}
        return (theirs if impl == "pep393" else ours)[case.workload]

    cases = [READS, READS.in_workload("index-first")]
    run = load_run(write_run(tmp_path, cases, time, impls=["utf8-planes"]))
    return crossings.reads_to_break_even(run, READS, "utf8-planes", "pep393")


def test_reads_that_undo_a_faster_decode(tmp_path):
    found = break_even(tmp_path, first=0.5, read=4)
    assert (found.below, found.above) == ("utf8-planes", "pep393")
    assert 400 < found.low < 1000 * (2 - 0.5) / (4 - 1) < found.high < 600


@pytest.mark.parametrize(
    ("first", "read", "words"),
    [(3, 4, "pep393"), (2, 4, "pep393"), (0.5, 1, "utf8-planes"), (2, 1, "level")],
)
def test_no_crossing_is_said(tmp_path, first, read, words):
    assert break_even(tmp_path, first, read).words() == f"no crossing: {words}"


def test_the_sweep_crosses_where_the_cost_lines_do(tmp_path):
    def time(case, impl):
        duplicates, looks = SWEEP[case.workload]
        return 10 + 10 * looks if impl == "intern-off" else 50 - duplicates / 2 + 4 * looks

    cases = [Case("intern", name, "unique", 1000) for name in SWEEP]
    run = load_run(write_run(tmp_path, cases, time, impls=["intern-cpython"], noise=0.003))
    sweep = crossings.sweep(run, "intern-cpython", "intern-off")
    by_looks = crossings.sweep_lines(run, sweep, held=0)[50]
    by_share = crossings.sweep_lines(run, sweep, held=1)[1]
    assert (by_looks.at, by_share.at) == pytest.approx((15 / 6, 68), rel=0.03)
    assert by_looks.low < by_looks.at < by_looks.high
    assert by_looks.above == by_share.above == "intern-cpython"


def test_a_leader_that_is_caught_up_is_not_said_to_stay_ahead(tmp_path):
    def time(case, impl):
        looks = SWEEP[case.workload][1]
        return 10 + 2 * looks if impl == "intern-off" else 26 + looks

    cases = [Case("intern", name, "unique", 1000) for name in SWEEP]
    run = load_run(write_run(tmp_path, cases, time, impls=["intern-cpython"], noise=0))
    sweep = crossings.sweep(run, "intern-cpython", "intern-off")
    line = crossings.sweep_lines(run, sweep, held=0)[50]
    assert line.words() == "no crossing resolved: intern-off in part"


def test_the_dict_answer_says_who_wins_and_where_it_turns(tmp_path):
    def time(case, impl):
        return 10 if impl == "sparse-3.5" else {5: 5, 40: 10, 1000: 20}[case.size]

    cases = [Case("dict", "hit", "int", size) for size in (5, 40, 1000)]
    run = load_run(write_run(tmp_path, cases, time, impls=["compact-3.6"], noise=0))
    (answer,) = questions.answers(run)
    lines = dict(answer.lines())
    assert answer.verdict().startswith("It depends on the work: compact wins 1 and loses 1")
    assert lines["up to 100 keys"].startswith("faster: hit 1.41×")
    assert lines["over 100 keys"].startswith("slower: hit 2.00×")
    assert lines["turns"] == "hit on int turns slower between 5 and 1k entries"
