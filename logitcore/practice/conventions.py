"""Answers that are right in the other convention.

Statistics maximises ℓ, with the score U and the Hessian H. Machine learning minimises the loss −ℓ/n, or else −ℓ.
The sentences are plain text, so that every page can show them.
"""

import re
from collections.abc import Collection
from fractions import Fraction
from typing import NamedTuple

LOSS_CONVENTION, LOGLIK_CONVENTION = "loss-convention", "loglik-convention"  # keys of MISTAKES


class Counterpart(NamedTuple):
    """What the same working gives in the other convention."""

    factor: Fraction  # times the key
    mistake: str  # what it is called, unless a slip gives the same value
    conversion: str  # what it is right for, and how to convert it


class _Pair(NamedTuple):
    name: str
    symbol: str
    of_loss: str  # the keys of QUANTITIES for the loss's own version
    loss_name: str  # with a place for "mean " or "summed "


_PAIRS = {
    "loglik": _Pair("log-likelihood", "ℓ", "loss", "the {}loss"),
    "score": _Pair("score", "U", "loss gradient", "the gradient of the {}loss"),
    "residual": _Pair("residual", "(y − π)", "row gradient", "a row's term in the gradient of the {}loss"),
    "hessian": _Pair("Hessian", "H", "loss hessian", "the Hessian of the {}loss"),
    "penalised loglik": _Pair(
        "penalised log-likelihood", "ℓ minus the penalty", "penalised loss", "the penalised loss"
    ),
    "penalised score": _Pair(
        "penalised score", "U minus the penalty's gradient", "penalised gradient", "the penalised loss's gradient"
    ),
}
_OF_LOSS = {pair.of_loss: name for name, pair in _PAIRS.items()}
_ROW_COUNT = re.compile(r"(?<![a-zA-Z\\_])[nNm](?![a-zA-Z])")
ANY_ROWS = 7  # stands for n in a formula


def counterparts(quantities: Collection[str], rows: int | None = 1) -> list[Counterpart]:
    """Of an answer that is one of these QUANTITIES, for data with so many individuals.

    With `rows` of None the answer is a formula, in which `with_rows_counted` has put a number for n.
    """
    if pair := next((_PAIRS[own] for own in quantities if own in _PAIRS), None):
        return _for_the_loss(pair, rows)
    if name := next((_OF_LOSS[own] for own in quantities if own in _OF_LOSS), None):
        return _for_the_loglik(_PAIRS[name], rows or 1)
    return []


def of_the_loss(quantity: str) -> str:
    return _PAIRS[quantity].of_loss


def is_of_the_loss(quantities: Collection[str]) -> bool:
    return any(own in _OF_LOSS for own in quantities)


def other_names(quantities: Collection[str]) -> tuple[str, ...]:
    """The QUANTITIES that may label an answer in either convention."""
    others = _OF_LOSS | {name: pair.of_loss for name, pair in _PAIRS.items()}
    return (*quantities, *(others[own] for own in quantities if own in others))


def with_conversion(reply: str, mistake: str | None, conversion: str) -> str:
    """The reply to a wrong answer, in Markdown. If a slip gives the same value, the student is told of both."""
    if not conversion:
        return reply
    if mistake in (LOSS_CONVENTION, LOGLIK_CONVENTION):
        return conversion
    return f"{reply}\n\nOr you may be using another convention. If you are not, ignore what follows. {conversion}"


def with_rows_counted(formula: str) -> str:
    """The grammar has no n, or m, for the number of rows."""
    return _ROW_COUNT.sub(f"({ANY_ROWS})", formula)


def _for_the_loss(pair: _Pair, rows: int | None) -> list[Counterpart]:
    def counterpart(factor: Fraction | int, form: str, action: str) -> Counterpart:
        return Counterpart(
            Fraction(factor),
            LOSS_CONVENTION,
            f"Your answer is right for the loss that machine learning minimises: {form}. "
            f"To convert it to the {pair.name} {pair.symbol}, {action}.",
        )

    negated = "π − y" if pair.name == "residual" else f"−{pair.symbol}"
    found = [counterpart(-1, f"{pair.loss_name.format('summed ')} is {negated}", "change the sign")]
    if rows != 1:
        count = f"the number of rows, n = {rows}" if rows else "the number of rows, n"
        form = f"{pair.loss_name.format('mean ')} is −{pair.symbol}/n"
        found.append(counterpart(Fraction(-1, rows or ANY_ROWS), form, f"change the sign and multiply by {count}"))
    return found


def _for_the_loglik(pair: _Pair, rows: int) -> list[Counterpart]:
    wanted = pair.loss_name.format("" if rows == 1 else "mean ")

    def counterpart(factor: Fraction | int, what: str, action: str) -> Counterpart:
        words = f"Your answer is right for {what}. To convert it to {wanted}, {action}."
        return Counterpart(Fraction(factor), LOGLIK_CONVENTION, words)

    statistical = f"the {pair.name}, {pair.symbol.strip('()')}, which statistics uses"
    if rows == 1:
        return [counterpart(-1, statistical, "change the sign")]
    divide = f"divide by the number of rows, n = {rows}"
    return [
        counterpart(-rows, statistical, f"change the sign and {divide}"),
        counterpart(-1, f"the mean {pair.name}, {pair.symbol}/n", "change the sign"),
        counterpart(rows, f"{pair.loss_name.format('summed ')}, −{pair.symbol}", divide),
    ]
