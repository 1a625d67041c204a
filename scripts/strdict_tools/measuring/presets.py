"""Which cases each preset measures. The implementations come from the program's catalog."""

from dataclasses import dataclass

OWN_SIZES = 0
PROCESSES = 8


@dataclass(frozen=True)
class Block:
    """Every combination of some workloads, data sets and sizes. Names are parted by spaces."""

    suite: str
    workloads: str
    data: str
    sizes: tuple[int, ...]
    processes: int = PROCESSES


_SCRIPTS = "ascii ascii-emoji latin1 cyrillic cjk emoji chat"
_SWEEP = " ".join(f"sweep-dup{d}-look{n}" for d in (0, 50, 75, 90) for n in (0, 1, 4, 16))
_SHORT_SWEEP = " ".join(f"sweep-dup{d}-look{n}" for d in (0, 50, 90) for n in (0, 16))

_SMOKE = (
    Block("string", "decode index-random", "cyrillic", (1000,)),
    Block("dict", "build hit", "int", (1000,)),
    Block("intern", "intern-seen", "zipf", (1000,)),
    Block("program", "attributes", "records", (1000,)),
)

# Weighted towards what programs mostly hold: short ASCII strings, small dicts with string keys.
_DEFAULT = (
    Block(
        "string",
        "decode encode iterate slice index-random index-sequential",
        "stdlib",
        (OWN_SIZES,),
    ),
    Block(
        "string",
        "decode encode iterate slice index-first index-random index-sequential",
        "cyrillic",
        (1000,),
    ),
    Block("string", "decode index-first index-random", "cyrillic ascii-emoji", (16, 1000, 100_000)),
    Block("string", "decode index-first index-random", "cjk", (1000,)),
    Block("string", "index-random", "cyrillic", (30_000_000,), processes=5),
    Block("dict", "build hit miss iterate", "str", (5, 40, 1000, 100_000)),
    Block("dict", "churn", "str", (5, 1000)),
    Block("dict", "hit", "stdlib", (5, 1000)),
    Block("dict", "hit", "str", (1_200_000,), processes=5),
    Block("intern", "intern-new intern-seen equal lookup", "stdlib", (1000, OWN_SIZES)),
    Block("intern", _SHORT_SWEEP, "unique", (1000,)),
    Block("program", "records attributes", "records", (1000,)),
    Block("program", "records word-count load-code", "stdlib", (3000,)),
)

# Dense in cache and sparse beyond it. Dict sizes avoid powers of two and fall at varied loads; 85
# and 86 lie on either side of a resize.
_FULL = (
    Block("string", "decode index-first index-random", _SCRIPTS, (16, 1000, 100_000)),
    Block("string", "decode index-random", "cyrillic", (4, 64, 250, 10_000, 1_000_000)),
    Block("string", "index-chase iterate slice", _SCRIPTS, (1000,)),
    Block("string", "index-chase iterate slice", "ascii cyrillic chat", (16, 100_000)),
    Block(
        "string",
        "encode index-sequential concat find compare hash",
        "ascii cyrillic chat",
        (16, 1000),
    ),
    Block(
        "string", "encode index-sequential find-slice", "ascii-emoji", (100, 1000, 10_000, 100_000)
    ),
    Block(
        "string",
        "index-sequential index-rotate-2 index-rotate-5 index-rotate-16",
        "cyrillic",
        (10_000,),
    ),
    Block(
        "string",
        "decode encode index-first index-random index-sequential iterate slice "
        "concat find find-slice compare hash",
        "stdlib",
        (OWN_SIZES,),
    ),
    Block("string", "index-random", "ascii cyrillic chat", (30_000_000,), processes=5),
    Block("dict", "build hit miss churn iterate", "int str", (5, 40, 1000, 100_000)),
    Block("dict", "build hit miss iterate", "str", (3, 11, 85, 86, 300, 1400, 6000, 25_000)),
    Block("dict", "hit-chase hit-batch build-bulk copy queue", "int str", (5, 1000, 100_000)),
    Block("dict", "hit-equal contains", "str", (5, 40, 1000, 100_000)),
    Block("dict", "iterate-keys iterate-values iterate-deleted queue-oldest", "str", (1000,)),
    Block("dict", "iterate-deleted", "str", (100_000,)),
    Block("dict", "build hit miss hit-equal", "stdlib", (5, 1000)),
    Block("dict", "build hit miss churn", "int str", (3_000_000,), processes=4),
    Block("dict", "hit-batch build-bulk iterate", "int", (3_000_000,), processes=4),
    Block(
        "intern",
        "intern-new intern-seen intern-batch equal lookup",
        "stdlib",
        (1000, 6000, OWN_SIZES),
    ),
    Block(
        "intern", "intern-new intern-seen intern-batch equal lookup", "unique zipf", (1000, 50_000)
    ),
    Block("intern", _SWEEP, "unique", (1000,)),
    Block("intern", "intern-new intern-seen intern-batch", "unique", (2_000_000,), processes=5),
    Block("intern", "release", "unique", (1000, 1_000_000), processes=5),
    Block("program", "records attributes word-count", "records stdlib", (100, 3000, 100_000)),
    Block("program", "load-code", "stdlib", (100, 3000, OWN_SIZES)),
)

PRESETS = {"smoke": _SMOKE, "default": _DEFAULT, "full": _FULL}
