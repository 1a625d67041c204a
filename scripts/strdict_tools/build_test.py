"""The launcher and the build, on a copy of scripts/ above a project that compiles nothing."""

import json
import os
import platform
import shutil
import subprocess
import sys

import pytest

from strdict_tools import build

PROJECT = """
cmake_minimum_required(VERSION 4.4)
project(toy NONE)
add_custom_command(OUTPUT done VERBATIM COMMAND sh -c "echo built >> log; sleep 0.3; touch done")
add_custom_target(toy DEPENDS done)
"""
# Stands in for micromamba: records its arguments, and gives an environment this Python.
FAKE_CONDA = f"""#!/bin/sh
echo "$@" >> "$(dirname "$0")/calls"
mkdir -p "$5/bin"
printf '#!/bin/sh\\nexec "%s" "$@"\\n' '{sys.executable}' > "$5/bin/python3"
chmod +x "$5/bin/python3"
"""


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    root = tmp_path / "check out"
    shutil.copytree(build.ROOT / "scripts", root / "scripts", ignore=shutil.ignore_patterns(".*"))
    shutil.copy(build.ROOT / "CMakePresets.json", root)
    (root / "CMakeLists.txt").write_text(PROJECT)
    (tmp_path / "micromamba").write_text(FAKE_CONDA)
    (tmp_path / "micromamba").chmod(0o755)
    for name in [name for name in os.environ if name.startswith("STRDICT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)
    return root


def launch(checkout, *words):
    return subprocess.run([checkout / "scripts/strdict", *words], capture_output=True, text=True)


def start_building(checkout):
    command = [sys.executable, "-c", "from strdict_tools import build; build.ensure_built('toy')"]
    environment = {**os.environ, "PYTHONPATH": str(checkout / "scripts")}
    return subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True)


def test_the_environment_is_made_once_from_one_channel(checkout, tmp_path):
    (tmp_path / "a.txt").write_text("one\ntwo\n")
    for _ in range(2):
        assert json.loads(launch(checkout, "data", "a.txt", "--json").stdout)["strings"] == 2
    (call,) = (tmp_path / "calls").read_text().splitlines()
    assert "--override-channels --channel conda-forge gxx=" in call
    assert "#" not in call
    assert f"--prefix {tmp_path}/cache/strdict/" in call

    with (checkout / "scripts/environment.yml").open("a") as pins:
        pins.write("  - another\n")
    launch(checkout, "--help")
    assert (tmp_path / "calls").read_text().endswith(" another\n")


def test_a_folder_of_the_users_is_never_replaced(checkout, tmp_path, monkeypatch):
    (tmp_path / "mine/work").mkdir(parents=True)
    monkeypatch.setenv("STRDICT_ENV_DIR", "mine")
    for _ in range(2):
        assert "not made by strdict" in launch(checkout, "--help").stderr
    assert (tmp_path / "mine/work").exists()


def test_an_unknown_setup_is_bad_usage(checkout, monkeypatch):
    monkeypatch.setenv("STRDICT_ENV", "other")
    result = launch(checkout, "list")
    assert result.returncode == 2
    assert "pinned or system" in result.stderr


def test_builds_at_once_take_turns_and_a_later_one_is_silent(checkout):
    for process in [start_building(checkout) for _ in range(2)]:
        process.communicate()
        assert process.returncode == 0
    assert start_building(checkout).communicate()[1] == ""
    (log,) = checkout.glob("build/*/log")
    assert log.read_text() == "built\n"


@pytest.mark.skipif(platform.machine() != "x86_64", reason="only x86-64 has levels")
def test_the_cpu_is_checked_before_any_initialiser(tmp_path):
    (tmp_path / "strdict").mkdir()
    # No CPU has both.
    needs = 'STRDICT_NEED("sse2") STRDICT_NEED("xop") STRDICT_NEED("avx512f")'
    (tmp_path / "strdict/cpu_needs.inc").write_text(needs)
    (tmp_path / "main.cc").write_text(
        "[[gnu::constructor(101)]] void early() { __builtin_trap(); } int main() {}"
    )
    sources = ["main.cc", build.ROOT / "benchmarks/startup/cpu_check.cc"]
    subprocess.run(["c++", "-I.", '-DSTRDICT_ISA="odd"', *sources], cwd=tmp_path, check=True)
    result = subprocess.run([tmp_path / "a.out"], capture_output=True, text=True)
    assert result.returncode == 2
    assert "instruction set odd, and this CPU lacks" in result.stderr
    assert "sse2" not in result.stderr
