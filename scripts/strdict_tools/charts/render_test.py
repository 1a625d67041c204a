import io
import itertools
import json
import math
import random
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from PIL import Image

from strdict_tools import report
from strdict_tools.charts import fonts, render, spec
from strdict_tools.charts.curves import spread
from strdict_tools.charts.palette import style_of
from strdict_tools.report.document import charts_in
from strdict_tools.results import load_run
from strdict_tools.results.synthetic_test import IMPLS, every_case, write_run

KINDS = ["answers", "heat-map-string", "frontier-program", "frontier-dict", "time-dict-hit-str"]
KINDS += ["time-program-records-records", "scorecard-dict", "sweep-intern-cpython"]
KINDS += ["parts-dict-str-40", "dict-bytes-by-version"]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = write_run(tmp_path_factory.mktemp("run"), every_case(), processes=2)
    sizes = {v: [[n, 100 + n * k] for n in range(99)] for k, v in enumerate(["3.5", "3.6"], 20)}
    (folder / "claims.json").write_text(json.dumps({"claims": [], "dict_bytes": sizes}))
    return load_run(folder)


@pytest.fixture(scope="module")
def charts(run):
    return {chart.name: chart for chart in charts_in(report.sections(run))}


def assert_labels_are_apart(chart):
    with render.house_style():
        figure = render.draw(chart, "footer")
        boxes = [(text, text.get_window_extent()) for text in figure.texts if text.get_text()]
    for text, box in boxes:
        assert figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max), text
    # The box of slanted text is mostly empty.
    upright = [(text, box.padded(-1)) for text, box in boxes if text.get_rotation() % 90 == 0]
    for (first, one), (second, other) in itertools.combinations(upright, 2):
        assert not one.overlaps(other), (first, second)


@pytest.mark.parametrize("name", KINDS)
def test_no_text_overlaps_or_leaves_the_page(charts, name):
    assert_labels_are_apart(charts[name])


def test_points_in_one_place_still_get_labels_apart(charts):
    chart = charts["frontier-program"]
    first = chart.body.points[0]
    points = [replace(first, style=point.style) for point in chart.body.points]
    assert_labels_are_apart(replace(chart, body=replace(chart.body, points=points)))


def test_spread_keeps_order_gaps_and_bounds():
    rng = random.Random(1)
    for _ in range(200):
        wanted = [rng.choice([0, 10, rng.uniform(0, 10)]) for _ in range(rng.randint(1, 10))]
        places = [place for _, place in sorted(zip(wanted, spread(wanted, 1, 0, 10), strict=True))]
        assert all(b - a > 0.999 for a, b in itertools.pairwise(places))
        assert places[0] >= 0 and places[-1] < 10.001


def test_a_suite_has_no_colour_twice(run):
    for suite in IMPLS:
        names = [impl.name for impl in run.measured(run.cases(suite))]
        assert len({style_of(run, suite, name).colour for name in names}) == len(names)


def test_stacked_parts_add_up_to_the_live_bytes(run, charts):
    case = next(case for case in run.cases("dict", ["hit"], ["str"]) if case.size == 40)
    body = charts["parts-dict-str-40"].body
    assert isinstance(body, spec.Stacks)
    for style, parts in body.rows:
        cell = run.results[case].cells[style.label.split()[0]]
        assert math.isclose(sum(parts.values()), cell.bytes_per_item)


@pytest.mark.filterwarnings("error:Glyph")
def test_a_hostile_title_stays_text_and_draws_no_empty_box(charts):
    title = "<b>&$\\frac{$ \x1b 中文"
    picture = render.render(replace(charts["sweep-intern-cpython"], title=title), "footer")
    texts = [each.text for each in ElementTree.fromstring(picture.svg).iter() if each.text]
    assert {"<b>&$\\frac{$ \\x1b 中文", "<b>&$\\frac{$ \\x1b [U+4E2D U+6587]"} & set(texts)
    assert Image.open(io.BytesIO(picture.png)).width == 1600


def test_letters_come_from_another_font_or_are_spelled_out():
    # Of matplotlib's own fonts, DejaVu Sans lacks this letter and another has it.
    text, families = fonts.drawable("é\N{MATHEMATICAL BOLD FRAKTUR CAPITAL A}")
    assert (len(text), len(families)) == (2, 2)
    # Hardly a font has Tangut.
    assert fonts.drawable("a\U00017000\U00017001b")[0] in (
        "a[U+17000 U+17001]b",
        "a\U00017000\U00017001b",
    )
