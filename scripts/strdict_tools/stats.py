"""Estimates on a logarithmic scale, their t intervals, and the four verdicts."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from scipy.special import stdtrit

Verdict = Literal["faster", "slower", "same", "unresolved"]

CONFIDENCE = 0.95
# Where the linker puts two copies of one loop moves them apart by a steady percent or two, which
# no number of processes averages away. A difference must pass this margin to count.
MARGIN = 0.03
LEVEL = 0.05
# On a noisy machine every chance difference passes the margin, so the 95% interval alone would call
# identical code different in one row of twenty.
VERDICT_CONFIDENCE = 0.995
# A wider interval than this says nothing, and its ends would overflow.
_WIDEST_LOG = 50.0


@dataclass(frozen=True)
class Estimate:
    """A time or a ratio of times: the mean of its logarithm, and how well that mean is known."""

    log: float
    variance: float = 0.0  # Of the mean. Infinite after a single process.
    freedom: float = math.inf

    @property
    def value(self) -> float:
        return math.exp(self.log)

    @property
    def low(self) -> float:
        return self._interval[0]

    @property
    def high(self) -> float:
        return self._interval[1]

    @property
    def bounded(self) -> bool:
        return math.isfinite(self.high)

    @cached_property
    def _interval(self) -> tuple[float, float]:
        return self.interval(CONFIDENCE)

    def interval(self, confidence: float) -> tuple[float, float]:
        if self.variance == 0:
            return self.value, self.value
        reach = float(stdtrit(self.freedom, (1 + confidence) / 2)) * math.sqrt(self.variance)
        if not reach < _WIDEST_LOG:
            return 0.0, math.inf
        return math.exp(self.log - reach), math.exp(self.log + reach)

    @cached_property
    def verdict(self) -> Verdict:
        """What a ratio of times says of its numerator."""
        least, most = self.interval(VERDICT_CONFIDENCE)
        if most < 1 and self.value < 1 - MARGIN:
            return "faster"
        if least > 1 and self.value > 1 + MARGIN:
            return "slower"
        if self.low >= 1 - LEVEL and self.high <= 1 + LEVEL:
            return "same"
        return "unresolved"

    def inverse(self) -> "Estimate":
        return Estimate(-self.log, self.variance, self.freedom)

    def over(self, other: "Estimate") -> "Estimate":
        """The quotient of two estimates that come from different processes."""
        return _weighted_sum([(1, self), (-1, other)])


def from_logs(logs: Sequence[float]) -> Estimate:
    """The estimate from one logarithm per process."""
    count = len(logs)
    mean = math.fsum(logs) / count
    if count == 1:
        return Estimate(mean, math.inf, 1)
    spread = math.fsum((log - mean) ** 2 for log in logs) / (count - 1)
    return Estimate(mean, spread / count, count - 1)


def pooled(estimates: Sequence[Estimate]) -> Estimate:
    """The geometric mean of independent estimates. Its interval covers noise, not their spread."""
    return _weighted_sum([(1 / len(estimates), each) for each in estimates])


def geometric_mean(values: Iterable[float]) -> float:
    logs = [math.log(value) for value in values]
    return math.exp(math.fsum(logs) / len(logs))


def _weighted_sum(terms: Sequence[tuple[float, Estimate]]) -> Estimate:
    log = math.fsum(weight * each.log for weight, each in terms)
    shares = [(weight**2 * each.variance, each.freedom) for weight, each in terms]
    variance = math.fsum(share for share, _ in shares)
    if variance == 0 or math.isinf(variance):
        return Estimate(log, variance, 1)
    # Welch and Satterthwaite's degrees of freedom, for terms of unequal variance.
    freedom = 1 / math.fsum((share / variance) ** 2 / own for share, own in shares)
    return Estimate(log, variance, freedom)
