"""Charts of one workload on one kind of data: its times and its bytes."""

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from strdict_tools.charts import spec
from strdict_tools.charts.palette import key_for, style_of
from strdict_tools.findings import subjects, wording
from strdict_tools.findings.finding import Finding, anchor, mean, pairs
from strdict_tools.findings.standings import standings
from strdict_tools.results import Case, Cell, Memory, Run
from strdict_tools.stats import Estimate, from_logs

RATIO_HEADINGS = ("time (95% interval)", "bytes")


def time_chart(run: Run, cases: Sequence[Case], impls: Sequence[str] = ()) -> spec.Chart | None:
    """Curves over several sizes, or ratios at one. `impls` leaves only those and the baseline."""
    first, baseline = cases[0], run.baselines[cases[0].suite]
    names = [i.name for i in run.measured(cases) if not impls or i.name in (*impls, baseline)]
    if not names:
        return None
    table = standings(run, cases)
    others = [found for found in table.ranked if found.impl != baseline and found.impl in names]
    if impls:
        others = [mean(found) for name in impls if (found := pairs(run, cases, name, baseline))]
    best = min(others, key=lambda found: found.ratio.log, default=None)
    what = f"{wording.workloads(cases)} on {first.data}"
    title = f"{what}: {wording.claim(best)}" if best else what
    name = anchor("time", first.suite, first.workload, first.data, *["own"] * first.own_sizes)
    subtitle = f"{_as_sentence(run.workloads[first.suite, first.workload].summary)} "
    keys = [subjects.WORST_CASE_NOTE] * any(map(subjects.is_worst_case, cases))

    if len(cases) == 1:
        found = [each for name in names for each in pairs(run, cases, name, baseline)]
        found.sort(key=lambda f: (not run.implementations[f.suite, f.impl].ranked, f.ratio.log))
        subtitle += f"At {wording.sizes(cases)}. Shorter times, to the left, are better."
        bars = [ratio_bar(style_of(run, first.suite, each.impl), each) for each in found]
        body = spec.Ratios(bars, f"time over that of {baseline}", RATIO_HEADINGS)
        key = "   ".join([*keys, key_for(bar.style.label for bar in bars)]).strip()
        return spec.Chart(name, title, subtitle, body, key) if bars else None
    if best:
        subtitle += (
            f"The title gives the fastest rival's geometric mean over {wording.sizes(best.cases)}. "
        )
    subtitle += "Lower is better; bands are 95% intervals of the ratio to the baseline."
    curves = _curves(run, cases, names, _paired_time, f"ns per {run.unit(first)}")
    keys += [f"Dotted lines: where one {baseline} object fills a cache."] * bool(curves.marks)
    key = "   ".join([*keys, key_for(series.style.label for series in curves.series)]).strip()
    return spec.Chart(name, title, subtitle, curves, key)


def ratio_bar(style: spec.Style, found: Finding, group: str = "") -> spec.Bar:
    words = "baseline" if found.impl == found.against else wording.change_with_interval(found.ratio)
    size = wording.times(found.bytes_ratio) if found.bytes_ratio else ""
    return spec.Bar(style, found.ratio, (words, size), group)


def bytes_chart(run: Run, cases: Sequence[Case]) -> spec.Chart | None:
    first, item = cases[0], subjects.ITEMS[cases[0].suite]
    sized = [found for found in standings(run, cases).ranked if found.bytes_ratio]
    others = [found for found in sized if found.impl != found.against]
    if len(cases) < 2 or not others:
        return None
    best = min(others, key=lambda found: found.bytes_ratio or 0)
    curves = _curves(
        run,
        cases,
        [impl.name for impl in run.measured(cases)],
        lambda cell: Estimate(math.log(cell.bytes_per_item)) if cell.bytes_per_item else None,
        f"bytes per {item}",
    )
    return spec.Chart(
        anchor("bytes", first.suite, first.data),
        f"Memory on {first.data}: {best.impl} takes {wording.times(best.bytes_ratio or 0)} the "
        f"bytes of {best.against}",
        f"Live bytes in {first.workload}, counted exactly, headers and indexes included. The title "
        f"gives the smallest rival's geometric mean over {wording.sizes(best.cases)}. "
        "Lower is better.",
        spec.Curves(curves.series, curves.x_label, curves.y_label),
        key_for(series.style.label for series in curves.series),
    )


