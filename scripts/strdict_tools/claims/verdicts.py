"""From a test's results to a verdict and its evidence."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from strdict_tools.inspecting.model import VERSIONS, Model

Models = Mapping[str, Model]
# Whether the claim came true in each case that was tried, and the true figure.
Trial = tuple[Sequence[bool], str]

PYTHON3 = VERSIONS[1:]
SPARSE = VERSIONS[:2]
COMPACT = VERSIONS[2:]


@dataclass(frozen=True)
class Claim:
    id: str
    claim: str
    verdict: str
    evidence: str


def verdict_of(results: Iterable[bool]) -> str:
    seen = set(results)
    if not seen:
        return "untested"
    return "partly" if len(seen) == 2 else "holds" if True in seen else "wrong"


def on_models(
    models: Models,
    name: str,
    claim: str,
    test: Callable[[Model], Trial],
    versions: Sequence[str] = VERSIONS,
    also_shown: Sequence[str] = (),
) -> Claim:
    """Judges a claim on the releases that it speaks of. Others may show their figures."""
    trials = {v: test(models[v]) for v in VERSIONS if v in versions or v in also_shown}
    by_figure: dict[str, list[str]] = {}
    for version, (_, figure) in trials.items():
        by_figure.setdefault(figure, []).append(version)
    sentences = [f"{', '.join(group)}: {figure}." for figure, group in by_figure.items()]
    true_on = [version for version, (results, _) in trials.items() if all(results)]
    sentences.append(f"True as stated on {', '.join(true_on) or 'none of these'}.")
    verdict = verdict_of(result for version in versions for result in trials[version][0])
    return Claim(name, claim, verdict, " ".join(sentences))


def listed(values: Iterable[object]) -> str:
    return ", ".join(f"{value:,}" if isinstance(value, int) else str(value) for value in values)
