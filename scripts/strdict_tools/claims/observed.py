"""Claims about parts of CPython that no model covers, observed in the running interpreter."""

import ast
import ctypes
import importlib.util
import platform
import sys
import tempfile
from pathlib import Path

from strdict_tools.claims.verdicts import Claim, Trial, verdict_of

_UNUSED_NAME = "a_name_that_nothing_else_uses"


def claims() -> list[Claim]:
    return [
        _claim(
            "source-is-utf8",
            "Source files default to UTF-8, but a str is not stored as UTF-8.",
            _source_encoding(),
        ),
        _claim(
            "struct-with-pointer",
            "A str is a struct with a pointer to its text.",
            _text_placement(),
        ),
        _claim("intern-dict-keys", "Dict keys are interned.", _dict_keys()),
        _claim("import-interns", "Importing a module interns strings.", _importing()),
        Claim(
            "intern-global-dict",
            "One global dict maps each interned string to itself.",
            verdict_of([]),
            "The table is private to the interpreter, and the model's pool assumes this design.",
        ),
    ]


def _claim(name: str, claim: str, trial: Trial) -> Claim:
    results, figure = trial
    evidence = f"Observed on CPython {platform.python_version()}: {figure}."
    return Claim(name, claim, verdict_of(results), evidence)


def _copy(text: str) -> str:
    return "".join(list(text))


def _is_interned(text: str) -> bool:
    """Interns a copy, so that asking does not change the answer."""
    return sys.intern(_copy(text)) is text


def _source_encoding() -> Trial:
    source = "'中文'".encode()
    read = ast.literal_eval(ast.parse(source, mode="eval"))
    stored, encoded = sys.getsizeof("中" * 3) - sys.getsizeof("中" * 2), len("中".encode())
    figure = f"undeclared source reads as {read!r}; 中 takes {stored} bytes, and {encoded} in UTF-8"
    return [read == "中文", stored != encoded], figure


def _text_placement() -> Trial:
    class Subclass(str):
        pass

    # For ASCII, the C API's UTF-8 is the stored text itself.
    address_of = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object)(
        ("PyUnicode_AsUTF8", ctypes.pythonapi)
    )
    texts = {"a plain str": _copy("text"), "a subclass's instance": Subclass("text")}
    apart = {
        what: not 0 < address_of(ctypes.py_object(text)) - id(text) < str.__basicsize__
        for what, text in texts.items()
    }
    places = {True: "points to its text", False: "holds its text inline"}
    return list(apart.values()), ", ".join(f"{what} {places[far]}" for what, far in apart.items())


def _dict_keys() -> Trial:
    (key,) = {_copy(_UNUSED_NAME + "_as_key"): None}
    interned = _is_interned(key)
    return [interned], f"a name-like key built at run time is {'' if interned else 'not '}interned"


def _importing() -> Trial:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "module.py")
        path.write_text(f"{_UNUSED_NAME}_here = '{_UNUSED_NAME}_as_constant'\n")
        spec = importlib.util.spec_from_file_location(path.stem, path)
        assert spec is not None and spec.loader is not None
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
    strings = next(item for item in vars(module).items() if item[0].startswith(_UNUSED_NAME))
    results = [_is_interned(text) for text in strings]
    return results, f"{sum(results)} of a new module's {len(results)} strings are interned"
