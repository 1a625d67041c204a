"""The built-in real data: the running Python's standard library."""

import ast
import hashlib
import io
import json
import keyword
import re
import sys
import sysconfig
import tokenize
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from types import CodeType
from typing import Any, TypeGuard

import numpy as np

from strdict_tools import build
from strdict_tools.data.contents import Contents, IdList, Numbering, Records, collector_paused
from strdict_tools.data.corpus import Corpus
from strdict_tools.files import write_atomically

NAME = "stdlib"
_LIBRARY = Path(sysconfig.get_path("stdlib"))
_TEST_FOLDERS = {"test", "tests", "idle_test"}
_SURROGATE = re.compile("[\ud800-\udfff]")


def stdlib_corpus() -> Corpus:
    content_path = build.cache_dir() / f"stdlib-{_cache_key()}.corpus"
    record_path = content_path.with_suffix(".json")
    with suppress(OSError, ValueError, TypeError):
        record = json.loads(record_path.read_text())
        cached = Corpus(NAME, content=content_path.read_bytes(), **record)
        if hashlib.sha256(cached.content).hexdigest() == cached.sha256:
            return cached
    print("strdict: reading Python's standard library, once", file=sys.stderr)
    corpus = Corpus.of(NAME, read_modules(library_files(_LIBRARY)))
    content_path.parent.mkdir(parents=True, exist_ok=True)
    corpus.write(content_path)
    record = {"sha256": corpus.sha256, "statistics": corpus.statistics}
    write_atomically(record_path, json.dumps(record))
    return corpus


def _cache_key() -> str:
    """Changes with the interpreter, and with the code that decides what is cached."""
    digest = hashlib.sha256(f"{sys.version}{_LIBRARY}".encode())
    for module in ("stdlib", "contents", "corpus", "statistics"):
        digest.update(Path(__file__).with_name(f"{module}.py").read_bytes())
    return digest.hexdigest()[:16]


def library_files(library: Path) -> list[Path]:
    """Going by module names leaves out site-packages and the files that describe this machine."""
    paths = []
    for name in sys.stdlib_module_names:
        paths += [*library.glob(f"{name}.py"), *library.glob(f"{name}/**/*.py")]
    return sorted(p for p in paths if _TEST_FOLDERS.isdisjoint(p.relative_to(library).parts))


def read_modules(paths: Iterable[Path]) -> Contents:
    numbering = Numbering(None)
    columns = [IdList() for _ in range(5)]
    record_sizes: list[int] = []
    code_sizes: list[int] = []
    with collector_paused(), warnings.catch_warnings(action="ignore"):
        for path in paths:
            with tokenize.open(path) as file:
                source = file.read()
            tree = ast.parse(source)
            # Operators and contexts are shared objects with no fields, so they are no records.
            nodes = [fields for node in ast.walk(tree) if (fields := vars(node))]
            record_sizes += map(len, nodes)
            groups = list(_code_groups(compile(tree, "", "exec", dont_inherit=True, optimize=0)))
            code_sizes += map(len, groups)
            constants = [
                text for node in nodes if "kind" in node and _is_text(text := node["value"])
            ]
            strings: tuple[Iterable[str | None], ...] = (
                filter(None, source.split("\n") + constants),
                _identifiers(source),
                (key for node in nodes for key in node),
                (value if _is_text(value) else None for node in nodes for value in node.values()),
                (text for group in groups for text in group),
            )
            for column, part in zip(columns, strings, strict=True):
                column.extend(numbering.ids(part))
    texts, tokens, keys, values, code_ids = map(IdList.view, columns)
    records = Records(np.cumsum(record_sizes, dtype=np.uint32), keys, values)
    code_ends = np.cumsum(code_sizes, dtype=np.uint32)
    return Contents(numbering.finish(), texts, tokens, records, code_ends, code_ids)


def _is_text(value: object) -> TypeGuard[str]:
    return type(value) is str and (value.isascii() or not _SURROGATE.search(value))


def _identifiers(source: str) -> Iterator[str]:
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type == tokenize.NAME and not keyword.iskeyword(token.string):
            yield token.string


def _code_groups(code: CodeType) -> Iterator[list[str]]:
    """The names, then the string constants, of a code object and of each one inside it."""
    yield [*code.co_names, *dict.fromkeys(code.co_varnames + code.co_cellvars + code.co_freevars)]
    yield list(_string_constants(code.co_consts))
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _code_groups(constant)


def _string_constants(constants: Iterable[Any]) -> Iterator[str]:
    for constant in constants:
        if isinstance(constant, tuple):
            yield from _string_constants(constant)
        elif isinstance(constant, frozenset):
            yield from sorted(_string_constants(constant))  # Its own order varies by process.
        elif _is_text(constant):
            yield constant
