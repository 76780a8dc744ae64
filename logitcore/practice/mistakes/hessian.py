"""Mistakes about the Hessian."""

from logitcore.practice.mistakes.mistake import Mistake

MISTAKES = {
    "half-a-weight": Mistake(
        "Half of the variance",
        r"The weight, and the slope of $\pi$ in $\eta$, is $\pi$ times $1-\pi$.",
        "hessian",
        "weight",
    ),
    "squared-residual": Mistake(
        "A squared residual for the weight", r"The weight is $\pi(1-\pi)$ whatever the outcome.", "hessian", "weight"
    ),
    "hessian-sign": Mistake(
        "The Hessian's minus sign lost",
        r"The log-likelihood curves downwards, so each $\pi(1-\pi)$ has a minus sign in front.",
        "hessian",
        "derive",
    ),
    "x-not-squared": Mistake(
        "The predictor not squared", "A diagonal entry adds up $w x^2$, not $w x$.", "hessian", "matrix"
    ),
    "zero-off-diagonals": Mistake(
        "Zero off the diagonal",
        r"The entry $H_{jk}$ is $-\sum_i w_i x_{ij} x_{ik}$, which is seldom zero.",
        "hessian",
        "matrix",
    ),
    "one-mixed-partial": Mistake(
        "One mixed derivative for every entry", "Each entry has its own pair of columns.", "hessian", "matrix"
    ),
    "semidefinite-enough": Mistake(
        "Positive weights taken to be enough",
        "The columns of $X$ must also be linearly independent.",
        "hessian",
        "ridge",
    ),
    "rank-and-separation": Mistake(
        "Rank confused with separation", "The Hessian depends on $X$ and not on the outcomes.", "hessian", "ridge"
    ),
    "variance-for-error": Mistake(
        "The square root left out", "Take the square root of the diagonal entry.", "hessian", "standard-error"
    ),
    "not-inverted": Mistake(
        "The inverse left out", "More curvature means a smaller error: invert $-H$.", "hessian", "standard-error"
    ),
    "outcomes-in-hessian": Mistake(
        "The outcomes put into the Hessian",
        r"At a given $\beta$, the Hessian depends on $X$ and the weights, and $y$ is in neither.",
        "hessian",
        "derive",
    ),
    "move-not-squared": Mistake(
        "The change in the linear predictor not squared",
        r"Each row's term is $w_i (x_i^\top a)^2$, which cannot be negative.",
        "hessian",
        "direction",
    ),
    "ridge-overlooked": Mistake(
        "A ridge overlooked",
        r"A move that changes no row's $\eta$ cannot change the log-likelihood.",
        "hessian",
        "ridge",
    ),
    "related-for-dependent": Mistake(
        "Similar columns taken for dependent ones",
        "A ridge needs a relation that holds exactly, in every row.",
        "hessian",
        "ridge",
    ),
    "diagonal-not-swapped": Mistake(
        "The other coefficient's entry",
        "Inverting a 2 by 2 matrix swaps its two diagonal entries.",
        "hessian",
        "standard-error",
    ),
    "outcome-not-constant": Mistake(
        "The outcome not treated as a constant",
        r"The outcome $y$ is data. It does not move with $\eta$, so its derivative is 0.",
        "hessian",
        "derive",
    ),
}
