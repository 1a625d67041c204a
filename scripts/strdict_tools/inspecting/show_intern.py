"""Whether an expression's result is interned, and by which rule."""

from strdict_tools.inspecting.columns import counted, quoted
from strdict_tools.inspecting.model import Answer, Model, from_native

_STATES = ("not interned", "mortal", "immortal", "immortal and static")

_RULES = {
    "name-like-constant": "a constant of only ASCII letters, digits and _ is interned, "
    "at any length",
    "other-constant": "a constant with anything but ASCII letters, digits and _ is not interned",
    "shared-empty": "there is one shared empty string, and it is interned",
    "cached-character": "the 256 cached single characters start out interned on this release",
    "variable": "a variable's value is taken to be built at run time, which interns nothing",
    "run-time-result": "a string built at run time is a new object, and nothing interns it",
}
_UNTOUCHED_CHARACTER = (
    "a cached single character is interned on this release only if earlier code has interned it"
)

_NOT_FOLDED = {
    "run-time-operand": "an operand is a variable",
    "too-long": "a result is longer than this release folds",
    "negative-count": "this release does not fold a negative count",
    "folded-right-operand": "this release does not fold a right operand that was itself folded",
    "join": "join is a call",
}


def show_intern(model: Model, found: Answer) -> list[str]:
    state = found["state"]
    verdict = f"interned (state {state}, {_STATES[state]})" if state else "not interned (state 0)"
    shown = quoted(from_native(found["start"], model.version))
    if len(found["start"]) < found["length"]:
        shown += f"... ({counted(found['length'], 'character')})"
    lines = [f"{shown} on CPython {model.version}: {verdict}"]
    if found["folded"]:
        lines.append("Folding: the compiler folds the expression into one constant.")
    elif found["unfolded"]:
        lines.append(f"Folding: left for run time, because {_NOT_FOLDED[found['unfolded']]}.")
        if found["own_operand"]:
            lines.append("At run time the result is one of the operands itself, in its own state.")
    rule = _UNTOUCHED_CHARACTER if depends_on_earlier_code(found) else _RULES[found["rule"]]
    return [*lines, f"Rule: {rule}."]


def depends_on_earlier_code(found: Answer) -> bool:
    return found["rule"] == "cached-character" and not found["state"]
