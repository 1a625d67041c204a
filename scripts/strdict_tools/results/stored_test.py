"""A real run folder of format 1. It is never edited or made again."""

from pathlib import Path

from strdict_tools import cli
from strdict_tools.report.publish_test import summary

STORED = Path(__file__).parent / "testdata" / "format-1"


def test_a_stored_run_opens_whole(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("STRDICT_CHARTS", "off")
    assert cli.main(["report", str(STORED), "--out", str(tmp_path)]) == 0
    for then, now in zip(summary(STORED), summary(tmp_path), strict=True):
        assert then.items() <= now.items()
    report = (tmp_path / "report.md").read_text(encoding="utf-8")
    assert "people.csv" in report and "emoji-quadruples" in report

    capsys.readouterr()
    assert cli.main(["cite", str(STORED), "--workload", "decode", "--out", str(tmp_path)]) == 0
    assert "utf8-planes is 3.58× faster than pep393" in capsys.readouterr().out
    assert cli.main(["compare", str(STORED), str(STORED), "--fail-above", "5"]) == 0
