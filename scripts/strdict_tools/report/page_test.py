"""Opens the report in headless Chromium, and uses its table as a reader would."""

import html
import json
import os
import re
import shutil
import subprocess

import pytest

from strdict_tools import report
from strdict_tools.results import Case
from strdict_tools.results.synthetic_test import write_run

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FLAGS = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]
READER = """<script>addEventListener("load", () => {
  const table = document.getElementById("cells"), filter = document.getElementById("filter");
  const shown = () => [...table.tBodies[0].rows].filter(row => !row.hidden).map(row => row.id);
  const size = [...table.querySelectorAll("th button")].find(each => each.textContent == "size");
  const seen = {all: shown().length, drawn: [...document.images].map(i => i.naturalWidth > 0)};
  seen.fits = document.documentElement.scrollWidth <= innerWidth;
  filter.value = "HIT tagged";
  filter.dispatchEvent(new Event("input"));
  size.click();
  seen.rising = shown();
  size.click();
  seen.falling = shown();
  document.title = JSON.stringify(seen);
});</script>"""


@pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on PATH")
def test_the_page_draws_sorts_and_filters(tmp_path):
    sizes = (5, 40, 1000)
    cases = [Case("dict", name, "int", size) for name in ("hit", "hit-batch") for size in sizes]
    report.publish(write_run(tmp_path / "run", cases, impls=["tagged"]))
    page = tmp_path / "alone.html"
    page.write_bytes((tmp_path / "run" / "report.html").read_bytes() + READER.encode())

    flags = FLAGS + ["--no-sandbox"] * (os.geteuid() == 0)  # Its sandbox refuses to run as root.
    command = [CHROMIUM, *flags, f"--user-data-dir={tmp_path / 'profile'}", "--dump-dom"]
    done = subprocess.run([*command, page.as_uri()], capture_output=True, check=True, timeout=120)
    seen = json.loads(html.unescape(re.search("<title>(.*)</title>", done.stdout.decode())[1]))

    rows = [f"dict-hit-int-{size}-tagged" for size in sizes]
    assert (seen["all"], seen["rising"], seen["falling"]) == (18, rows, rows[::-1])
    assert seen["drawn"] and all(seen["drawn"]) and seen["fits"]
