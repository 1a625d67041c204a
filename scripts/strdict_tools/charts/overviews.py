"""Charts that sum up a question, a suite or a whole run."""

import bisect
import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from strdict_tools.charts import spec
from strdict_tools.charts.by_size import RATIO_HEADINGS, ratio_bar
from strdict_tools.charts.palette import COLOURS, INK, MARKERS, key_for, style_of
from strdict_tools.findings import subjects, wording
from strdict_tools.findings.finding import Finding, anchor
from strdict_tools.findings.questions import Answer
from strdict_tools.findings.scorecard import Score
from strdict_tools.findings.standings import Standings
from strdict_tools.results import Claims, Run
from strdict_tools.stats import Estimate

_MOST_KEYS = 1000
_HEAT_KEY = "Blue: faster. Orange: slower. Grey: level. ? unresolved. – no figure."


def answer_chart(run: Run, answer: Answer) -> spec.Chart:
    question = answer.question
    style = _plain_style(run, question.suite, answer.impl)
    bars = [
        ratio_bar(
            replace(style, label=wording.workloads(found.cases)),
            found,
            f"{part.label}: {wording.inputs([c for f in part.main.values() for c in f.cases])}",
        )
        for part in answer.parts
        for found in part.main.values()
    ]
    if found := answer.programs:
        label = replace(style, label="geometric mean")
        bars.append(ratio_bar(label, found, f"whole programs: {wording.workloads(found.cases)}"))
    worst = any(subjects.is_worst_case(case) for f in answer.findings() for case in f.cases)
    return spec.Chart(
        f"answer-{question.id}",
        f"{question.text} {answer.verdict()}",
        f"{answer.impl} against {question.old}, as geometric means over data and sizes. "
        f"Bars to the left favour {question.new_name}.",
        spec.Ratios(bars, f"time over that of {question.old}", RATIO_HEADINGS),
        subjects.WORST_CASE_NOTE * worst,
    )


def headline_chart(run: Run, answers: Sequence[Answer]) -> spec.Chart:
    """The three answers on one slide, with each workload's kinds of input side by side."""
    bars = []
    for answer in answers:
        question = answer.question
        style = _plain_style(run, question.suite, answer.impl)
        group = f"{question.text}  {answer.impl} against {question.old}"
        rows = [
            (name + f", {part.label}" * (len(answer.parts) > 1), found)
            for part in answer.parts
            for name, found in _extremes(list(part.main.values()))
        ]
        rows += [("whole programs", answer.programs)] if answer.programs else []
        bars += [ratio_bar(replace(style, label=label), found, group) for label, found in rows]
    whole = [
        f"{answer.question.new_name} is {wording.change(answer.programs.ratio)}"
        for answer in answers
        if answer.programs
    ]
    return spec.Chart(
        "answers",
        f"In whole programs, {wording.listed(whole)}" if whole else _widest(answers),
        "Each choice at its best and at its worst among the main workloads, as geometric means "
        "over data and sizes. Left is better.",
        spec.Ratios(bars, "time over that of the older design", RATIO_HEADINGS),
    )


def _extremes(findings: Sequence[Finding]) -> list[tuple[str, Finding]]:
    ranked = sorted(findings, key=lambda found: found.ratio.log)
    return [(wording.workloads(f.cases), f) for f in [ranked[0], *ranked[1:][-1:]]]


def _widest(answers: Sequence[Answer]) -> str:
    found = max((f for a in answers for f in a.findings()), key=lambda f: abs(f.ratio.log))
    return f"The widest gap is in {wording.workloads(found.cases)}: {wording.claim(found)}"


def scorecard_chart(run: Run, suite: str, scores: Sequence[Score]) -> spec.Chart | None:
    timed = [score for score in scores if score.target.suite == suite and score.speed_up]
    bars = [
        spec.Bar(
            replace(_plain_style(run, suite, score.target.design), label=score.target.label),
            score.speed_up,
            (
                score.figure(score.value),
                score.figure(score.target.goal),
                score.status + " (partial)" * bool(score.lacks),
            ),
            f"{score.target.design} against {score.rival_words()}",
            (score.target.floor, score.target.goal),
        )
        for score in timed
        if score.speed_up
    ]
    if len(bars) < 2:
        return None
    statuses = [score.status for score in timed]
    designs = wording.listed(score.target.design for score in timed)
    return spec.Chart(
        anchor("scorecard", suite),
        f"Speed targets of {designs}: {statuses.count('goal met')} of {len(bars)} goals met, "
        f"{statuses.count('below floor')} below the floor",
        "Speed-up over the best of the named rivals in each cell, with 95% intervals. Right is "
        "better.",
        spec.Ratios(bars, "speed-up", ("figure", "goal", "standing"), ("behind", "ahead")),
        "◇ floor   ◆ goal   Partial: the run lacks some of the target's cells or rivals.",
    )


