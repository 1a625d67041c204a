import gzip
import json

import pytest

from strdict_tools.errors import InputError
from strdict_tools.results import Case, load_run
from strdict_tools.results.synthetic_test import write_run

CASES = [Case("dict", "hit", "int", size) for size in (5, 1000)]
RAW = "raw/0001.json.gz"


def edit_raw(run, change):
    raw = json.loads(gzip.decompress((run / RAW).read_bytes()))
    change(raw)
    (run / RAW).write_bytes(gzip.compress(json.dumps(raw).encode()))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda run: (run / "manifest.json").unlink(), "not a run folder"),
        (lambda run: (run / "manifest.json").write_text("{"), "manifest.json is damaged"),
        (lambda run: (run / "manifest.json").write_text("[]"), "manifest.json is damaged"),
        (lambda run: (run / "manifest.json").write_text('{"format_version": 1}'), "lacks"),
        (lambda run: (run / "manifest.json").write_text('{"format_version": 2}'), "newer strdict"),
        (lambda run: (run / RAW).unlink(), "0001.json.gz is missing"),
        (lambda run: (run / RAW).write_bytes(b"junk"), "0001.json.gz is damaged"),
        (lambda run: (run / RAW).write_bytes((run / RAW).read_bytes()[:99]), "is damaged"),
        (lambda run: edit_raw(run, lambda raw: raw["benchmarks"].clear()), "0 times"),
        (lambda run: edit_raw(run, lambda raw: raw["benchmarks"][0].update(real_time=0)), "time 0"),
        (lambda run: edit_raw(run, lambda raw: raw["context"].update(workload="x")), "catalog"),
        (lambda run: (run / "claims.json").write_text("{}"), "claims.json is damaged"),
    ],
)
def test_damage_is_named(tmp_path, damage, message):
    damage(write_run(tmp_path, CASES))
    with pytest.raises(InputError, match=message):
        load_run(tmp_path)


def test_an_interrupted_run_keeps_what_was_finished(tmp_path):
    write_run(tmp_path, CASES, edit=lambda manifest: manifest.update(complete=False))
    (tmp_path / RAW).unlink()
    run = load_run(tmp_path)
    assert (list(run.results), list(run.missing)) == (CASES[:1], CASES[1:])


def test_a_baseline_that_was_not_measured_is_refused_with_the_choices(tmp_path):
    run = load_run(write_run(tmp_path, CASES, impls=["tagged"]))
    assert run.against(["tagged"]).baselines["dict"] == "tagged"
    with pytest.raises(InputError, match=r"it has: sparse-3\.5, tagged"):
        run.against(["absl-flat"])
