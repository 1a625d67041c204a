import csv
import itertools
import random
import re
from dataclasses import replace
from html.parser import HTMLParser

import pytest

from strdict_tools import cli, report
from strdict_tools.report.headline import headline_markdown
from strdict_tools.results import Case
from strdict_tools.results.synthetic_test import any_time, every_case, write_run

HIT = Case("dict", "hit", "int", 1000)
HOSTILE = "=<img src=x>|$a$*b*[c](d)`\x1b中文.csv"


@pytest.fixture
def no_charts(monkeypatch):
    monkeypatch.setenv("STRDICT_CHARTS", "off")


def summary(folder):
    with (folder / "summary.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


class Page(HTMLParser):
    def __init__(self, folder):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed((folder / "report.html").read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data

    def values(self, name):
        return [attributes[name] for _, attributes in self.tags if name in attributes]


def test_the_same_bytes_each_time_and_nothing_fetched(tmp_path):
    run = write_run(tmp_path / "run", [HIT, replace(HIT, size=5)], impls=["compact-3.6"])
    outputs = []
    for name in ("one", "two"):
        assert cli.main(["report", str(run), "--out", str(tmp_path / name)]) == 0
        files = (path for path in (tmp_path / name).rglob("*") if path.is_file())
        outputs.append(
            {str(path.relative_to(tmp_path / name)): path.read_bytes() for path in files}
        )
    assert outputs[0] == outputs[1]
    links = re.findall(r"\]\((charts/.*)\.svg\)", outputs[0]["report.md"].decode())
    assert links and all({f"{link}.svg", f"{link}.png"} <= set(outputs[0]) for link in links)
    sources = Page(tmp_path / "one").values("src")
    assert len(sources) == len(links) and all(source.startswith("data:") for source in sources)


@pytest.mark.usefixtures("no_charts")
@pytest.mark.parametrize(("words", "ratio"), [([], 0.25), (["--baseline", "absl-flat"], 0.5)])
def test_the_summary_has_the_true_figures(tmp_path, words, ratio):
    times = {"sparse-3.5": 20, "absl-flat": 10, "tagged": 5, "tsl-ordered": "skipped"}
    write_run(tmp_path, [HIT], lambda _, impl: times[impl], lambda *_: 24, impls=times)
    cli.main(["report", str(tmp_path), *words])
    rows = {row["impl"]: row for row in summary(tmp_path)}
    ours, skipped = rows["tagged"], rows["tsl-ordered"]
    assert float(ours["ratio_low"]) < float(ours["ratio"]) < float(ours["ratio_high"])
    assert float(ours["ratio"]) == pytest.approx(ratio, rel=0.02)
    assert float(ours["ns_per_op"]) == pytest.approx(5, rel=0.05)
    assert (ours["verdict"], ours["bytes_per_item"], ours["role"]) == ("faster", "24", "contender")
    assert (skipped["status"], skipped["ratio"], skipped["ns_per_op"]) == ("skipped", "", "")
    assert "faster or slower in 0 of 1 row" in (tmp_path / "report.md").read_text(encoding="utf-8")


@pytest.mark.usefixtures("no_charts")
def test_failures_gaps_and_a_busy_machine_are_told(tmp_path, capsys):
    def time(case, impl):
        return "failed" if impl == "sparse-3.5" else 5

    def interrupt(manifest):
        manifest.update(complete=False, plan=manifest["plan"] * 2)
        manifest["catalog"]["implementations"][1]["available"] = False

    report.publish(write_run(tmp_path, [HIT], time, impls=["tagged"], busy=0.9, edit=interrupt))
    for text in (capsys.readouterr().out, Page(tmp_path).text):
        assert re.search(r"FAILED:? +sparse-3.5, in dict hit on int", text)
        assert "1 of 2 planned cases" in text and "Busy machine" in text
    assert "library was not in this build" in Page(tmp_path).text
    ours = next(row for row in summary(tmp_path) if row["impl"] == "tagged")
    assert ours["ns_per_op"] and not ours["ratio"]


@pytest.mark.usefixtures("no_charts")
def test_a_users_data_gets_its_best_stacks_and_its_name_stays_text(tmp_path, capsys):
    quick, small = "utf8-planes+tagged+symbols", "pep393+compact-3.6+intern-cpython"
    write_run(
        tmp_path,
        [Case("program", "records", HOSTILE, 70, own_sizes=True)],
        lambda _, impl: 5 if impl == quick else 10,
        lambda _, impl: 5 if impl == small else 10,
    )
    report.publish(tmp_path)
    out = capsys.readouterr().out
    assert re.search(rf"fastest stack +{re.escape(quick)} is (1\.9\d|2\.0\d)× faster", out)
    assert re.search(rf"smallest stack +{re.escape(small)} is level", out)
    assert "\x1b" not in out
    assert {row["data"] for row in summary(tmp_path)} == {f"'{HOSTILE}"}
    page = Page(tmp_path)
    assert HOSTILE.replace("\x1b", "\\x1b") in page.text and not page.values("src")
    text = (tmp_path / "report.md").read_text(encoding="utf-8")
    assert r"=&lt;img src=x&gt;\|\$a\$\*b\*\[c\](d)\`\\x1b中文.csv" in text and "<img" not in text


@pytest.mark.usefixtures("no_charts")
@pytest.mark.parametrize("seed", range(24))
def test_any_part_of_a_run_is_reported_with_working_anchors(tmp_path, seed):
    rng = random.Random(seed)
    cases = rng.sample(every_case(), rng.choice([0, 1, 2, 10, 40]))
    gaps = rng.choice([0, 0.2, 0.9])

    def time(case, impl):
        return rng.choice(["skipped", "failed"]) if rng.random() < gaps else any_time(case, impl)

    report.publish(write_run(tmp_path, cases, time, processes=rng.choice([1, 3]), noise=0.05))
    page = Page(tmp_path)
    anchors = page.values("id")
    assert len(anchors) == len(set(anchors))
    assert {link[1:] for link in page.values("href")} <= set(anchors)
    assert len(
        {(row["suite"], row["workload"], row["data"], row["size"]) for row in summary(tmp_path)}
    ) == len(cases)
    assert not re.search(r"\b(nan|inf|None)\b", page.text)


@pytest.mark.usefixtures("no_charts")
def test_a_control_that_differs_is_a_warning(tmp_path, capsys):
    calls = itertools.count()
    cases = [replace(HIT, size=size) for size in (1, 2, 3)]
    # Each case asks for the baseline's time and then for the control's.
    report.publish(
        write_run(tmp_path, cases, lambda *_: 10 + next(calls) % 2, impls=["none"], noise=0)
    )
    assert (
        "3 of the control's 3 rows have a false verdict, by up to 1.10×" in capsys.readouterr().out
    )


def test_the_headline_follows_the_run_and_its_companion(tmp_path):
    def time(case, impl):
        return 5 if impl == "compact-3.6" else 10

    cases, impls = [HIT, Case("string", "decode", "cjk", 1000)], ["compact-3.6", "utf8-planes"]
    ours = write_run(tmp_path / "a", cases, time, impls=impls, noise=0)
    theirs = write_run(
        tmp_path / "b",
        cases[:1],
        lambda *_: 15,
        impls=impls,
        noise=0,
        edit=lambda manifest: manifest["settings"].update(allocator="system"),
    )
    brief = headline_markdown(ours, "results/reference/charts/", brief=True)
    assert "(results/reference/charts/answers.svg)" in brief and "2.00× faster in hit" in brief
    row = "| compact-3.6 | 2.00× faster (2.00 to 2.00) | level (1.00 to 1.00× the time) | 3.00×"
    assert row in headline_markdown(ours, "charts/", theirs)
