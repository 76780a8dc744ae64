"""Whether a line has the form that ends a derivation. Each goal says what is still to go, or gives "" if nothing is."""

from collections.abc import Iterator

from logitcore.practice.deriving.curves import curve, same
from logitcore.practice.deriving.notation import ETA, PI, formula, has_derivative, rewritten
from logitcore.practice.grammar import Node, names_in, walk

_DERIVATIVE = "A derivative is still to be worked out."
_SHOWN = {"eta": "η", "pi": "π", "l": "ℓ", "beta0": "β₀", "beta1": "β₁"}


def only_y_and_eta(line: Node) -> str:
    return _leftovers(line, {"y", "eta"}, "Rewrite it until it has only y and η.")


def only_pi(line: Node) -> str:
    return _leftovers(line, {"pi"}, "Rewrite it until it has only π.")


def no_y(line: Node) -> str:
    return _leftovers(line, {"pi", "eta", "w", "x", "beta0", "beta1"}, "Rewrite it until it has only π or η.")


def nothing_to_cancel(line: Node) -> str:
    if leftovers := _leftovers(line, {"y", "pi", "eta", "w", "x", "beta0", "beta1"}, "Write it with y and π."):
        return leftovers
    return "A fraction is still to be cancelled." if _cancels(line) else ""


def _leftovers(line: Node, allowed: set[str], advice: str) -> str:
    if has_derivative(line):
        return _DERIVATIVE
    names = sorted(names_in(rewritten(line, _pi_for_logistic)) - allowed - {"e"})
    listed = " and ".join(_SHOWN.get(name, name) for name in names)
    return f"Your result still has {listed} in it. {advice}" if names else ""


def _pi_for_logistic(node: Node) -> Node | None:
    """σ(η) is only another name for π."""
    is_pi = node.op == "call" and node.text == "logistic" and same(node.args[0], ETA)
    return PI if is_pi else None


def _cancels(node: Node) -> bool:
    """The only fraction that may stay is π or 1 − π written out, with its one denominator of 1 + e^±η."""
    factors = list(_factors(node))
    above, below = ([factor for factor, is_above in factors if is_above == side] for side in (True, False))
    if not below:
        return any(_cancels(arg) for factor in above for arg in factor.args)
    if len(below) > 1 or not _is_logistic_denominator(below[0]):
        return True
    return any(_is_logistic_denominator(factor) or _has_fraction(factor) for factor in above)


def _factors(node: Node, is_above: bool = True) -> Iterator[tuple[Node, bool]]:
    """Each factor of a product, and whether it is above the line."""
    if node.op in ("mul", "div", "neg"):
        yield from _factors(node.args[0], is_above)
        for second in node.args[1:]:
            yield from _factors(second, is_above == (node.op == "mul"))
    elif _is_reciprocal(node):
        yield (node.args[0] if same(node.args[1], formula("-1")) else node), not is_above
    else:
        yield node, is_above


def _is_reciprocal(node: Node) -> bool:
    if node.op != "pow":
        return False
    exponent = curve(node.args[1])
    return exponent.is_constant and any(value.is_signed() and not value.is_zero() for value in exponent.values)


def _has_fraction(tree: Node) -> bool:
    return any(node.op == "div" or _is_reciprocal(node) for node in walk(tree))


def _is_logistic_denominator(node: Node) -> bool:
    return "pi" not in names_in(node) and any(same(node, formula(text)) for text in ("1 + e^eta", "1 + e^-eta"))
