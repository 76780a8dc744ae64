"""Naming a slip: apply each wrong rule to the line before, and see whether it gives the line that was written."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from logitcore.practice.deriving import Derivation
from logitcore.practice.deriving.curves import MEANINGS, curve, same
from logitcore.practice.deriving.notation import PI, filled, formula, has_derivative, is_derivative, rewritten
from logitcore.practice.expressions import latex
from logitcore.practice.grammar import Node, Unreadable, names_in, walk

MOST_NODES = 90  # a longer line is marked, but not searched

type Wrong = Iterator[tuple[str, Node]]  # a mistake, and what it makes of an expression

# For each operation on u and v, the slopes that wrong rules give it.
_WRONG_SLOPES = {
    "div": (
        ("quotient-reversed", "(u v' - u' v)/v^2"),
        ("quotient-rule", "(u' v + u v')/v^2"),
        ("quotient-rule", "(u' v - u v')/v"),
        ("quotient-rule", "u'/v'"),
    ),
    "mul": (("product-rule", "u' v'"),),
}
_WRONG_LOGS = {
    "add": (("log-of-sum", "log(u) + log(v)"),),
    "sub": (("log-of-sum", "log(u) - log(v)"),),
    "div": (("log-of-quotient", "log(u)/log(v)"),),
}
_LOGLIK_FORMS = (MEANINGS["l"], "y eta - log(1+e^eta)", "y eta + log(1-pi)")


def slip_between(before: Node, after: Node, derivation: Derivation) -> str | None:
    """The mistake that leads from one expression to the other, if a known one does."""
    if same(before, formula(derivation.start)):
        for mistake, result in derivation.wrong_results:
            if same(after, formula(result)):
                return mistake
    if any(len(list(walk(tree))) > MOST_NODES for tree in (before, after)):
        return None
    with suppress(Unreadable):  # a wrong rule made it too deep
        for mistake, wrong in _wrong_steps(before, after):
            if same(wrong, after):
                return mistake
        if any(same(mended, before) for _, mended in _misapplied(after, _wrong_signs)):
            return "sign-lost"
    return None


def _wrong_steps(before: Node, after: Node) -> Wrong:
    """The more telling mistakes come first, since several may give the same line."""
    spellings = list(_spellings(before, after))
    tries_the_quotient_rule = after.op == "div" and after.args[0].op == "sub"
    if is_derivative(before) and not tries_the_quotient_rule:
        yield "not-differentiated", before.args[-1]
    for rule in (_wrong_slopes, _wrong_logs) if has_derivative(before) else (_wrong_logs,):
        for spelling in spellings:
            yield from _misapplied(spelling, rule)
    yield "sign-lost", filled("-u", u=before)
    yield from _misapplied(before, _wrong_signs)
    yield from _misapplied(before, _wrong_probabilities)


def _spellings(before: Node, after: Node) -> Iterator[Node]:
    """A student may write out ℓ or π in their head. The line that they wrote shows which form of π they had in mind."""
    if "eta" in names_in(after) and has_derivative(before):
        has_minus_eta = any(same(node, formula("-eta")) for node in walk(after))
        yield _respelled(before, PI, "1/(1 + e^-eta)" if has_minus_eta else "e^eta/(1 + e^eta)")
    yield before
    for form in _LOGLIK_FORMS:
        if (spelled := _respelled(before, formula("l"), form)) != before:
            yield spelled


def _respelled(tree: Node, quantity: Node, spelling: str) -> Node:
    return rewritten(tree, lambda node: formula(spelling) if same(node, quantity) else None)


def _misapplied(tree: Node, rule: Callable[[Node], Wrong]) -> Wrong:
    """A wrong rule applied at each single place, and then wherever the same part is written."""
    yield from _at_one_place(tree, rule)
    written = [(latex(node), node) for node in walk(tree)]
    for copies in ([node for own, node in written if own == text] for text in dict(written)):
        if len(copies) > 1:
            for mistake, wrong in rule(copies[0]):
                yield mistake, rewritten(tree, dict.fromkeys(copies, wrong).get)


def _at_one_place(node: Node, rule: Callable[[Node], Wrong]) -> Wrong:
    yield from rule(node)
    for at, arg in enumerate(node.args):
        if node.op == "derivative" and at == 0:  # the variable
            continue
        for mistake, wrong in _at_one_place(arg, rule):
            yield mistake, node._replace(args=(*node.args[:at], wrong, *node.args[at + 1 :]))


def _wrong_slopes(node: Node) -> Wrong:
    """The part keeps its value, and is given a wrong derivative."""
    parts = dict(zip("uv", node.args, strict=False))
    for mistake, slope in _slope_rules(node):
        yield mistake, Node("with slope", (node, filled(slope, **parts)))


def _slope_rules(node: Node) -> tuple[tuple[str, str], ...]:
    varies = [not curve(arg).is_constant for arg in node.args]
    match node.text or node.op, varies:
        case "pi", _:
            return ("chain-unfinished", "1"), ("half-a-weight", "pi"), ("half-a-weight", "1 - pi")
        case "y", _:
            return ("outcome-not-constant", "1"), ("outcome-not-constant", "y")
        case "sub", [False, True] if same(node, formula("1 - pi")):
            return (("inner-derivative", "v'"),)
        case "neg", [True] if same(node, formula("-eta")):
            return (("exponent-sign", "1"),)
        case "log", [True]:
            return (("inside-left-out", "1/u"),)
        case "pow", [True, False]:
            return (("inside-left-out", "v u^(v-1)"),)
        case "div", [False, True]:
            return (("inside-left-out", "-u/v^2"),)
        case op, [True, True]:
            return _WRONG_SLOPES.get(op, ())
    return ()


def _wrong_logs(node: Node) -> Wrong:
    if node.text != "log":
        return
    (inside,) = node.args
    if same(inside, formula("1 - pi")):
        yield "log-complement-sign", filled("-u", u=node)
    for mistake, wrong in _WRONG_LOGS.get(inside.op, ()):
        yield mistake, filled(wrong, u=inside.args[0], v=inside.args[1])


def _wrong_signs(node: Node) -> Wrong:
    if node.op in ("add", "sub"):
        yield "sign-lost", node._replace(op="sub" if node.op == "add" else "add")
        yield "sign-lost", node._replace(args=(filled("-u", u=node.args[0]), node.args[1]))
    if node.op == "neg":
        yield "sign-lost", node.args[0]


def _wrong_probabilities(node: Node) -> Wrong:
    if same(node, PI):
        yield "odds-for-probability", formula("e^eta")
        yield "complement", formula("1 - pi")
    if same(node, formula("1 - pi")):
        yield "complement", PI
