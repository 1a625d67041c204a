import math
import random

import pytest
import scipy.stats

from strdict_tools import stats


def sample(seed, size, spread):
    rng = random.Random(seed)
    return [rng.gauss(0.2, spread) for _ in range(size)]


@pytest.mark.parametrize("size", [2, 5, 8])
def test_interval_is_students(size):
    logs = sample(size, size, 0.05)
    expected = scipy.stats.t.interval(0.95, size - 1, sum(logs) / size, scipy.stats.sem(logs))
    found = stats.from_logs(logs)
    assert [math.log(found.low), math.log(found.high)] == pytest.approx(expected)


def test_quotient_agrees_with_welchs_test():
    a, b = sample(1, 8, 0.02), sample(2, 4, 0.1)
    p = scipy.stats.ttest_ind(a, b, equal_var=False).pvalue
    ends = stats.from_logs(a).over(stats.from_logs(b)).interval(1 - p)
    assert min(abs(end - 1) for end in ends) < 1e-6


@pytest.mark.parametrize(
    ("ratios", "verdict"),
    [
        ([0.90, 0.91, 0.92], "faster"),
        ([1.039, 1.04, 1.041], "slower"),
        ([1.019, 1.02, 1.021], "same"),  # Significant, but within the margin.
        ([0.95, 1.0, 1.05], "unresolved"),
        ([0.5, 0.7, 1.1], "unresolved"),
        ([0.1], "unresolved"),
    ],
)
def test_verdicts(ratios, verdict):
    assert stats.from_logs([math.log(ratio) for ratio in ratios]).verdict == verdict


def test_pooling_takes_the_geometric_mean_and_narrows_the_interval():
    one, other = stats.Estimate(math.log(2), 4e-4, 7), stats.Estimate(math.log(8), 4e-4, 7)
    both = stats.pooled([one, other])
    assert (both.value, both.variance, both.freedom) == pytest.approx((4, 2e-4, 14))
    assert not stats.pooled([one, stats.from_logs([0])]).bounded
