"""Nothing is lost, overwritten or given away."""

import errno
import gzip
import json
import socket

import pytest

from strdict_tools import build
from strdict_tools.measuring import session
from strdict_tools.measuring.case import Bench

TWO_CASES = "--workload hit --size 5,40 --impl compact-3.6"
SECRET = "correct-horse-battery-staple"


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def private_text(tmp_path):
    path = tmp_path / "private folder" / "words.txt"
    path.parent.mkdir()
    path.write_text("".join(f"{SECRET}-{number}\n" for number in range(100)))
    return path


@pytest.fixture
def interrupted(run, monkeypatch, private_text):
    """A run of a user's data that Ctrl-C stopped in its second case."""
    measure = Bench.measure

    def until_the_second(self, case, failures):
        if case.size == 40:
            raise KeyboardInterrupt
        return measure(self, case, failures)

    with monkeypatch.context() as patch:
        patch.setattr(Bench, "measure", until_the_second)
        done = run(f"{TWO_CASES} --data", private_text)
    assert done.status == 130 and not done.manifest()["complete"]
    return done


def test_resume_keeps_what_was_measured_and_completes_the_rest(run, interrupted):
    first = interrupted.raw(0)
    done = run("--resume")
    assert done.status == 0 and done.manifest()["complete"]
    assert done.raw(0) == first
    assert [row["size"] for row in done.rows() if row["impl"] == "control"] == ["5", "40"]


def test_resume_refuses_another_build(run, interrupted):
    done = run("--resume --binary", build.ensure_built("strdict-planted"))
    assert done.status == 2 and "the build has changed" in done.output


def test_resume_refuses_changed_data(run, interrupted, private_text):
    private_text.write_text("other words\n")
    done = run("--resume")
    assert done.status == 2 and "words.txt is missing or has changed" in done.output


def test_a_run_is_never_overwritten(run, interrupted):
    before = files(interrupted.folder)
    done = run(f"{TWO_CASES} --data int")
    assert done.status == 2 and "--resume" in done.output
    assert files(done.folder) == before


def test_a_full_disk_is_a_message_and_the_run_can_go_on(run, monkeypatch):
    write = session.write_atomically

    def until_full(path, content):
        if path.name == "0001.json.gz":
            raise OSError(errno.ENOSPC, "No space left on device", str(path))
        write(path, content)

    with monkeypatch.context() as patch:
        patch.setattr(session, "write_atomically", until_full)
        done = run(f"{TWO_CASES} --data int")
    assert done.status == 2 and "No space left" in done.output
    assert run("--resume").status == 0


def test_a_run_folder_names_no_place_and_holds_no_text(run, private_text, tmp_path):
    done = run(f"{TWO_CASES} --data", private_text)
    stored = b"".join(
        gzip.decompress(content) if path.suffix == ".gz" else content
        for path, content in files(done.folder).items()
    ).decode()
    assert "words.txt" in stored
    for private in (SECRET, "private folder", str(tmp_path), str(build.ROOT)):
        assert private not in stored
    assert json.dumps(socket.gethostname()) not in stored
