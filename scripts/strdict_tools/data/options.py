"""The data options, which `data`, `run` and `cite` share."""

import argparse
from dataclasses import asdict, dataclass, fields


@dataclass(frozen=True)
class DataOptions:
    """None stands for an option that was not given."""

    split: str | None = None
    column: str | None = None
    delimiter: str | None = None
    encoding: str | None = None

    @classmethod
    def from_arguments(cls, arguments: argparse.Namespace) -> "DataOptions":
        return cls(**{field.name: getattr(arguments, field.name) for field in fields(cls)})

    def words(self) -> list[str]:
        """The command-line words that give these options."""
        return [f"--{name}={value}" for name, value in asdict(self).items() if value is not None]


def add_data_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("data options")
    group.add_argument(
        "--split",
        choices=["line", "word", "file"],
        help="what one string of a text file is (default: line)",
    )
    group.add_argument("--column", metavar="NAME", help="take a table's strings from one column")
    group.add_argument(
        "--delimiter",
        choices=[",", ";", "|", "tab"],
        metavar="MARK",
        help="what parts a table's cells: , ; | or tab (default: found from the first rows)",
    )
    group.add_argument(
        "--encoding", metavar="NAME", help="such as gbk, utf-16 or cp1252 (default: utf-8)"
    )
