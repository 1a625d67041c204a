"""A source folder: the identifiers of its text files, in the order of their paths."""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from strdict_tools.data.contents import Contents, IdList, Numbering
from strdict_tools.data.source import NotTextError, Source, check_size, line_batches

_VERSION_CONTROL = {".git", ".hg", ".svn", ".bzr", ".jj", "_darcs", "CVS"}
_IDENTIFIER = re.compile(r"\b[^\W\d]\w*")
_SNIFFED_BYTES = 8192
_MAX_WARNINGS = 5
PASSED_OVER = {
    "binary_files": "binary",
    "undecodable_files": "in another encoding",
    "version_control_folders": "version control",
    "links_and_special_files": "links or special",
}


def read_folder(folder: Path, encoding: str) -> Contents:
    counts = Counter(dict.fromkeys(["files", *PASSED_OVER], 0))
    paths, size = [], 0
    for path in _files(folder, counts):
        if _is_binary(path, encoding):
            counts["binary_files"] += 1
            continue
        paths.append(path)
        size += path.stat().st_size
        check_size(folder, size)

    numbering = Numbering()
    texts = IdList()
    for path in paths:
        try:
            with Source.of(path, encoding).open() as stream:
                # Decoded whole first, so that a file which fails leaves no strings behind.
                batches = list(line_batches(stream))
        except NotTextError as error:
            counts["undecodable_files"] += 1
            if counts["undecodable_files"] <= _MAX_WARNINGS:
                print(f"strdict: passing over {error}", file=sys.stderr)
            continue
        counts["files"] += 1
        for batch in batches:
            texts.extend(numbering.ids(map(re.Match.group, _IDENTIFIER.finditer(batch))))
    return Contents(numbering.finish(), texts.view(), counts=dict(counts))


def _files(folder: Path, counts: Counter[str]) -> Iterator[Path]:
    pending = sorted(folder.iterdir(), reverse=True)
    while pending:
        path = pending.pop()
        if path.name in _VERSION_CONTROL:
            counts["version_control_folders"] += 1
        elif path.is_symlink() or not (path.is_dir() or path.is_file()):
            counts["links_and_special_files"] += 1
        elif path.is_dir():
            pending += sorted(path.iterdir(), reverse=True)
        else:
            yield path


def _is_binary(path: Path, encoding: str) -> bool:
    with path.open("rb") as file:
        return "\0" in file.read(_SNIFFED_BYTES).decode(encoding, "replace")
