"""One CPython release's exact model: a conversation with the program strdict-inspect."""

import json
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, Self

from strdict_tools import build
from strdict_tools.errors import InputError, StrdictError

VERSIONS = ("2.7", "3.5", "3.6", "3.14")
INT64 = range(-(2**63), 2**63)

Answer = dict[str, Any]
Step = Sequence[object]


def utf8(text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError:
        raise InputError("the text is not valid Unicode: it has a lone surrogate") from None


def to_native(value: object, version: str) -> object:
    """A 2.7 str holds the UTF-8 of a text, and travels with one code point for each byte."""
    return utf8(value).decode("latin-1") if version == "2.7" and isinstance(value, str) else value


def from_native(value: object, version: str) -> object:
    if version == "2.7" and isinstance(value, str):
        return value.encode("latin-1").decode(errors="backslashreplace")
    return value


def check_value(value: object, what: str) -> None:
    if not isinstance(value, str) and not (type(value) is int and value in INT64):
        raise InputError(f"{what} must be a string or an integer that fits 64 bits")


class Model:
    def __init__(self, version: str, hash_seed: int = 0) -> None:
        self.version = version
        self.hash_seed = hash_seed
        self._process = subprocess.Popen(
            [build.ensure_built("strdict-inspect"), version, str(hash_seed)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        with suppress(BrokenPipeError):
            self._process.__exit__(None, None, None)

    def string(self, text: str) -> Answer:
        return self._ask({"text": to_native(text, self.version)})

    def layouts(self, text: str) -> list[Answer]:
        """The heap bytes of each of strdict's string designs, which no release affects."""
        return list(self._ask({"layouts": text})["layouts"])

    def table(
        self, ops: Sequence[Step], *, layout: bool = False, hashes: Mapping[str, int] | None = None
    ) -> Answer:
        """A dict after `ops`. Keys in the layout stay native; those under "keys" are text."""
        version = self.version
        answer = self._ask(
            {
                "ops": [[op[0], *(to_native(key, version) for key in op[1:])] for op in ops],
                "hashes": {to_native(key, version): value for key, value in (hashes or {}).items()},
                "layout": layout,
            }
        )
        return {**answer, "keys": [from_native(key, version) for key in answer["keys"]]}

    def intern(self, steps: Sequence[Step]) -> Answer:
        """Runs steps whose strings are native, in a fresh interpreter."""
        return self._ask({"steps": steps})

    def _ask(self, question: Mapping[str, object]) -> Answer:
        questions, answers = self._process.stdin, self._process.stdout
        assert questions is not None and answers is not None
        with suppress(BrokenPipeError):
            questions.write(utf8(json.dumps(question, ensure_ascii=False)) + b"\n")
            questions.flush()
        line = answers.readline()
        if not line:
            raise StrdictError(f"strdict-inspect stopped with status {self._process.wait()}")
        answer: Answer = json.loads(line)
        if "error" in answer:
            raise InputError(answer["error"])
        return answer
