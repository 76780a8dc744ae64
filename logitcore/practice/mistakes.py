"""Every mistake that the app can name. Saved work stores these ids, so they must never change."""

from typing import NamedTuple


class Mistake(NamedTuple):
    name: str
    truth: str  # plain text with $LaTeX$
    lesson: str  # a page's address


MISTAKES = {
    "variance-factor": Mistake(
        "A variance factor kept in the score",
        r"The factor $\pi(1-\pi)$ cancels in the first derivative. It belongs to the Hessian.",
        "score",
    ),
    "residuals-vanish": Mistake(
        "Expecting every residual to vanish",
        r"Only the sums $\sum_i x_{ij}(y_i-\pi_i)$ vanish. No single residual can, since $0<\pi_i<1$.",
        "score",
    ),
    "sum-without-intercept": Mistake(
        "Expecting residuals to sum to zero without an intercept",
        "That sum is the equation of a column of ones. Unless the columns can make one, nothing imposes it.",
        "score",
    ),
    "root-always-exists": Mistake(
        "Assuming that the score always has a root",
        "If the outcomes are separated, the log-likelihood rises for ever and there is no finite estimate.",
        "existence",
    ),
    "reversed-residual": Mistake("Fitted minus observed", r"The residual is $y-\pi$, observed minus fitted.", "score"),
    "odds-for-probability": Mistake(
        "Odds and probability confused",
        r"The odds are $e^\eta = \pi/(1-\pi)$, and the probability is odds over 1 + odds.",
        "likelihood",
    ),
    "complement": Mistake(
        "The probability of the wrong outcome", r"$\pi$ belongs to $y=1$, and $1-\pi$ to $y=0$.", "likelihood"
    ),
    "base-ten": Mistake("Base-10 logarithms", r"Here $\log$ is always the natural logarithm.", "likelihood"),
    "log-forgotten": Mistake("The logarithm left out", "The last step is to take the natural log.", "likelihood"),
    "outcome-ignored": Mistake(
        "Every row treated as an event", r"A row with $y=0$ contributes $1-\pi$, not $\pi$.", "likelihood"
    ),
    "sum-for-product": Mistake(
        "Probabilities added", "Independent rows multiply. It is their logarithms that add.", "likelihood"
    ),
    "loss-for-loglik": Mistake(
        "The loss in place of the log-likelihood", "The log of a probability is negative.", "likelihood"
    ),
    "intercept-dropped": Mistake(
        "The intercept left out", r"Every row's $\eta$ includes $\beta_0$, times its 1.", "likelihood"
    ),
    "mean-for-sum": Mistake("A mean in place of a sum", "Add the rows, and do not divide by $n$.", "score"),
    "x-left-out": Mistake(
        "The covariate left out of the score", "Multiply each residual by that column's $x$ before adding.", "score"
    ),
    "inner-derivative": Mistake(
        "An inner derivative lost", r"The derivative of $\log(1-\pi)$ is $-1/(1-\pi)$, with a minus.", "score"
    ),
    "chain-unfinished": Mistake(
        "The chain rule left unfinished", r"A derivative in $\pi$ must still be multiplied by $\pi(1-\pi)$.", "score"
    ),
    "half-a-weight": Mistake(
        "Half of the variance", r"The weight, and the slope of $\pi$ in $\eta$, is $\pi$ times $1-\pi$.", "hessian"
    ),
    "squared-residual": Mistake(
        "A squared residual for the weight", r"The weight is $\pi(1-\pi)$ whatever the outcome.", "hessian"
    ),
    "hessian-sign": Mistake(
        "The Hessian's minus sign lost", "The log-likelihood curves downwards, so the diagonal is negative.", "hessian"
    ),
    "x-not-squared": Mistake("The covariate not squared", "A diagonal entry adds up $w x^2$, not $w x$.", "hessian"),
    "zero-off-diagonals": Mistake(
        "Zero off the diagonal", r"The entry $H_{jk}$ is $-\sum_i w_i x_{ij} x_{ik}$, which is seldom zero.", "hessian"
    ),
    "one-mixed-partial": Mistake(
        "One mixed derivative for every entry", "Each entry has its own pair of columns.", "hessian"
    ),
    "semidefinite-enough": Mistake(
        "Positive weights taken to be enough", "The columns of $X$ must also be linearly independent.", "hessian"
    ),
    "rank-and-separation": Mistake(
        "Rank confused with separation", "The Hessian depends on $X$ and not on the outcomes.", "hessian"
    ),
    "variance-for-error": Mistake(
        "A variance for a standard error", "Take the square root of the diagonal entry.", "hessian"
    ),
    "not-inverted": Mistake("The inverse left out", "More curvature means a smaller error: invert $-H$.", "hessian"),
    "newton-sign": Mistake(
        "The Newton step's sign", r"The update is $\beta - H^{-1}U$, which goes uphill.", "convergence"
    ),
    "elementwise-inverse": Mistake(
        "An inverse taken entry by entry", "Invert the matrix as a whole, through its determinant.", "convergence"
    ),
    "step-for-update": Mistake("The step for the new value", r"Add the step to the old $\beta$.", "convergence"),
    "gradient-for-newton": Mistake(
        "A gradient step for a Newton step", "Newton's method scales the score by the inverse curvature.", "convergence"
    ),
    "newton-always-works": Mistake(
        "Trusting every full Newton step", "A full step can overshoot and lower the log-likelihood.", "convergence"
    ),
    "never-closed-form": Mistake(
        "No closed form, ever", "There is none in general, but group models have one.", "convergence"
    ),
    "small-score": Mistake(
        "A small score taken as proof", "Under separation the score shrinks although there is no maximum.", "existence"
    ),
    "ties-overlap": Mistake(
        "A tie taken for overlap", "Outcomes that meet only on the boundary are still separated.", "existence"
    ),
    "y-is-p": Mistake("The outcome confused with its probability", r"$Y$ is 0 or 1, and $0<\pi<1$.", "likelihood"),
    "iid-logistic": Mistake(
        "Outcomes called iid logistic",
        r"They are independent Bernoulli, each with its own $\pi_i$. The logistic law is the latent error's.",
        "likelihood",
    ),
    "cdf-for-pdf": Mistake(
        "The cdf and the density swapped", "The cdf $F$ rises to 1. Its slope is $f$.", "likelihood"
    ),
    "logit-for-logistic": Mistake(
        "The logit and the logistic swapped", "The logit gives log-odds. The logistic is its inverse.", "likelihood"
    ),
    "log-of-difference": Mistake(
        "A misplaced bracket in the log-odds", r"The log-odds are $\log\pi-\log(1-\pi)$.", "likelihood"
    ),
    "iid-normal": Mistake(
        "Linear-model outcomes called iid", "Their means move with $x$, and so do their variances.", "linear_model"
    ),
    "no-least-squares": Mistake(
        "Least squares ruled out altogether", r"It fails on the logit of $y$, and works on $y$ itself.", "linear_model"
    ),
    "same-model": Mistake(
        "The line taken for the same model", "It is another model, and its fits can leave $[0,1]$.", "linear_model"
    ),
    "variance-biases": Mistake(
        "Unequal variance blamed for bias", "It spoils the usual standard errors, not the estimates.", "linear_model"
    ),
    "mean-of-event": Mistake(
        "The mean confused with the outcome", r"$E(Y \mid x)$ is the probability that $Y=1$.", "linear_model"
    ),
    "half-a-variance": Mistake(
        "Half of the error's variance", "The variance of the error is $P$ times $1-P$, not $P$ alone.", "linear_model"
    ),
    "one-squared-error": Mistake(
        "One squared error for the variance",
        "The variance averages both squared errors: $(1-P)^2$ with probability $P$, and $P^2$ otherwise.",
        "linear_model",
    ),
    "outcomes-in-hessian": Mistake(
        "The outcomes put into the Hessian",
        r"At a given $\beta$, the Hessian depends on $X$ and the weights, and $y$ is in neither.",
        "hessian",
    ),
    "trials-left-out": Mistake(
        "The number of trials left out",
        r"A row of $n$ trials expects $n\pi$ events, and its weight is $n\pi(1-\pi)$.",
        "score",
    ),
    "share-for-count": Mistake(
        "A share in place of a count",
        r"The score adds up $y-n\pi$, not $y/n-\pi$, so a row with more trials pulls harder.",
        "score",
    ),
    "unequal-sides": Mistake(
        "An equals sign that does not hold",
        "Two sides that you joined by an equals sign have different values. Check each link in turn.",
        "likelihood",
    ),
    "rounded-too-far": Mistake("Rounded too far", "Keep at least three significant figures.", "likelihood"),
}
