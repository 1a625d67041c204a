"""Claims about a str's size and hash, decided by the exact models."""

from functools import partial

from strdict_tools.claims.verdicts import PYTHON3, Claim, Models, Trial, listed, on_models
from strdict_tools.inspecting.model import Model

_LONG = 2**20


def claims(models: Models) -> list[Claim]:
    judge = partial(on_models, models, versions=PYTHON3, also_shown=())
    return [
        judge("unicode-four-bytes", "A Unicode character takes 4 bytes.", _four_bytes),
        judge(
            "three-widths",
            "A str takes 1, 2 or 4 bytes a character, as its widest character needs.",
            _three_widths,
        ),
        judge("ascii-one-byte", "ASCII text takes 1 byte a character.", _ascii),
        judge(
            "chinese-two-bytes",
            "One common Chinese character makes every character take 2 bytes.",
            _chinese,
        ),
        judge("plus-one-byte", "'zh' takes 1 byte more than 'z'.", partial(_step, "z", "zh", 1)),
        judge(
            "plus-two-bytes",
            "On Python 3, 'z中' takes 2 bytes more than '中'.",
            partial(_step, "中", "z中", 2),
            also_shown=["2.7"],
        ),
        judge("emoji-quadruples", "One emoji makes a long ASCII text 4 times as large.", _emoji),
        judge(
            "single-char-cache",
            "Single ASCII characters are cached.",
            _cached,
            versions=list(models),
        ),
        judge("hash-randomised", "hash('name') may change from run to run.", _randomised),
    ]


def _size(model: Model, text: str) -> int:
    return int(model.string(text)["sizeof"])


def _bytes_per_character(model: Model, character: str, beside: str = "") -> int:
    return _size(model, character * 3 + beside) - _size(model, character * 2 + beside)


def _four_bytes(model: Model) -> Trial:
    costs = [_bytes_per_character(model, character) for character in "a中😀"]
    return [cost == 4 for cost in costs], f"a, 中 and an emoji take {listed(costs)} bytes"


def _three_widths(model: Model) -> Trial:
    needed = {0x7F: 1, 0xFF: 1, 0x100: 2, 0xFFFF: 2, 0x10000: 4}
    costs = {point: _bytes_per_character(model, "a", chr(point)) for point in needed}
    figure = listed(f"{cost} beside U+{point:04X}" for point, cost in costs.items())
    return [costs == needed], f"bytes for each 'a': {figure}"


def _ascii(model: Model) -> Trial:
    cost, latin1 = (_bytes_per_character(model, character) for character in "aé")
    extra = _size(model, "éé") - _size(model, "aa")
    return [cost == 1], f"{cost} byte; Latin-1 takes {latin1}, under a header {extra} bytes larger"


def _chinese(model: Model) -> Trial:
    common, rare = (_bytes_per_character(model, "a", beside) for beside in "中\U00020000")
    return [common == 2], f"{common} bytes beside 中, but {rare} beside the rare U+20000"


def _step(short: str, long: str, claimed: int, model: Model) -> Trial:
    smaller, larger = _size(model, short), _size(model, long)
    return [larger - smaller == claimed], f"{larger} bytes against {smaller}"


def _emoji(model: Model) -> Trial:
    plain, emoji, smiley = (_size(model, "a" * _LONG + last) for last in ("", "😀", "\u263a"))
    figure = f"{_LONG:,} characters go from {plain:,} to {emoji:,} bytes ({emoji / plain:.2f}x)"
    return [round(emoji / plain, 2) == 4], f"{figure}; with U+263A, {smiley / plain:.2f}x"


def _cached(model: Model) -> Trial:
    found = model.intern([["variable", chr(point)] for point in range(256)])["strings"]
    shared = [each["shared"] for each in found]
    return shared[:128], f"{sum(shared)} of the first 256 characters are"


def _randomised(model: Model) -> Trial:
    with Model(model.version, model.hash_seed + 1) as other:
        hashes = {each.hash_seed: each.string("name")["hash"] for each in (model, other)}
    figure = listed(f"{value} with seed {seed}" for seed, value in hashes.items())
    return [len(set(hashes.values())) > 1], figure
