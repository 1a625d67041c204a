import re
import shlex
from dataclasses import replace
from pathlib import Path

import pytest

from strdict_tools import cli, data
from strdict_tools.commands import cite
from strdict_tools.results import Case
from strdict_tools.results.synthetic_test import write_run

HITS = [Case("dict", "hit", "int", size) for size in (5, 1000)]
CASES = [*HITS, Case("dict", "hit", "str", 5), Case("dict", "miss", "int", 5)]
IMPLS = ["compact-3.6", "tagged"]
ONE_CELL = ["--workload", "hit", "--data", "int", "--size", "1k", "--impl", "tagged"]


def times(ours):
    return lambda case, impl: 10 if impl == "sparse-3.5" else ours


def size(case, impl):
    return 8 if impl == "tagged" else 16


@pytest.fixture
def run_cite(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*words, cases=CASES, now=5, **options):
        def measure(request, out):
            again = [
                Case(c.suite, c.workload, c.data, c.size or 7, not c.size) for c in request.cases
            ]
            return write_run(out, again, times(now), size, impls=IMPLS, seed=2)

        monkeypatch.setattr(cite.session, "measure", measure)
        if not Path("run").exists():
            write_run(tmp_path / "run", cases, times(5), size, impls=IMPLS, **options)
        return cli.main(["cite", "run", "--out", "cited", *words]), "".join(capsys.readouterr())

    return run


def test_a_citation_has_its_sentence_chart_run_and_command(run_cite):
    status, out = run_cite(*ONE_CELL, noise=0)
    assert status == 0
    assert (
        "hit on int at 1k entries, tagged is 2.00× faster than sparse-3.5 (95% interval 2.00 to "
        "2.00), with 0.50× the bytes: 5 ns against 10 ns per operation."
    ) in out
    assert Path(re.search(r"\]\((.*\.svg)\)", out)[1]).is_file()
    assert "strdict run synthetic" in out
    assert "run --suite dict --workload hit --data int --size 1000 --impl tagged --base" in out


def test_an_unresolved_cell_is_no_win(run_cite):
    _, out = run_cite(*ONE_CELL, processes=1)
    assert "could not be told apart" in out and "faster" not in out


def test_the_commands_measure_the_cited_cases_and_no_others(run_cite):
    measured = []
    for line in re.findall(r"^\S*strdict run (--.*)$", run_cite()[1], re.MULTILINE):
        words = shlex.split(line)
        given = {option: [] for option in words[::2]}
        for option, values in zip(words[::2], words[1::2], strict=True):
            given[option] += values.split(",")
        measured += [
            Case("dict", workload, name, int(size))
            for workload in given["--workload"]
            for name in given["--data"]
            for size in given["--size"]
        ]
    assert sorted(measured) == sorted(CASES)


def test_a_filter_that_matches_nothing_says_what_exists(run_cite):
    status, out = run_cite("--workload", "miss", "--size", "1000")
    assert (status, "the choices are: 5" in out) == (2, True)


@pytest.mark.parametrize("words", [[], ONE_CELL])
@pytest.mark.parametrize(
    ("now", "says"),
    [(5.1, "holds: "), (10, "verdict has changed"), (7, "ratio has moved"), ("failed", "no time")],
)
def test_check_says_whether_each_finding_holds(run_cite, words, now, says):
    status, out = run_cite("--check", *words, now=now)
    assert (status, says in out) == (int(now != 5.1), True)


def test_check_knows_a_users_data_by_its_checksum(run_cite, tmp_path):
    (tmp_path / "renamed.txt").write_text("one two\n")
    (tmp_path / "mine.txt").write_text("one three\n")
    checksum = data.load(tmp_path / "renamed.txt", data.DataOptions(split="word")).sha256

    def record(manifest):
        manifest["data"]["mine.txt"].update(sha256=checksum, options=["--split=word"])

    cases = [replace(HITS[0], data="mine.txt", size=7, own_sizes=True)]
    status, out = run_cite("--check", cases=cases, edit=record)
    assert (status, "give mine.txt with --data" in out) == (2, True)
    status, out = run_cite("--check", "--data", "mine.txt")
    assert (status, "checksum" in out) == (2, True)
    assert run_cite("--check", "--data", "renamed.txt")[0] == 0
    assert "--data ./mine.txt --split=word --impl" in run_cite()[1]
