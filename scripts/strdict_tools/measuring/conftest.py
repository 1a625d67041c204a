import csv
import gzip
import json
from dataclasses import dataclass
from pathlib import Path

import pytest

from strdict_tools import cli


@dataclass
class Outcome:
    status: int
    output: str
    folder: Path

    def rows(self):
        with (self.folder / "summary.csv").open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    def row(self, impl, **case):
        wanted = {"impl": impl} | {key: str(value) for key, value in case.items()}
        (found,) = (row for row in self.rows() if wanted.items() <= row.items())
        return found

    def manifest(self):
        return json.loads((self.folder / "manifest.json").read_text())

    def raw(self, index=0):
        return json.loads(gzip.decompress((self.folder / f"raw/{index:04}.json.gz").read_bytes()))


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    """`strdict run` with the real measuring program, and no charts."""
    monkeypatch.setenv("STRDICT_CHARTS", "off")

    def call(words, *more, out="run"):
        status = cli.main(["run", *words.split(), *map(str, more), "--out", str(tmp_path / out)])
        return Outcome(status, "".join(capsys.readouterr()), tmp_path / out)

    return call
