"""Widely repeated claims about CPython, each put to a test. README.md explains the verdicts."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from typing import Any

from strdict_tools.claims import dicts, interning, observed, strings, timed
from strdict_tools.claims.verdicts import Claim, Models
from strdict_tools.inspecting.model import VERSIONS, Model


def evaluate() -> dict[str, Any]:
    with open_models() as models:
        growth = dicts.growth(models)
        claims = [*untimed_claims(models, growth), *timed.claims(timed.measure())]
    return {
        "claims": [asdict(claim) for claim in claims],
        "dict_bytes": {version: dicts.corners(steps) for version, steps in growth.items()},
    }


@contextmanager
def open_models() -> Iterator[Models]:
    with ExitStack() as stack:
        yield {version: stack.enter_context(Model(version)) for version in VERSIONS}


def untimed_claims(models: Models, growth: dicts.Growth) -> list[Claim]:
    return [
        *strings.claims(models),
        *interning.claims(models),
        *observed.claims(),
        *dicts.claims(models, growth),
    ]
