"""`strdict cite`: Markdown to paste from a stored run, and a check that it still holds."""

import argparse
import os
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from strdict_tools import build
from strdict_tools import data as user_data
from strdict_tools.charts.spec import Chart
from strdict_tools.commands.options import data_list, name_list, size_list
from strdict_tools.errors import InputError
from strdict_tools.findings import citations, health, subjects, wording
from strdict_tools.findings.finding import Finding
from strdict_tools.measuring import plan, session, sources
from strdict_tools.report import write_charts
from strdict_tools.report.citation import citation_blocks, cite_answers, cite_cells
from strdict_tools.report.markdown import markdown
from strdict_tools.report.record import byline
from strdict_tools.results import Case, Run, load_run


@dataclass(frozen=True)
class GivenData:
    """A user's file, given again and found to be one that the run measured."""

    path: Path
    name: str  # Today's, which need not be the one in the run.
    options: user_data.DataOptions


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("run", type=Path, metavar="RUN", help="a run folder")
    add = parser.add_argument_group("filters; with none, the three answers are cited").add_argument
    for option in ("--suite", "--workload", "--impl", "--baseline"):
        add(option, type=name_list, action="extend", default=[], metavar="NAME,...")
    add("--size", type=size_list, action="extend", default=[], metavar="N,...")
    add(
        "--data",
        type=data_list,
        action="extend",
        default=[],
        metavar="NAME|PATH",
        help="--check needs a path",
    )
    parser.add_argument("--out", type=Path, metavar="DIR", help="where to draw the charts")
    parser.add_argument("--check", action="store_true", help="measure the cited cells again")
    parser.add_argument("--binary", type=Path, metavar="PATH", help="your program, for --check")
    user_data.add_data_options(parser)


def main(arguments: argparse.Namespace) -> int:
    run = load_run(arguments.run).against(arguments.baseline)
    names, given = _data(run, arguments)
    filters = citations.Filters(
        arguments.suite, arguments.workload, names, arguments.size, arguments.impl
    )
    filtered = any(vars(filters).values()) or arguments.baseline
    cited = [] if filtered else cite_answers(run)
    cited = cited or cite_cells(run, citations.chosen_cells(run, filters))
    if arguments.check:
        findings = [found for citation in cited for found in citation.findings]
        return _check(run, findings, given, arguments.binary)

    program = "strdict" if build.is_installed() else "scripts/strdict"
    blocks = [block for citation in cited for block in citation_blocks(run, citation, program)]
    folder = arguments.out or build.results_dir() / "cited"
    write_charts([block for block in blocks if isinstance(block, Chart)], byline(run), folder)
    print(markdown(blocks, f"{os.path.relpath(folder)}/"))
    return 0


def _data(run: Run, arguments: argparse.Namespace) -> tuple[list[str], dict[str, GivenData]]:
    """The run's names for what `--data` gave, and the files among it."""
    names, given = [], {}
    measured = {case.data for case in run.results}
    for word in arguments.data:
        needs_file = arguments.check and subjects.is_users(run, word)
        if (word in measured and not needs_file) or not Path(word).exists():
            names.append(word)
        else:
            name, given[name] = _recognised(
                run, word, user_data.DataOptions.from_arguments(arguments)
            )
            names.append(name)
    return names, given


def _recognised(run: Run, path: str, asked: user_data.DataOptions) -> tuple[str, GivenData]:
    """Finds a file among the run's data by its checksum, reading it as the run did."""
    parser = argparse.ArgumentParser(prog="the run's data options")
    user_data.add_data_options(parser)
    stored = [name for name in run.data if subjects.is_users(run, name)]
    for name in [name for name in stored if name == Path(path).name] or stored:
        words = [*run.data[name].options, *asked.words()]
        options = user_data.DataOptions.from_arguments(parser.parse_args(words))
        ((today, source),) = sources.load_users_data(
            [Path(path)], options, run.builtin_data
        ).items()
        if source.record["sha256"] == run.data[name].sha256:
            return name, GivenData(Path(path), today, options)
    known = f"that of {wording.listed(stored)}" if stored else "any: the run has no data of yours"
    raise InputError(f"{path} is not what this run measured: its checksum is not {known}")


def _check(
    run: Run, findings: Sequence[Finding], given: Mapping[str, GivenData], binary: Path | None
) -> int:
    if not findings:
        raise InputError("none of these cells has a ratio to check")
    if run.provenance.binary and not binary:
        raise InputError(f"this run measured {run.provenance.binary}: give it with --binary PATH")
    impls: dict[Case, dict[str, None]] = {}
    for found in findings:
        for case in found.cases:
            impls.setdefault(case, {}).update({found.against: None, found.impl: None})
            if subjects.is_users(run, case.data) and case.data not in given:
                raise InputError(
                    f"a run does not keep your data: give {case.data} with --data PATH"
                )

    fresh: dict[Case, tuple[Run, Case]] = {}
    for file in dict.fromkeys(given.get(case.data) for case in impls):
        some = {case: list(names) for case, names in impls.items() if given.get(case.data) == file}
        fresh |= _measure(run, some, file, binary)

    objections = []
    for found in findings:
        again = citations.measured_again(found, fresh)
        objections.append(citations.objection(found, again))
        verdict = f"DOES NOT HOLD ({objections[-1]})" if objections[-1] else "holds"
        print(wording.printable(f"{verdict}: {citations.cited_sentence(run, found)}"))
        if again:
            print(f"  now: {wording.printable(wording.sentence(again))}")
    for each in {id(each): each for each, _ in fresh.values()}.values():
        for label, text in [*health.warnings(each), *_other_data(run, each)]:
            print(wording.printable(f"{label}: {text}"))
    print(f"{objections.count('')} of {wording.counted(len(findings), 'finding')} held.")
    return int(any(objections))


def _measure(
    run: Run, impls: Mapping[Case, Sequence[str]], file: GivenData | None, binary: Path | None
) -> dict[Case, tuple[Run, Case]]:
    planned = {
        case: plan.Case(
            case.suite,
            case.workload,
            file.name if file else case.data,
            run.results[case].planned_size,
            tuple(names),
        )
        for case, names in impls.items()
    }
    request = plan.Request(
        preset=run.provenance.preset,
        seed=run.provenance.seed,
        allocator=run.provenance.allocator,
        binary=binary,
        baselines=tuple(dict.fromkeys(run.results[case].baseline for case in impls)),
        data=(file.path,) if file else (),
        data_options=file.options if file else user_data.DataOptions(),
        cases=tuple(planned.values()),
    )
    with tempfile.TemporaryDirectory(prefix="strdict-check-") as folder:
        again = load_run(session.measure(request, Path(folder)))
    found = {(c.suite, c.workload, c.data, r.planned_size): c for c, r in again.results.items()}
    keys = {case: (p.suite, p.workload, p.data, p.size) for case, p in planned.items()}
    return {case: (again, found[key]) for case, key in keys.items() if key in found}


def _other_data(run: Run, again: Run) -> list[tuple[str, str]]:
    return [
        ("Note", f"{name} differs from the run's: it comes from another Python")
        for name, source in again.data.items()
        if source.builtin and name in run.data and source.sha256 != run.data[name].sha256
    ]
