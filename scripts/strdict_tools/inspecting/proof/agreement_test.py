import json
import sys

import pytest

from strdict_tools.inspecting import cases
from strdict_tools.inspecting.model import VERSIONS, Model
from strdict_tools.inspecting.proof import generate, record
from strdict_tools.inspecting.proof.interpreters import disagreements, real_answers

DIGESTS, *RECORDED = map(json.loads, record.RECORDING.read_text().splitlines())
ASKED = [(kind, case) for kind, case, _ in RECORDED]
RUNNING = f"{sys.version_info.major}.{sys.version_info.minor}"


def recorded_answers(release):
    return [answers[release] for _, _, answers in RECORDED]


def test_every_modelled_release_is_recorded():
    assert tuple(map(record.minor_version, DIGESTS)) == VERSIONS


@pytest.mark.parametrize("release", DIGESTS)
def test_models_give_the_recorded_answers(release):
    with Model(record.minor_version(release), record.HASH_SEED) as model:
        assert disagreements(model, ASKED, recorded_answers(release)) == []
        large = [cases.answer(model, kind, case) for kind, case in record.large_cases()]
    assert record.digest(large) == DIGESTS[release]


def test_another_release_disagrees_on_every_kind():
    with Model("3.14", record.HASH_SEED) as model:
        wrong = disagreements(model, ASKED, recorded_answers("2.7.18"))
    assert {kind for kind, _ in wrong} == set(cases.KINDS)


@pytest.mark.skipif(RUNNING not in VERSIONS, reason="this Python's version is not modelled")
@pytest.mark.parametrize("seed", [0, 2**32 - 1, 31337])
def test_fresh_cases_agree_with_the_running_interpreter(seed):
    asked = generate.cases(seed, 150, most_ops=400)
    with Model(RUNNING, seed) as model:
        assert disagreements(model, asked, real_answers(sys.executable, seed, asked)) == []