def stack_chart(run: Run, case: Case) -> spec.Chart | None:
    cells = run.results[case].cells
    sizes = {i: m for i in (each.name for each in run.measured([case])) if (m := cells[i].memory)}
    ranked = [name for name in sizes if run.implementations[case.suite, name].ranked]
    if len(ranked) < 2 or not any(memory.parts.get("payload") for memory in sizes.values()):
        return None
    totals = {name: cells[name].bytes_per_item or 0 for name in sizes}
    ranked.sort(key=lambda name: totals[name])
    names = [*ranked, *(name for name in sizes if name not in ranked)]
    rows = [(style_of(run, case.suite, name), byte_parts(sizes[name])) for name in names]
    item, least, most = subjects.ITEMS[case.suite], ranked[0], ranked[-1]
    return spec.Chart(
        anchor("parts", case.suite, case.data, case.size),
        f"Bytes per {item} on {case.data}: from {wording.number(totals[least])} in {least} to "
        f"{wording.number(totals[most])} in {most}",
        f"Live bytes in {case.workload} at {wording.sizes([case])}. Payload is the content as "
        "UTF-8 or 16-byte entries, or less if the design needs less. A header or index that is "
        "not reported counts as slack. Shorter is better.",
        spec.Stacks(rows, f"bytes per {item}"),
        key_for(style.label for style, _ in rows),
    )


def byte_parts(memory: Memory) -> dict[str, float]:
    """Per item. They add up to the live bytes, even where those are fewer than the payload."""
    left, parts = memory.live, {}
    for part in ("index", "header", "payload"):
        parts[part] = min(memory.parts.get(part, 0), left)
        left -= parts[part]
    return {k: memory.per_item(size) for k, size in (parts | {"slack and width": left}).items()}


def _paired_time(cell: Cell) -> Estimate:
    """The machine's drift moves all curves together, so a band leaves it out."""
    return replace(from_logs(list(cell.log_levels.values())), log=cell.time.log)


def _curves(
    run: Run,
    cases: Sequence[Case],
    names: Sequence[str],
    figure: Callable[[Cell], Estimate | None],
    y_label: str,
) -> spec.Curves:
    suite, series = cases[0].suite, []
    for name in names:
        cells = {case.size: cell for case in cases if (cell := run.timed(case, name))}
        points = {size: y for size, cell in cells.items() if (y := figure(cell))}
        if points:
            series.append(spec.Series(style_of(run, suite, name), [*points], [*points.values()]))
    x_label = f"size, in {subjects.SIZE_UNITS[suite]}"
    return spec.Curves(series, x_label, y_label, _cache_marks(run, cases))


def _cache_marks(run: Run, cases: Sequence[Case]) -> dict[str, float]:
    """The sizes at which one object of the baseline's fills each cache."""
    baseline = run.baselines[cases[0].suite]
    cells = ((case.size, run.timed(case, baseline)) for case in cases)
    held = [
        (size, size * cell.bytes_per_item) for size, cell in cells if cell and cell.bytes_per_item
    ]
    return {
        f"{level} {wording.byte_size(room)}": x0 * (x1 / x0) ** math.log(room / b0, b1 / b0)
        for level, room in run.provenance.caches.items()
        for (x0, b0), (x1, b1) in itertools.pairwise(held)
        if b0 < room <= b1
    }


def _as_sentence(summary: str) -> str:
    return summary[:1].upper() + summary[1:].rstrip(".") + "."
