"""One str's parts, beside what the other layouts would take."""

from strdict_tools.inspecting.columns import columns, counted, quoted
from strdict_tools.inspecting.model import Answer, Model

_FORMS = {1: "Latin-1", 2: "UCS-2", 4: "UCS-4"}


def show_string(model: Model, text: str) -> list[str]:
    found = model.string(text)
    length, width = found["length"], found["width"]
    if model.version == "2.7":
        form = f"a byte string, {counted(length, 'byte')} of UTF-8"
    else:
        name = "ASCII" if found["ascii"] else _FORMS[width]
        form = f"{counted(length, 'code point')}, width {width} ({name})"
    parts: list[tuple[str, int, str]] = [
        ("header", found["header"], "reference count, type, length, hash, state"),
        ("text", length * width, _stored_bytes(found)),
        ("terminator", width, " ".join(["00"] * width)),
    ]
    if found["carried_utf8"]:
        parts.append(("UTF-8 copy", found["carried_utf8"], "built into the cached character"))
    parts.append(("total", found["sizeof"], "sys.getsizeof"))
    layouts = [(each["name"], each["bytes"], each["bytes_indexed"]) for each in model.layouts(text)]
    return [
        f"{quoted(text)} on CPython {model.version}: {form}",
        "",
        *columns([("part", "bytes", ""), *parts], "<><"),
        "",
        f"Its hash is {found['hash']} with PYTHONHASHSEED={model.hash_seed}.",
        *(["One shared object serves every use of this string."] if found["shared"] else []),
        "",
        "Heap bytes in strdict's layouts, headers included (0: shared, outside the heap):",
        "",
        *columns([("layout", "as built", "after s[i]"), *layouts], "<>>"),
        "",
        "pep393 and ucs4 have CPython 3.14's object header; the others have smaller ones.",
    ]


def _stored_bytes(found: Answer) -> str:
    width = found["width"]
    shown = bytes(found["first_bytes"][:24])
    units = [shown[start : start + width].hex(" ") for start in range(0, len(shown), width)]
    more = ["..."] if len(units) < found["length"] else []
    return (" " if width == 1 else " | ").join(units + more)
