"""Rewrites one call with libcst, which keeps its spacing, quotes and comments."""

from typing import Any

import libcst as cst

from leaklint.static.apis import Api


def fixed_call(code: str, api: Api, is_method: bool) -> str | None:
    """`code` is a call from its name on, such as `shift(-1)`, to be changed as `api.fix` says."""
    try:
        call = cst.parse_expression(code)
    except cst.ParserSyntaxError:
        return None
    fixed = _fixed(call, api, is_method) if isinstance(call, cst.Call) else None
    return _code(fixed) if fixed else None


def _fixed(call: cst.Call, api: Api, is_method: bool) -> Any:
    if "rename" in api.fix and is_method:
        return call.with_changes(func=cst.Name(api.fix["rename"]))
    if argument := _argument(call, api, api.fix.get("negate")):
        value = argument.value
        if isinstance(value, cst.UnaryOperation) and isinstance(value.operator, cst.Minus):
            inner: Any = value.expression
            brackets = {"lpar": (*value.lpar, *inner.lpar), "rpar": (*inner.rpar, *value.rpar)}
            return call.deep_replace(value, inner.with_changes(**brackets))
    for name, word in api.fix.get("set", {}).items():
        argument = _argument(call, api, name)
        if argument and isinstance(old := argument.value, cst.SimpleString):
            return call.with_deep_changes(old, value=f"{old.quote}{word}{old.quote}")
    unwanted = _argument(call, api, api.fix.get("drop"))
    return _without(call, unwanted) if unwanted and _code(unwanted.value) == "True" else None


def _argument(call: cst.Call, api: Api, name: str | None) -> cst.Arg | None:
    for at, argument in enumerate(call.args):
        keyword = argument.keyword.value if argument.keyword else None
        is_positional = keyword is None and not argument.star and name in api.takes[at : at + 1]
        if is_positional or (keyword and api.aliases.get(keyword, keyword) == name):
            return argument
    return None


def _without(call: cst.Call, unwanted: cst.Arg) -> Any:
    if not unwanted.keyword or "#" in _code(call) or len(call.args) == 1:
        return call.with_deep_changes(unwanted.value, value="False")
    kept = [argument for argument in call.args if argument is not unwanted]
    if unwanted is call.args[-1]:  # the new last argument ends as the old one did
        ending = {"comma": unwanted.comma, "whitespace_after_arg": unwanted.whitespace_after_arg}
        kept[-1] = kept[-1].with_changes(**ending)
    return call.with_changes(args=kept)


def _code(node: cst.CSTNode) -> str:
    return cst.Module([]).code_for_node(node)
