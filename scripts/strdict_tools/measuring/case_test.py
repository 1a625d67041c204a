"""What the real program reports for wrong implementations, and for bytes."""

import json
import subprocess

import pytest

from strdict_tools import build
from strdict_tools.errors import StrdictError
from strdict_tools.measuring.program import Program

HITS = "--workload hit --data int --size 1000"


@pytest.mark.parametrize(
    ("fault", "note", "small"),
    [
        ("keeps-old-value", "wrong answer", "failed"),
        ("wrong-when-large", "checksum", "ok"),
        ("crashes-when-large", "crashed: Segmentation fault", "ok"),
        ("throws-when-large", "too large", "ok"),
    ],
)
def test_a_faulty_dict_is_named_and_gets_no_time(run, monkeypatch, fault, note, small):
    monkeypatch.setenv("STRDICT_FAULT", fault)
    done = run(f"{HITS},6000 --impl faulty,tagged --binary", build.ensure_built("strdict-planted"))
    assert done.status == 1
    assert "faulty" in done.output
    faulty = done.row("faulty", size=6000)
    assert (faulty["status"], faulty["ns_per_op"], faulty["ratio"]) == ("failed", "", "")
    assert note in faulty["note"]
    assert done.row("faulty", size=1000)["status"] == small
    others = [row for row in done.rows() if row["impl"] != "faulty"]
    assert len(others) == 6 and all(float(row["ns_per_op"]) > 0 for row in others)


def memory(done, impl, index=0):
    return done.raw(index)["context"]["outcomes"][impl]["memory"]


def test_dict_bytes_are_cpythons_formulas_whatever_else_runs(run):
    alone = run(f"{HITS} --impl compact-3.6", out="alone")
    crowd = run(f"{HITS} --impl std-unordered,tagged,compact-3.6 --allocator system", out="crowd")
    tables = {"sparse-3.5": 2048 * 24, "compact-3.6": 2048 * 2 + 2048 * 2 // 3 * 24}
    for impl, table in tables.items():
        found = memory(alone, impl)
        assert found["live"] - found["parts"]["header"] == found["items"] // 1000 * table
        assert found["peak"] > found["live"] <= found["usable"]
        again = memory(crowd, impl)
        assert all(again[key] == found[key] for key in ("live", "peak", "allocations"))


def test_string_bytes_are_getsizeof_and_a_handle(run):
    done = run("--workload iterate --data ascii --data emoji --size 1000 --impl pep393")
    assert float(done.row("pep393", data="ascii")["bytes_per_item"]) == (40 + 1001 + 8) / 1000
    assert float(done.row("pep393", data="emoji")["bytes_per_item"]) == (56 + 4004 + 8) / 1000


def test_nothing_reads_as_zero_and_an_immortal_pool_does_not(run):
    done = run("--workload release --data unique --size 5000 --impl intern-absl")
    assert memory(done, "intern-off")["live"] == 0
    assert memory(done, "intern-absl")["live"] > memory(done, "intern-absl")["parts"]["payload"]


@pytest.mark.parametrize(("asked", "given"), [("mimalloc", "system"), ("system", "mimalloc")])
def test_the_program_refuses_to_time_on_the_wrong_heap(asked, given):
    job = {"kind": "time", "suite": "dict", "workload": "hit", "data": "int", "size": 5, "seed": 1}
    job |= {"allocator": asked, "seats": [{"name": "tagged", "entry": "tagged"}]}
    with pytest.raises(StrdictError, match=f'this process has "{given}"'):
        Program().ask(job, given, seconds=60)


def test_code_objects_load_from_the_standard_library(run):
    stack = "pep393+sparse-3.5+intern-"
    done = run(f"--workload load-code --size 3000 --impl {stack}cpython")
    assert done.status == 0
    assert memory(done, f"{stack}cpython")["allocations"] > 3000
    assert memory(done, f"{stack}cpython")["live"] < memory(done, f"{stack}off")["live"]


def test_the_example_project_is_measured(run):
    done = run(
        f"{HITS} --impl my-map,std-unordered --binary", build.ensure_built("strdict-example")
    )
    assert done.status == 0
    assert done.row("my-map")["bytes_per_item"] == done.row("std-unordered")["bytes_per_item"]


def test_by_hand_it_is_a_google_benchmark_program(tmp_path):
    def by_hand(*words):
        command = [build.ensure_built(), *words]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    name = "dict/hit/int/1000/tagged"
    assert name in by_hand("--benchmark_list_tests").stdout.split()
    out = tmp_path / "out.json"
    options = ["--benchmark_min_time=0.01", f"--benchmark_out={out}"]
    assert by_hand(f"--benchmark_filter=^{name}$", *options).returncode == 0
    assert [row["name"] for row in json.loads(out.read_text())["benchmarks"]] == [name]
    assert by_hand("--benchmark_filter=nothing").returncode == 2
