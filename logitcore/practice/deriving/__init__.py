"""The derivations that students write out themselves. Each is a chain of equal expressions for one row."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from logitcore.practice.deriving import goals
from logitcore.practice.grammar import Node

type Lines = tuple[str, ...]


@dataclass(frozen=True)
class Derivation:
    start: str  # as it would be typed
    shown: str  # the same in LaTeX
    still_to_go: Callable[[Node], str]  # what keeps a line from being the last, or "" if nothing does
    solution: Lines
    slips: Mapping[str, Lines]  # by mistake: working that makes it
    wrong_results: tuple[tuple[str, str], ...] = ()  # a mistake, and what it leads to by any route
    quantities: tuple[tuple[str, str], ...] = ()  # keys of QUANTITIES that its lines may be, with their formulas


DERIVATIONS = {
    "loglik": Derivation(
        "y log(pi) + (1-y) log(1-pi)",
        r"y\log\pi + (1-y)\log(1-\pi)",
        goals.only_y_and_eta,
        solution=("y log(pi) - y log(1-pi) + log(1-pi)", "y log(pi/(1-pi)) + log(1-pi)", "y eta - log(1+e^eta)"),
        slips={
            "log-complement-sign": ("y log(pi/(1-pi)) + log(1-pi)", "y eta + log(1+e^eta)"),
            "log-of-sum": ("y eta - log(1+e^eta)", "y eta - log(1) - log(e^eta)"),
            "log-of-quotient": ("y log(pi/(1-pi)) + log(1-pi)", "y log(pi)/log(1-pi) + log(1-pi)"),
            "sign-lost": ("y log(pi) + log(1-pi) + y log(1-pi)",),
            "loss-for-loglik": ("log(1+e^eta) - y eta",),
        },
        wrong_results=(("loss-for-loglik", "-l"),),
        quantities=(("loglik", "l"),),
    ),
    "slope": Derivation(
        "dpi/deta",
        r"\frac{d\pi}{d\eta} = \frac{d}{d\eta}\left[\frac{e^\eta}{1+e^\eta}\right]",
        goals.only_pi,
        solution=(
            "(e^eta (1+e^eta) - e^eta e^eta)/(1+e^eta)^2",
            "e^eta/(1+e^eta)^2",
            "e^eta/(1+e^eta) * 1/(1+e^eta)",
            "pi(1-pi)",
        ),
        slips={
            "quotient-reversed": ("(e^eta e^eta - e^eta (1+e^eta))/(1+e^eta)^2",),
            "quotient-rule": ("(e^eta (1+e^eta) + e^eta e^eta)/(1+e^eta)^2",),
            "exponent-sign": ("d/deta(1/(1+e^-eta))", "-e^-eta/(1+e^-eta)^2"),
            "inside-left-out": ("d/deta((1+e^-eta)^-1)", "-(1+e^-eta)^-2"),
            "half-a-weight": ("e^eta/(1+e^eta)^2", "1 - pi"),
            "sign-lost": ("e^eta/(1+e^eta)^2", "pi(1+pi)"),
        },
        wrong_results=(("half-a-weight", "1 - pi"),),
    ),
    "score": Derivation(
        "dl/deta",
        r"\frac{d}{d\eta}\big[\,y\log\pi + (1-y)\log(1-\pi)\,\big]",
        goals.nothing_to_cancel,
        solution=("dl/dpi * dpi/deta", "(y/pi - (1-y)/(1-pi)) * pi(1-pi)", "y(1-pi) - (1-y)pi", "y - pi"),
        slips={
            "variance-factor": ("(y/pi - (1-y)/(1-pi)) * pi(1-pi)", "(y - pi) pi(1-pi)"),
            "inner-derivative": ("(y/pi + (1-y)/(1-pi)) * pi(1-pi)", "y(1-pi) + (1-y)pi"),
            "chain-unfinished": ("y/pi - (1-y)/(1-pi)",),
            "inside-left-out": ("d/deta(y eta - log(1+e^eta))", "y - 1/(1+e^eta)"),
            "reversed-residual": ("y(1-pi) - (1-y)pi", "pi - y"),
            "sign-lost": ("y(1-pi) - (1-y)pi", "y - y pi - pi - y pi"),
        },
        wrong_results=(
            ("variance-factor", "(y - pi) pi(1-pi)"),
            ("chain-unfinished", "dl/dpi"),
            ("reversed-residual", "pi - y"),
        ),
        quantities=(("score", "U"), ("loglik", "l")),
    ),
    "hessian": Derivation(
        "d/deta(y - pi)",
        r"\frac{d}{d\eta}\big[\,y - \pi\,\big]",
        goals.no_y,
        solution=("dy/deta - dpi/deta", "0 - pi(1-pi)", "-pi(1-pi)"),
        slips={
            "hessian-sign": ("-dpi/deta", "pi(1-pi)"),
            "chain-unfinished": ("-1",),
            "half-a-weight": ("-pi",),
            "squared-residual": ("-(y - pi)^2",),
            "outcome-not-constant": ("y - pi(1-pi)",),
        },
        wrong_results=(
            ("hessian-sign", "pi(1-pi)"),
            ("squared-residual", "-(y - pi)^2"),
            ("half-a-weight", "-pi"),
            ("half-a-weight", "pi - 1"),
        ),
        quantities=(("hessian", "H"), ("score", "U")),
    ),
}
