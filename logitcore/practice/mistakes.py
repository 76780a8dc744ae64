"""Every mistake that the app can name. Saved work stores these ids, so they must never change."""

from typing import NamedTuple


class Mistake(NamedTuple):
    name: str
    truth: str  # plain text with $LaTeX$
    lesson: str  # a page's address
    step: str = ""  # where its chapter teaches this


MISTAKES = {
    "variance-factor": Mistake(
        "A variance factor kept in the score",
        r"The factor $\pi(1-\pi)$ cancels in the first derivative. It belongs to the Hessian.",
        "score",
        "chain-rule",
    ),
    "residuals-vanish": Mistake(
        "Expecting every residual to vanish",
        r"Only the sums $\sum_i x_{ij}(y_i-\pi_i)$ vanish. No single residual can, since $0<\pi_i<1$.",
        "score",
        "cancel",
    ),
    "sum-without-intercept": Mistake(
        "Expecting residuals to sum to zero without an intercept",
        "That sum is the equation of a column of ones. Unless the columns can make one, nothing imposes it.",
        "score",
        "balance",
    ),
    "root-always-exists": Mistake(
        "Assuming that the score always has a root",
        "If the outcomes are separated, the log-likelihood rises for ever and there is no finite estimate.",
        "existence",
        "separation",
    ),
    "reversed-residual": Mistake(
        "Fitted minus observed", r"The residual is $y-\pi$, observed minus fitted.", "score", "residual"
    ),
    "odds-for-probability": Mistake(
        "Odds and probability confused",
        r"The odds are $e^\eta = \pi/(1-\pi)$, and the probability is odds over 1 + odds.",
        "odds",
        "odds",
    ),
    "complement": Mistake(
        "The probability of the wrong outcome", r"$\pi$ belongs to $y=1$, and $1-\pi$ to $y=0$.", "odds", "curve"
    ),
    "base-ten": Mistake("Base-10 logarithms", r"Here $\log$ is always the natural logarithm.", "odds", "log-odds"),
    "log-forgotten": Mistake("The logarithm left out", "The last step is to take the natural log.", "odds", "log-odds"),
    "outcome-ignored": Mistake(
        "Every row treated as an event", r"A row with $y=0$ contributes $1-\pi$, not $\pi$.", "likelihood", "one-row"
    ),
    "sum-for-product": Mistake(
        "Probabilities added", "Independent rows multiply. It is their logarithms that add.", "likelihood", "product"
    ),
    "loss-for-loglik": Mistake(
        "The loss in place of the log-likelihood",
        "The log of a probability is negative, and the higher it is the better.",
        "likelihood",
        "logarithm",
    ),
    "intercept-dropped": Mistake(
        "The intercept left out", r"Every row's $\eta$ includes $\beta_0$, times its 1.", "odds", "model"
    ),
    "mean-for-sum": Mistake("A mean in place of a sum", "Add the rows, and do not divide by $n$.", "score", "residual"),
    "x-left-out": Mistake(
        "The predictor left out of the score",
        "Multiply each residual by that column's $x$ before adding.",
        "score",
        "vector",
    ),
    "inner-derivative": Mistake(
        "An inner derivative lost",
        r"The derivative of $\log(1-\pi)$ is $-1/(1-\pi)$, with a minus.",
        "score",
        "chain-rule",
    ),
    "chain-unfinished": Mistake(
        "The chain rule left unfinished",
        r"A derivative in $\pi$ must still be multiplied by $\pi(1-\pi)$.",
        "score",
        "chain-rule",
    ),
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
        "The log-likelihood curves downwards, so the diagonal is negative.",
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
        "A variance for a standard error", "Take the square root of the diagonal entry.", "hessian", "standard-error"
    ),
    "not-inverted": Mistake(
        "The inverse left out", "More curvature means a smaller error: invert $-H$.", "hessian", "standard-error"
    ),
    "newton-sign": Mistake(
        "The Newton step's sign", r"The update is $\beta - H^{-1}U$, which goes uphill.", "convergence", "newton"
    ),
    "elementwise-inverse": Mistake(
        "An inverse taken entry by entry",
        "Invert the matrix as a whole, through its determinant.",
        "convergence",
        "by-hand",
    ),
    "step-for-update": Mistake(
        "The step for the new value", r"Add the step to the old $\beta$.", "convergence", "newton"
    ),
    "gradient-for-newton": Mistake(
        "A gradient step for a Newton step",
        "Newton's method scales the score by the inverse curvature.",
        "convergence",
        "newton",
    ),
    "newton-always-works": Mistake(
        "Trusting every full Newton step",
        "A full step can overshoot and lower the log-likelihood.",
        "convergence",
        "overshoot",
    ),
    "never-closed-form": Mistake(
        "No closed form, ever", "There is none in general, but group models have one.", "convergence", "no-formula"
    ),
    "small-score": Mistake(
        "A small score taken as proof",
        "Under separation the score shrinks although there is no maximum.",
        "existence",
        "small-score",
    ),
    "ties-overlap": Mistake(
        "A tie taken for overlap", "Outcomes that meet only on the boundary are still separated.", "existence", "quasi"
    ),
    "y-is-p": Mistake("The outcome confused with its probability", r"$Y$ is 0 or 1, and $0<\pi<1$.", "odds", "model"),
    "iid-logistic": Mistake(
        "Outcomes called iid logistic",
        r"They are independent Bernoulli, each with its own $\pi_i$. The logistic law is the latent error's.",
        "odds",
        "latent",
    ),
    "cdf-for-pdf": Mistake(
        "The cdf and the density swapped", "The cdf $F$ rises to 1. Its slope is $f$.", "odds", "distribution"
    ),
    "logit-for-logistic": Mistake(
        "The logit and the logistic swapped", "The logit gives log-odds. The logistic is its inverse.", "odds", "curve"
    ),
    "log-of-difference": Mistake(
        "A misplaced bracket in the log-odds", r"The log-odds are $\log\pi-\log(1-\pi)$.", "odds", "log-odds"
    ),
    "iid-normal": Mistake(
        "Linear-model outcomes called iid",
        "Their means move with $x$, and so do their variances.",
        "linear_model",
        "variance",
    ),
    "no-least-squares": Mistake(
        "Least squares ruled out altogether",
        r"It fails on the logit of $y$, and works on $y$ itself.",
        "odds",
        "not-least-squares",
    ),
    "same-model": Mistake(
        "The line taken for the same model",
        "It is another model, and its fits can leave $[0,1]$.",
        "linear_model",
        "outside",
    ),
    "variance-biases": Mistake(
        "Unequal variance blamed for bias",
        "It spoils the usual standard errors, not the estimates.",
        "linear_model",
        "what-survives",
    ),
    "mean-of-event": Mistake(
        "The mean confused with the outcome", r"$E(Y \mid x)$ is the probability that $Y=1$.", "linear_model", "line"
    ),
    "half-a-variance": Mistake(
        "Half of the error's variance",
        "The variance of the error is $P$ times $1-P$, not $P$ alone.",
        "linear_model",
        "variance",
    ),
    "one-squared-error": Mistake(
        "One squared error for the variance",
        "The variance averages both squared errors: $(1-P)^2$ with probability $P$, and $P^2$ otherwise.",
        "linear_model",
        "variance",
    ),
    "outcomes-in-hessian": Mistake(
        "The outcomes put into the Hessian",
        r"At a given $\beta$, the Hessian depends on $X$ and the weights, and $y$ is in neither.",
        "hessian",
        "derive",
    ),
    "odds-inverted": Mistake(
        "The odds upside down", "The odds of an event put its own probability on top.", "odds", "odds"
    ),
    "difference-for-ratio": Mistake(
        "A difference in place of a ratio", "Odds and odds ratios compare by dividing.", "odds", "odds"
    ),
    "log-odds-for-odds": Mistake(
        "Log-odds read as odds", "Raise $e$ to the log-odds to get back to the odds.", "odds", "log-odds"
    ),
    "log-odds-for-probability": Mistake(
        "Log-odds read as a probability",
        "The model is a straight line in the log-odds. The probability follows a curve.",
        "odds",
        "curve",
    ),
    "intercept-for-everyone": Mistake(
        "The intercept applied to everyone", "The intercept is the log-odds where $x$ is zero.", "odds", "model"
    ),
    "coefficient-sign": Mistake(
        "The comparison the wrong way round",
        "A positive difference in log-odds gives an odds ratio above 1, and a negative one gives a ratio below 1.",
        "odds",
        "odds-ratio",
    ),
    "one-unit-only": Mistake(
        "One unit in place of several", "The slope is added once for each unit that $x$ rises.", "odds", "odds-ratio"
    ),
    "ratios-added": Mistake(
        "Odds ratios added", "Each unit multiplies the odds again, so the ratios multiply.", "odds", "odds-ratio"
    ),
    "wrong-reference": Mistake(
        "The wrong reference level",
        "A level's coefficient compares it with the level that has no coefficient, and with no other.",
        "odds",
        "reference",
    ),
    "ratio-for-odds": Mistake(
        "Odds and an odds ratio confused",
        "Odds describe one group. An odds ratio compares the odds of two.",
        "odds",
        "reference",
    ),
    "errors-unweighted": Mistake(
        "Both errors taken as equally likely",
        "One error has probability $P$, and the other has $1-P$.",
        "linear_model",
        "variance",
    ),
    "line-gives-certainty": Mistake(
        "A prediction taken for a certainty",
        "A value inside the range leaves room for doubt, and one outside it only shows that the line fails.",
        "linear_model",
        "outside",
    ),
    "range-unchecked": Mistake(
        "The range misjudged", "Work out the line's value, and compare it with 0 and 1.", "linear_model", "outside"
    ),
    "percent-for-points": Mistake(
        "A percentage in place of a fixed amount",
        "A straight line adds the same amount for each unit, wherever it starts.",
        "linear_model",
        "line",
    ),
    "slope-sign": Mistake(
        "The slope's sign misread",
        "A positive slope raises the line, and a negative one lowers it.",
        "linear_model",
        "line",
    ),
    "line-levels-off": Mistake(
        "Expecting the line to level off", "Nothing in a straight line knows about 0 or 1.", "linear_model", "outside"
    ),
    "logs-compared": Mistake(
        "Logarithms compared as if they were likelihoods",
        "Subtract the log-likelihoods, and raise $e$ to the difference.",
        "likelihood",
        "logarithm",
    ),
    "residual-sign": Mistake(
        "The residual's sign ignored",
        "A residual is positive if the event happened, and negative if it did not.",
        "score",
        "residual",
    ),
    "downhill": Mistake(
        "A move against the score", "The log-likelihood rises in the direction of the score's sign.", "score", "uphill"
    ),
    "pooled-share": Mistake(
        "One share for both groups",
        "Each group has an equation of its own, and so is fitted its own share.",
        "score",
        "two-groups",
    ),
    "balance-proves-fit": Mistake(
        "The balance taken as a sign of a good fit",
        "The fit is chosen so as to balance, however poor the model is.",
        "score",
        "balance",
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
    "halved-too-often": Mistake(
        "Halving for too long",
        "Halving stops at the first step that raises the log-likelihood, even if a shorter one would do better.",
        "convergence",
        "overshoot",
    ),
    "stopped-too-soon": Mistake("Stopping too soon", "At the maximum the score is zero.", "convergence", "newton"),
    "top-overlooked": Mistake(
        "A finished search taken for an unfinished one",
        r"When the score is zero and $\beta$ has stopped moving, the search is over.",
        "convergence",
        "digits",
    ),
    "loglik-should-vanish": Mistake(
        "Expecting the log-likelihood to reach zero",
        "It is the score that is zero at the maximum. The log-likelihood stays negative.",
        "convergence",
        "newton",
    ),
    "separation-misjudged": Mistake(
        "Overlap, a tie and a gap confused",
        "The estimate is finite only if the 0s and the 1s overlap. A tie or a gap leaves none.",
        "existence",
        "quasi",
    ),
    "large-means-separated": Mistake(
        "A large estimate taken as proof of separation",
        "Only the data can show separation. A finite estimate can be large too.",
        "existence",
        "large",
    ),
    "trials-left-out": Mistake(
        "The number of trials left out",
        r"A row of $n$ trials expects $n\pi$ events, and its weight is $n\pi(1-\pi)$.",
        "score",
        "two-groups",
    ),
    "share-for-count": Mistake(
        "A share in place of a count",
        r"The score adds up $y-n\pi$, not $y/n-\pi$, so a row with more trials pulls harder.",
        "score",
        "two-groups",
    ),
    "sign-lost": Mistake(
        "A sign lost",
        "One sign is wrong. A minus before a bracket changes every sign inside it.",
        "score",
        "chain-rule",
    ),
    "exponent-sign": Mistake(
        "A minus lost in the chain rule",
        r"Differentiating $1/(1+e^{-\eta})$ brings two minus signs. One comes from the reciprocal, "
        r"and one from $e^{-\eta}$, whose derivative is $-e^{-\eta}$.",
        "score",
        "slope-of-pi",
    ),
    "inside-left-out": Mistake(
        "The derivative of the inside left out",
        r"The chain rule multiplies by the derivative of what is inside: $\log u$ gives $u'/u$, "
        r"and $1/u$ gives $-u'/u^2$.",
        "score",
        "chain-rule",
    ),
    "quotient-reversed": Mistake(
        "The quotient rule reversed",
        "The derivative of $u/v$ is $(u'v - uv')/v^2$. The term that differentiates the top comes first.",
        "score",
        "slope-of-pi",
    ),
    "quotient-rule": Mistake(
        "The quotient rule misremembered",
        "The derivative of $u/v$ is $(u'v - uv')/v^2$, with a minus above and a square below.",
        "score",
        "slope-of-pi",
    ),
    "product-rule": Mistake(
        "A product differentiated factor by factor", "The derivative of $uv$ is $u'v + uv'$.", "score", "slope-of-pi"
    ),
    "outcome-not-constant": Mistake(
        "The outcome not treated as a constant",
        r"The outcome $y$ is data. It does not move with $\eta$, so its derivative is 0.",
        "hessian",
        "derive",
    ),
    "not-differentiated": Mistake(
        "Not yet differentiated",
        "This is the function itself, and not its derivative. To rewrite it first, keep it inside d/deta(…).",
        "score",
        "chain-rule",
    ),
    "log-of-sum": Mistake(
        "The log of a sum split",
        r"A logarithm splits a product or a quotient. It does not split a sum, so $\log(1+e^\eta)$ stays whole, "
        r"and so does $\log(1-\pi)$.",
        "likelihood",
        "second-form",
    ),
    "log-of-quotient": Mistake(
        "The log of a quotient misremembered",
        r"The rule is $\log(a/b) = \log a - \log b$.",
        "likelihood",
        "second-form",
    ),
    "log-complement-sign": Mistake(
        "The sign of log(1 − π)",
        r"Since $1-\pi = 1/(1+e^\eta)$, its logarithm is $-\log(1+e^\eta)$, with a minus.",
        "likelihood",
        "second-form",
    ),
    "unequal-sides": Mistake(
        "An equals sign that does not hold",
        "Two sides that you joined by an equals sign have different values. Check each link in turn.",
        "likelihood",
    ),
    "rounded-too-far": Mistake("Rounded too far", "Keep at least three significant figures.", "likelihood"),
}
