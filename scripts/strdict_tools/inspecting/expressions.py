"""A Python expression as postfix steps for the interning model. It is parsed and never run."""

import ast
import io
import re
import tokenize
import warnings
from collections.abc import Mapping

from strdict_tools.errors import InputError
from strdict_tools.inspecting.model import Step, check_value, to_native

_MODELLED = "str and int literals, variables, +, *, parentheses and SEPARATOR.join((...))"


def steps_of(expression: str, variables: Mapping[str, object], version: str) -> list[Step]:
    for name, value in variables.items():
        check_value(value, f"the variable {name!r}")
    steps: list[Step] = []
    source, tree = _parse(expression, version)
    pending = [tree]
    while pending:
        step, operands = _step_of(pending.pop(), source, variables, version)
        steps.append(step)
        pending += operands
    if steps[0][0] == "collect":
        raise InputError("the expression gives a tuple, not a str")
    return steps[::-1]


def _parse(expression: str, version: str) -> tuple[str, ast.expr]:
    source = str(to_native(expression.strip(" \t"), version))
    try:
        # An unknown escape stays as it was written, in every modelled release.
        with warnings.catch_warnings(action="ignore"):
            source = _as_python2(source) if version == "2.7" else source
            return source, ast.parse(source, mode="eval").body
    except (SyntaxError, ValueError, tokenize.TokenError) as error:
        raise InputError(f"not a Python expression: {error.args[0]}") from None
    except (RecursionError, MemoryError):
        raise InputError("the expression is nested too deeply") from None


def _as_python2(source: str) -> str:
    r"""Respells byte strings for this Python's parser: in them, \u, \U and \N are not escapes."""
    tokens = list(tokenize.generate_tokens(io.StringIO(source).readline))
    respelled = [
        (token.type, re.sub(r"\\(.)", _keep_unicode_escape, token.string))
        if token.type == tokenize.STRING and token.string[0] not in "rR"
        else (token.type, token.string)
        for token in tokens
    ]
    return str(tokenize.untokenize(respelled))


def _keep_unicode_escape(escape: re.Match[str]) -> str:
    return "\\" + escape[0] if escape[1] in "uUN" else escape[0]


def _step_of(
    node: ast.expr, source: str, variables: Mapping[str, object], version: str
) -> tuple[Step, list[ast.expr]]:
    match node:
        case ast.Constant(kind="u") if version == "2.7":
            raise InputError("2.7's unicode objects are not modelled; it never interns them")
        # Spelling matters only where the character cache could serve the literal.
        case ast.Constant(value=str(text)) if len(text) == 1:
            escaped = "\\" in (ast.get_source_segment(source, node) or "")
            return ["escaped" if escaped else "literal", text], []
        case ast.Constant(value=value):
            check_value(value, "a literal")
            return ["literal", value], []
        case ast.Name(id=name):
            if name not in variables:
                raise InputError(f"the variable {name!r} has no value")
            return ["variable", to_native(variables[name], version)], []
        # To 2.7 a minus sign is part of the number after it, unless a parenthesis comes between.
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int(number)) as operand) if (
            operand.end_col_offset == node.end_col_offset
        ):
            check_value(-number, "a literal")
            return ["literal", -number], []
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return ["negate"], [operand]
        case ast.BinOp(left=left, op=ast.Add() | ast.Mult() as operator, right=right):
            return ["add" if isinstance(operator, ast.Add) else "multiply"], [left, right]
        case ast.Tuple(elts=items):
            return ["collect", len(items)], items
        case ast.Call(
            func=ast.Attribute(value=separator, attr="join"),
            args=[ast.Tuple(elts=items) | ast.List(elts=items)],
            keywords=[],
        ):
            return ["join"], [separator, ast.Tuple(items, ast.Load())]
    raise InputError(f"only {_MODELLED} are modelled; this has {type(node).__name__}")
