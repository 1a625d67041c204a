"""Claims about interning, decided by the exact models."""

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from strdict_tools.claims.verdicts import Claim, Models, Trial, listed, on_models
from strdict_tools.inspecting.cases import ask_intern
from strdict_tools.inspecting.model import Answer, Model, Step

_VARIABLES = {"a": "123", "b": "456"}
_INTERN_CALL: list[Step] = [["variable", "a b"], ["intern"]]
_NAME: list[Step] = [["name", "größe"]]
_LONGEST_TRIED = 5000


def claims(models: Models) -> list[Claim]:
    judge = partial(on_models, models)
    return [
        judge(
            "intern-name-chars",
            "Only strings of ASCII letters, digits and _ are interned.",
            _name_characters,
        ),
        judge("intern-twenty-limit", "No string over 20 characters is interned.", _twenty),
        judge("intern-compile-time", "Interning happens at compile time.", _compile_time),
        judge("intern-empty", "The empty string is interned.", _empty),
        judge(
            "intern-names", "Variable, parameter and attribute names are interned.", _names("x_1")
        ),
        judge(
            "intern-constants",
            "Every string constant is checked, and interned if it looks like a name.",
            _expect({"'name'": True, "'9_lives'": True, "'two words'": False, "'né'": False}),
        ),
        judge(
            "intern-refcount-minus-two",
            "The interning table's own references are not counted.",
            _uncounted,
        ),
        judge("intern-never-freed", "The table keeps its strings alive for good.", _never_freed),
        judge(
            "intern-temporary",
            "Interning a duplicate drops it and gives the older string, saving memory.",
            _duplicate,
        ),
        judge("state-digits", "'123' has interning state 1.", _state_is("'123'", 1)),
        judge("state-symbols", "'+=_' has interning state 0.", _state_is("'+=_'", 0)),
        judge("state-folded", "'123' + '456' becomes one constant, which is interned.", _folded),
        judge(
            "state-runtime-concat", "a + b of two variables is not interned.", _state_is("a + b", 0)
        ),
        judge(
            "state-join",
            "''.join(('123', '456')) is not interned, so it is not the object '123456'.",
            _state_is("''.join(('123', '456'))", 0),
        ),
        judge(
            "short-always-interned",
            "Every string of length 0 or 1 is interned.",
            _expect(dict.fromkeys(["''", "'q'", "'+'", "''.join(('q', ''))"], True)),
        ),
        judge("code-names-interned", "All of a code object's names are interned.", _names("größe")),
        judge(
            "nested-constants",
            "Name-like constants inside tuples and frozensets are interned too.",
            _nested,
        ),
    ]


def _result(model: Model, expression: str) -> Answer:
    return ask_intern(model, {"expr": expression, "vars": _VARIABLES})


def _state(model: Model, expression: str) -> int:
    return int(_result(model, expression)["state"])


def _first(model: Model, steps: Sequence[Step]) -> Answer:
    return dict(model.intern(steps)["strings"][0])


def _described(states: Mapping[str, int]) -> str:
    return listed(f"{what} has state {state}" for what, state in states.items())


def _state_is(expression: str, claimed: int) -> Callable[[Model], Trial]:
    def test(model: Model) -> Trial:
        state = _state(model, expression)
        return [state == claimed], f"state {state}"

    return test


def _expect(interned: Mapping[str, bool]) -> Callable[[Model], Trial]:
    def test(model: Model) -> Trial:
        states = {expression: _state(model, expression) for expression in interned}
        return [bool(states[each]) == interned[each] for each in states], _described(states)

    return test


def _names(name: str) -> Callable[[Model], Trial]:
    def test(model: Model) -> Trial:
        state = _first(model, [["name", name]])["state"]
        return [state != 0], _described({f"the name {name}": state})

    return test


def _name_characters(model: Model) -> Trial:
    states = {
        "the constant 'a b'": _state(model, "'a b'"),
        "intern('a b')": _first(model, _INTERN_CALL)["state"],
        "the name größe": _first(model, _NAME)["state"],
    }
    return [state == 0 for state in states.values()], _described(states)


def _twenty(model: Model) -> Trial:
    states = {
        f"a literal of {length:,}": _state(model, repr("x" * length))
        for length in (21, _LONGEST_TRIED)
    }
    lengths = range(1, _LONGEST_TRIED)
    limit = bisect_left(lengths, True, key=lambda n: not _result(model, f"'x' * {n}")["folded"])
    figure = f"{_described(states)}; 'x' * n is folded up to n = {limit}"
    return [state == 0 for state in states.values()], figure


def _compile_time(model: Model) -> Trial:
    constant, call = _state(model, "'name'"), _first(model, _INTERN_CALL)["state"]
    figure = _described({"a constant": constant, "intern(s) at run time": call})
    return [constant != 0, call == 0], figure


def _empty(model: Model) -> Trial:
    states = {expression: _state(model, expression) for expression in ("''", "a * 0")}
    return [states["''"] != 0], _described(states)


def _uncounted(model: Model) -> Trial:
    found = {"intern(s)": _first(model, _INTERN_CALL), "a name": _first(model, _NAME)}
    figure = listed(
        f"{what} is immortal" if each["state"] > 1 else f"{what} counts {each['references']}"
        for what, each in found.items()
    )
    return [each["references"] == 1 for each in found.values()], f"with one user, {figure}"


def _never_freed(model: Model) -> Trial:
    kept = {
        what: model.intern([*steps, ["drop"]])["pool_size"] == 1
        for what, steps in (("intern(s)", _INTERN_CALL), ("a name", _NAME))
    }
    figure = listed(f"{what} {'stays' if stays else 'is freed'}" for what, stays in kept.items())
    return list(kept.values()), f"when its last user goes, {figure}"


def _duplicate(model: Model) -> Trial:
    found = model.intern(_INTERN_CALL * 2)
    size, users = found["pool_size"], found["strings"][0]["references"]
    return [size == 1, users == 2], f"two equal strings become {size}, with {users} references"


def _folded(model: Model) -> Trial:
    found = _result(model, "'123' + '456'")
    figure = f"{'folded' if found['folded'] else 'not folded'}, state {found['state']}"
    return [found["folded"], found["interned"]], figure


def _nested(model: Model) -> Trial:
    steps: list[Step] = [["literal", "outer"], ["literal", "inner"], ["collect", 1], ["collect", 2]]
    found = model.intern(steps)["strings"]
    states = {repr(each["start"]): each["state"] for each in found}
    return [
        state != 0 for state in states.values()
    ], f"in ('outer', ('inner',)), {_described(states)}"
