import math
from dataclasses import dataclass

import pytest

from strdict_tools import claims
from strdict_tools.claims import dicts, strings, timed
from strdict_tools.results import Cell


@pytest.fixture(scope="module")
def models():
    with claims.open_models() as opened:
        yield opened


@pytest.fixture(scope="module")
def growth(models):
    return dicts.growth(models)


@pytest.fixture(scope="module")
def untimed(models, growth):
    return {claim.id: claim for claim in claims.untimed_claims(models, growth)}


def having(verdict, found):
    return {name for name, claim in found.items() if claim.verdict == verdict}


def test_verdicts_match_what_real_interpreters_do(untimed):
    assert having("wrong", untimed) == {
        *("intern-twenty-limit", "intern-dict-keys", "memory-30-to-95"),
        *("compact-starts-empty", "compact-no-skipping", "192-vs-80-bytes"),
    }
    assert having("partly", untimed) == {
        *("unicode-four-bytes", "struct-with-pointer", "intern-name-chars"),
        *("intern-compile-time", "intern-refcount-minus-two", "intern-never-freed"),
        *("short-always-interned", "load-two-thirds", "growth-doubles"),
    }
    assert having("untested", untimed) == {"intern-global-dict"}
    assert len(untimed) == 44


def test_evidence_has_the_true_figures(untimed):
    assert "128 bytes against 192, or 67%" in untimed["192-vs-80-bytes"].evidence
    assert "11; 43; 171" in untimed["memory-30-to-95"].evidence
    assert "86 and 21846" in untimed["index-one-byte"].evidence
    assert "True as stated on 3.5, 3.6, 3.14." in untimed["growth-doubles"].evidence


def test_a_verdict_follows_the_model(models):
    bytes_only = {claim.id: claim for claim in strings.claims(dict.fromkeys(models, models["2.7"]))}
    assert bytes_only["emoji-quadruples"].verdict == "wrong"


def test_the_size_curve_has_both_ends_of_each_step(growth):
    assert dicts.corners(growth["3.14"])[:4] == [[0, 64], [1, 184], [5, 184], [6, 272]]


@dataclass
class MadeUpRun:
    time_of: object
    noise: float = 0.001

    def timed(self, case, impl):
        logs = {
            process: math.log(self.time_of(case, impl)) + self.noise * len(impl) * (-1) ** process
            for process in range(4)
        }
        return Cell(impl, "ok", "", logs, logs, None, None)


def timed_verdicts(run):
    return {claim.id: claim.verdict for claim in timed.claims(run)}


def test_timed_verdicts_follow_the_times():
    assert timed_verdicts(MadeUpRun(lambda case, impl: 1)) == {
        "fixed-index-constant": "holds",
        "utf8-index-linear": "wrong",
        "intern-faster-compare": "wrong",
        "faster-iteration": "wrong",
        "sparse-scans-all": "wrong",
    }

    def time_of(case, impl):
        slow = impl in ("pep393", "utf8-scan", "intern-off") or case.workload == "iterate-deleted"
        return case.size if slow else 2 if impl == "sparse-3.5" else 1

    assert timed_verdicts(MadeUpRun(time_of)) == {
        "fixed-index-constant": "wrong",
        "utf8-index-linear": "partly",
        "intern-faster-compare": "holds",
        "faster-iteration": "holds",
        "sparse-scans-all": "holds",
    }


def test_noisy_times_decide_nothing():
    assert set(timed_verdicts(MadeUpRun(lambda case, impl: 1, noise=5)).values()) == {"untested"}
