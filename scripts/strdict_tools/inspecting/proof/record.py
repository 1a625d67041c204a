"""Records real interpreters' answers for the tests, or checks many fresh cases against them.

python -m strdict_tools.inspecting.proof.record PYTHON27 PYTHON35 PYTHON36 PYTHON314 [--check N]
"""

import argparse
import hashlib
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from strdict_tools.files import write_atomically
from strdict_tools.inspecting.model import Answer, Model
from strdict_tools.inspecting.proof import generate
from strdict_tools.inspecting.proof.interpreters import disagreements, real_answers, release_of

RECORDING = Path(__file__).with_name("recorded.jsonl")
HASH_SEED = 1234
_HASH_SEEDS_CHECKED = (0, 1, 2**32 - 1)


def large_cases() -> list[generate.Case]:
    return [generate.large_dict(hex), generate.large_dict(lambda number: number * -1024)]


def digest(answers: Sequence[Answer]) -> str:
    return hashlib.sha256(json.dumps(answers, sort_keys=True).encode()).hexdigest()


def minor_version(release: str) -> str:
    return release.rsplit(".", 1)[0]


def record(pythons: Sequence[str]) -> None:
    """The first line has a digest for the large dicts; each other line, one case."""
    asked = [case for case in generate.cases(1, 25, most_ops=60) if case[0] != "intern"]
    asked += [case for case in generate.cases(2, 150, most_ops=1) if case[0] == "intern"]
    releases = {release_of(python): python for python in pythons}
    answers = {name: real_answers(python, HASH_SEED, asked) for name, python in releases.items()}
    digests = {
        name: digest(real_answers(python, HASH_SEED, large_cases()))
        for name, python in releases.items()
    }
    lines = [
        [kind, case, {name: found[number] for name, found in answers.items()}]
        for number, (kind, case) in enumerate(asked)
    ]
    text = (json.dumps(line, separators=(",", ":")) + "\n" for line in [digests, *lines])
    write_atomically(RECORDING, "".join(text))


def check(python: str, count: int) -> bool:
    release = release_of(python)
    wrong: list[generate.Case] = []
    total = 0
    for seed in _HASH_SEEDS_CHECKED:
        asked = generate.cases(seed, count, most_ops=400) + large_cases()
        with Model(minor_version(release), seed) as model:
            wrong += disagreements(model, asked, real_answers(python, seed, asked))
        total += len(asked)
    print(f"{release}: {len(wrong)} of {total} cases disagree")
    for case in wrong[:10]:
        print("  " + json.dumps(case)[:200])
    return not wrong


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pythons", nargs="+", metavar="PYTHON")
    parser.add_argument("--check", type=int, metavar="N", help="cases of each kind and hash seed")
    arguments = parser.parse_args()
    if arguments.check is None:
        record(arguments.pythons)
        return 0
    passed = [check(python, arguments.check) for python in arguments.pythons]
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main())
