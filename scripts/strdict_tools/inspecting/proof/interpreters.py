"""Putting the same cases to a real interpreter and to its model."""

import json
import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from strdict_tools.inspecting import cases
from strdict_tools.inspecting.model import Answer, Model
from strdict_tools.inspecting.proof.generate import Case
from strdict_tools.inspecting.show_intern import depends_on_earlier_code


def release_of(python: str) -> str:
    """Such as "3.6.15"."""
    command = [python, "-c", "import platform; print(platform.python_version())"]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


def real_answers(python: str, hash_seed: int, asked: Sequence[Case]) -> list[Answer]:
    done = subprocess.run(
        [python, str(Path(__file__).with_name("witness.py"))],
        input=json.dumps(asked).encode(),
        stdout=subprocess.PIPE,
        env={**os.environ, "PYTHONHASHSEED": str(hash_seed)},
        check=True,
    )
    return list(json.loads(done.stdout))


def disagreements(model: Model, asked: Sequence[Case], real: Sequence[Answer]) -> list[Case]:
    """Leaves out the single characters whose state on 3.5 and 3.6 depends on earlier code."""
    return [
        (kind, case)
        for (kind, case), truth in zip(asked, real, strict=True)
        if cases.answer(model, kind, case) != truth
        and not (kind == "intern" and depends_on_earlier_code(cases.ask_intern(model, case)))
    ]
