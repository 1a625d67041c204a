"""The sections that hold the models up to CPython itself: libpython, and the claims."""

from collections import Counter
from collections.abc import Iterator

from strdict_tools.charts import overviews
from strdict_tools.findings import subjects, wording
from strdict_tools.findings.finding import Finding, anchor, means_by, overall, pairs
from strdict_tools.findings.standings import fair_rows
from strdict_tools.report.cells import bytes_cell
from strdict_tools.report.document import Block, Section, Table, Value, section, topic
from strdict_tools.results import Run

_ANCHOR = "libpython"
_CLOSEST_MODELS = {"string": "pep393", "dict": "compact-3.14", "intern": "intern-cpython"}
_DIFFERENCES = {
    "string": "A model is inlined into the loop, so a short operation saves the call and the "
    "checks that the C API makes.",
    "dict": "libpython boxes each integer, which adds bytes, and counts a reference for each "
    "key and value that it stores or copies. It iterates by a call for each entry. A model holds "
    "plain 64-bit values, and is inlined into the loop.",
    "intern": "libpython's pool exists before a case starts, so only its growth is counted. A "
    "model's pool is counted whole.",
}
_WIDE_GAP = 1.5
_CLAIM_TONES = {"holds": "good", "wrong": "bad", "untested": "muted"}


def libpython_section(run: Run) -> list[Section]:
    libraries = run.provenance.libraries
    version = next((f" {v}" for name, v in libraries.items() if "python" in name.lower()), "")
    return section(
        "libpython",
        "libpython",
        f"How far the models are from libpython{version}: a model's time or bytes over the real "
        f"thing's, with gaps beyond {_WIDE_GAP}× marked. libpython has its own keys and hash "
        "(SipHash), so it is shown and never ranked.",
        (
            block
            for suite in run.suites
            for block in topic(
                anchor("libpython", suite),
                subjects.SUITE_TITLES[suite],
                _DIFFERENCES.get(suite, ""),
                _distances(run, suite),
            )
        ),
    )


def _distances(run: Run, suite: str) -> Iterator[Block]:
    cases = [case for case in run.cases(suite) if not subjects.is_series(case)]
    closest = _CLOSEST_MODELS.get(suite, "")
    rows = [
        (closest, name, found)
        for name, found in means_by(pairs(run, cases, closest, _ANCHOR), "workload").items()
    ]
    for impl in run.measured(cases):
        names = [impl.name, _ANCHOR]
        if impl.role == "model" and (found := pairs(run, fair_rows(run, cases, names), *names)):
            rows.append((impl.name, "all", overall(found)))
    yield Table(
        ("model", "workload", "time (95% interval)", "bytes", "cells", "gap"),
        [
            (
                model,
                workload,
                f"{wording.times(found.ratio.value)} ({wording.span(found.ratio)})",
                bytes_cell(found.bytes_ratio),
                str(len(found.cases)),
                _gap(found) if model == closest else "",
            )
            for model, workload, found in rows
        ],
        [anchor("libpython", model, workload) for model, workload, _ in rows],
        f"{closest} models this libpython most closely; the other models are other designs.",
    )


def _gap(found: Finding) -> Value:
    ratios = {"time": found.ratio.value, "bytes": found.bytes_ratio or 1}
    wide = [name for name, ratio in ratios.items() if max(ratio, 1 / ratio) > _WIDE_GAP]
    return Value(f"wide in {wording.listed(wide)}" if wide else "", tone="bad")


def claims_section(run: Run) -> list[Section]:
    if not run.claims:
        return []
    rows = run.claims.rows
    tally = Counter(verdict for _, _, verdict, _ in rows).most_common()
    table = Table(
        ("id", "claim", "verdict", "evidence"),
        [(a, b, Value(c, tone=_CLAIM_TONES.get(c, "")), d) for a, b, c, d in rows],
        [anchor("claim", row[0]) for row in rows],
    )
    return section(
        "claims",
        "Claims",
        f"{wording.counted(len(rows), 'widely repeated claim')} about CPython, each put to the "
        f"models or to a timing: {', '.join(f'{amount} {verdict}' for verdict, amount in tally)}.",
        [overviews.dict_bytes_chart(run, run.claims), table],
    )