def heat_map(run: Run, suite: str, columns: Mapping[str, Standings]) -> spec.Chart | None:
    """`columns` holds the standings of each workload."""
    baseline = run.baselines[suite]
    columns = {name: table for name, table in columns.items() if table.ranked}
    grid = [{f.impl: f for f in (*t.ranked, *t.anchors)} for t in columns.values()]
    impls = sorted(run.measured(run.cases(suite)), key=lambda impl: not impl.ranked)
    names = [impl.name for impl in impls if any(impl.name in column for column in grid)]
    if len(names) < 2 or len(columns) < 2:
        return None
    winners = [table.ranked[0].impl for table in columns.values()]
    leader = max(names, key=winners.count)
    leaders = [name for name in names if winners.count(name) == winners.count(leader)]
    wins = f"{winners.count(leader)} of {len(columns)} workloads"
    finding = f"{leader} has the lowest time in {wins}"
    if len(leaders) > 1:
        finding = f"none has the lowest time in more than {wins}"
    styles = [style_of(run, suite, name) for name in names]
    return spec.Chart(
        anchor("heat-map", suite),
        f"{subjects.SUITE_TITLES[suite]}: {finding}",
        f"Time over that of {baseline}; lower is better. Each column is a geometric mean over the "
        "data and sizes that all its rows share.",
        spec.HeatMap(
            styles,
            [wording.workloads(table.cases) for table in columns.values()],
            [[each[name].ratio if name in each else None for each in grid] for name in names],
        ),
        f"{_HEAT_KEY}   {key_for(style.label for style in styles)}".strip(),
    )


def frontier_chart(run: Run, table: Standings) -> spec.Chart | None:
    ranked = [found for found in table.ranked if found.bytes_ratio]
    if len(ranked) < 2:
        return None
    suite, baseline = ranked[0].suite, ranked[0].against
    points, least = [], math.inf
    for found in (*ranked, *table.anchors):
        if size := found.bytes_ratio:
            unbeaten = size < least and found in ranked
            points.append(spec.Point(style_of(run, suite, found.impl), size, found.ratio, unbeaten))
            least = min(least, size)
    fastest, smallest = ranked[0].impl, min(ranked, key=lambda f: f.bytes_ratio or 0).impl
    ending = "and the fewest bytes" if fastest == smallest else f"and {smallest} the fewest bytes"
    return spec.Chart(
        anchor("frontier", suite),
        f"{subjects.SUITE_TITLES[suite]}: {fastest} has the lowest mean time {ending}",
        f"Geometric means over {wording.counted(len(table.cases), 'common row')} of "
        f"{wording.workloads(table.cases)}, with 95% intervals. Lower left is better; nothing "
        "beats a point on the line in both.",
        spec.Frontier(points, f"bytes over those of {baseline}", "time over the baseline's"),
        key_for(point.style.label for point in points),
    )


def sweep_chart(sweep: Mapping[tuple[float, float], Finding]) -> spec.Chart:
    shares, looks = (sorted(set(values)) for values in zip(*sweep, strict=True))
    some = next(iter(sweep.values()))
    verdicts = [found.verdict for found in sweep.values()]
    return spec.Chart(
        anchor("sweep", some.impl),
        f"Interning with {some.impl} pays in {verdicts.count('faster')} of {len(sweep)} mixes of "
        f"duplicates and look-ups, and costs time in {verdicts.count('slower')}",
        f"Time to intern a token and look it up, over that of {some.against}, at "
        f"{wording.sizes(some.cases)}. Lower is better.",
        spec.HeatMap(
            [spec.Style(f"{share:g}% duplicates", INK) for share in shares],
            [wording.counted(int(amount), "look-up") for amount in looks],
            [[sweep[d, n].ratio if (d, n) in sweep else None for n in looks] for d in shares],
        ),
        _HEAT_KEY,
    )


def dict_bytes_chart(run: Run, claims: Claims) -> spec.Chart | None:
    steps = {version: points for version, points in claims.dict_bytes.items() if points}
    if not {"3.5", "3.6"} <= steps.keys():
        return None
    # The stored points are the ends of each step.
    keys = range(1, min(_MOST_KEYS, *(points[-1][0] for points in steps.values())) + 1)
    sizes = {
        version: {n: points[bisect.bisect(points, (n, math.inf)) - 1][1] for n in keys}
        for version, points in steps.items()
    }
    models = {
        name.partition("-")[2]: name for suite, name in run.implementations if suite == "dict"
    }
    series = [
        spec.Series(
            replace(
                style_of(run, "dict", models[version])
                if version in models
                else spec.Style("", COLOURS[index], MARKERS[index]),
                label=f"CPython {version}",
            ),
            list(points),
            [Estimate(math.log(size)) for size in points.values()],
        )
        for index, (version, points) in enumerate(sizes.items())
        if points
    ]
    larger = [str(n) for n in keys if sizes["3.6"][n] > sizes["3.5"][n]]
    exception = f", but larger at {wording.listed(larger, most=5)} keys" * bool(larger)
    smaller = sum(sizes["3.6"][n] < sizes["3.5"][n] for n in keys)
    return spec.Chart(
        "dict-bytes-by-version",
        f"A 3.6 dict is smaller than a 3.5 one at {smaller} of the first {len(keys):,} "
        f"sizes{exception}",
        "What sys.getsizeof gives for a dict grown key by key, from the models. Lower is better.",
        spec.Curves(series, "keys", "bytes", steps=True),
    )


def _plain_style(run: Run, suite: str, name: str) -> spec.Style:
    if (suite, name) not in run.implementations:
        return spec.Style(name, COLOURS[2])
    return replace(style_of(run, suite, name), bold=False)
