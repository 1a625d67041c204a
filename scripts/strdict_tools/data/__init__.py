"""Turns a user's file or folder, or Python's standard library, into a corpus. See README.md."""

from strdict_tools.data.corpus import Corpus
from strdict_tools.data.loading import load
from strdict_tools.data.options import DataOptions, add_data_options
from strdict_tools.data.stdlib import stdlib_corpus

__all__ = ["Corpus", "DataOptions", "add_data_options", "load", "stdlib_corpus"]
