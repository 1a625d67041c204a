"""`strdict data`: shows what strdict reads from a file or folder."""

import argparse
import json
from pathlib import Path

from strdict_tools import data
from strdict_tools.data import folders, stdlib


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "path", metavar="PATH", help="text, JSON, JSON Lines, CSV, TSV, a source folder, or stdlib"
    )
    parser.add_argument("--json", action="store_true", help="print JSON")
    data.add_data_options(parser)


def main(arguments: argparse.Namespace) -> int:
    if arguments.path == stdlib.NAME:
        corpus = data.stdlib_corpus()
    else:
        corpus = data.load(Path(arguments.path), data.DataOptions.from_arguments(arguments))
    if arguments.json:
        print(json.dumps({"name": corpus.name, "sha256": corpus.sha256, **corpus.statistics}))
    else:
        print(corpus.name)
        for label, text in _rows(corpus).items():
            print(f"  {label:<13}{text}")
    return 0


def _rows(corpus: data.Corpus) -> dict[str, str]:
    facts = corpus.statistics
    rows = {
        "strings": "{strings:,}, of which {distinct:,} distinct",
        "duplicates": "{duplicate_share:.1%} repeat an earlier string",
        "size": "{code_points:,} code points in {utf8_bytes:,} bytes of UTF-8",
        "lengths": "{lengths[min]:,} to {lengths[max]:,} code points; median {lengths[median]:,}, "
        "mean {lengths[mean]:,.1f}, 99% within {lengths[p99]:,}",
        "widths": "{widths[ascii]:,} ASCII, {widths[latin1]:,} Latin-1, "
        "{widths[ucs2]:,} two-byte, {widths[ucs4]:,} four-byte",
        "records": "{records:,}, with {fields:,} fields" if facts["records"] else "none",
    }
    if facts["records"]:
        rows["key sets"] = "{key_sets:,}; {records_sharing_keys:,} records share theirs"
    if facts["code_objects"]:
        rows["code"] = "{tokens:,} identifiers, {code_objects:,} code objects"
    if "files" in facts:
        rows["files"] = "{files:,} read"
        passed = [
            f"{{{key}:,}} {label}" for key, label in folders.PASSED_OVER.items() if facts[key]
        ]
        rows["passed over"] = ", ".join(passed) or "nothing"
    rows["sha256"] = corpus.sha256
    return {label: text.format(**facts) for label, text in rows.items()}
