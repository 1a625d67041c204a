"""Seeded cases that crowd the places where a model could go wrong."""

from collections.abc import Callable
from random import Random

Case = tuple[str, dict[str, object]]

_EDGES = "\0\x7f\x80\xff\u0100\u07ff\u0800\ud7ff\ue000\uffff\U00010000\U0010ffff"
_INT_EDGES = [0, -1, -2, 2**61 - 2, 2**61 - 1, 2**61, -(2**61), 1 - 2**61, 2**63 - 1, -(2**63)]
_LITERALS = [
    *["''", "''", "'q'", "'+'", "'é'", "'中'", "'ab'", "'_1'", "'a b'", "'123' '456'"],
    *[r"'\xe9'", r"'\u0061'", r"r'\u0061'", r"'\x61\142'", r"'\0'", r"'\x2b'"],
    *(repr("n" * length) for length in (10, 19, 20, 21)),
]
_COUNTS = ["0", "1", "1", "2", "2", "10", "11", "20", "21", "-1", "-(1)", "(1 + 1)", "(2 * 1)", "n"]
_VARIABLES = {"a": "abc", "b": "x y", "c": "q", "e": "", "n": 2}


def cases(seed: int, count: int, most_ops: int) -> list[Case]:
    """`count` cases of each kind."""
    random = Random(seed)
    found: list[Case] = []
    for _ in range(count):
        found.append(("string", {"text": _text(random)}))
        found.append(("dict", {"ops": _ops(random, most_ops)}))
        found.append(("intern", {"expr": _whole_expression(random), "vars": _VARIABLES}))
    return found


def large_dict(key_of: Callable[[int], object]) -> Case:
    """Passes both changes of index width and 2.7's change of growth, with churn on the way."""
    ops: list[list[object]] = []
    for number in range(100_000):
        ops.append(["set", key_of(number)])
        if number % 50 == 49:
            ops += [["del", key_of(number // 2)], ["popitem"]]
    return "dict", {"ops": ops}


def _text(random: Random) -> str:
    alphabet = "abz_09" + _EDGES[: random.randrange(len(_EDGES) + 1)]
    return "".join(random.choices(alphabet, k=random.choice([1, random.randrange(34)])))


def _ops(random: Random, most: int) -> list[list[object]]:
    count = random.randrange(most)
    stride = random.choice([1, -1, 8, 1024, 2**32, 2**61 - 1])
    makers: list[Callable[[], object]] = [
        lambda: _text(random)[:4],
        lambda: f"k{random.randrange(1000)}",
        lambda: (random.randrange(-500, 500) * stride + 2**63) % 2**64 - 2**63,
        lambda: random.choice([*_INT_EDGES, random.randrange(-(2**63), 2**63)]),
    ]
    make = random.choice(makers)
    keys = [make() for _ in range(1 + random.randrange(count + 1))]
    weights = [100, random.choice([0, 30, 100]), random.choice([0, 10, 60]), random.choice([0, 1])]
    names = random.choices(["set", "del", "popitem", "clear"], weights, k=count)
    return [[name, random.choice(keys)] if name in ("set", "del") else [name] for name in names]


def _whole_expression(random: Random) -> str:
    if random.random() < 0.1:
        return f"{_expression(random, 1)} * {random.choice([2048, 2049, 4096, 4097])}"
    return _expression(random, random.randrange(1, 4))


def _expression(random: Random, depth: int) -> str:
    if depth == 0 or random.random() < 0.15:
        return random.choice(_LITERALS if random.random() < 0.85 else "abce")
    first, second = _expression(random, depth - 1), _expression(random, depth - 1)
    count = random.choice(_COUNTS)
    joined = random.choice([f"({first},)", f"({first}, {second})", f"[{first}]", "()"])
    return random.choice(
        [
            f"{first} + {second}",
            f"({first}) + ({second})",
            f"({first}) * {count}",
            f"{count} * {first}",
            f"''.join({joined})",
        ]
    )
