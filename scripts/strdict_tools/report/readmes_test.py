import re

from strdict_tools.report.readmes import REFERENCE, current_pages
from strdict_tools.results import read_manifest


def test_the_readmes_quote_the_committed_run():
    for page, expected in current_pages().items():
        assert page.read_text(encoding="utf-8") == expected, "results/README.md says how to mend it"
        charts = re.findall(r"\]\((\S+\.svg)\)", expected)
        assert charts and all((page.parent / chart).is_file() for chart in charts)


def test_the_reference_is_one_whole_run_from_a_clean_commit():
    manifest = read_manifest(REFERENCE)
    assert manifest["complete"] and not manifest["source"]["dirty"]
    assert (manifest["settings"]["preset"], manifest["build"]["setup"]) == ("full", "pinned")
    assert sum(path.stat().st_size for path in REFERENCE.rglob("*")) < 15_000_000
