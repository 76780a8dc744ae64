"""Derivations, a line at a time, and the formula sheet. A test checks the algebra of every line."""

type Line = tuple[str, str]  # LaTeX, and its reason or name

LIKELIHOOD: list[Line] = [
    (
        r"P(Y_i=y_i) = \pi_i^{y_i}(1-\pi_i)^{1-y_i}",
        r"One power is 1 and the other 0, so this picks $\pi_i$ or $1-\pi_i$.",
    ),
    (r"L = \prod_i \pi_i^{y_i}(1-\pi_i)^{1-y_i}", "The rows are independent, so their probabilities multiply."),
    (
        r"\ell = \sum_i \left[y_i\log\pi_i + (1-y_i)\log(1-\pi_i)\right]",
        "A logarithm makes it a sum, and keeps the maximum in place.",
    ),
    (
        r"\ell = \sum_i \left[y_i\log\frac{\pi_i}{1-\pi_i} + \log(1-\pi_i)\right]",
        "Gather the two terms that have $y_i$.",
    ),
    (
        r"\ell = \sum_i \left[y_i\eta_i - \log(1+e^{\eta_i})\right]",
        r"The log-odds are $\eta_i$, and $1-\pi_i = 1/(1+e^{\eta_i})$.",
    ),
]

SCORE: list[Line] = [
    (
        r"\frac{\partial\ell_i}{\partial\beta} = "
        r"\frac{\partial\ell_i}{\partial\pi_i}\cdot\frac{\partial\pi_i}{\partial\eta_i}\cdot\frac{\partial\eta_i}{\partial\beta}",
        r"$\beta$ reaches a row through $\eta_i$ and then $\pi_i$, so the chain has three links.",
    ),
    (
        r"\frac{\partial\ell_i}{\partial\pi_i} = \frac{y_i}{\pi_i} - \frac{1-y_i}{1-\pi_i} = "
        r"\frac{y_i-\pi_i}{\pi_i(1-\pi_i)}",
        r"Differentiate $y_i\log\pi_i + (1-y_i)\log(1-\pi_i)$, and use one denominator.",
    ),
    (
        r"\frac{\partial\pi_i}{\partial\eta_i} = \frac{e^{\eta_i}}{(1+e^{\eta_i})^2} = \pi_i(1-\pi_i)",
        "The slope of the logistic curve, by the quotient rule.",
    ),
    (r"\frac{\partial\eta_i}{\partial\beta} = x_i", r"$\eta_i = x_i^\top\beta$ is linear."),
    (
        r"\frac{\partial\ell_i}{\partial\beta} = "
        r"\frac{y_i-\pi_i}{\cancel{\pi_i(1-\pi_i)}}\cdot\cancel{\pi_i(1-\pi_i)}\cdot x_i",
        "Multiply the links. The variance cancels.",
    ),
    (r"U = \sum_i x_i(y_i-\pi_i) = X^\top(y-\pi)", "Add the rows. At a finite maximum this must be zero."),
]

HESSIAN: list[Line] = [
    (r"H = \frac{\partial}{\partial\beta^\top}\sum_i x_i(y_i-\pi_i)", "The Hessian is the derivative of the score."),
    (
        r"H = -\sum_i x_i\,\frac{\partial\pi_i}{\partial\beta^\top}",
        r"Only $\pi_i$ depends on $\beta$. The outcomes drop out.",
    ),
    (
        r"\frac{\partial\pi_i}{\partial\beta^\top} = \pi_i(1-\pi_i)\,x_i^\top",
        "The chain rule again. This time nothing cancels.",
    ),
    (
        r"H_{jk} = -\sum_i w_i\,x_{ij}x_{ik}, \quad H = -X^\top W X",
        r"Write $w_i = \pi_i(1-\pi_i)$. Each entry has its own pair of columns.",
    ),
]

CONCAVITY: list[Line] = [
    (
        r"g(t) = \ell(\beta + ta), \quad g''(0) = a^\top H a",
        "Look along one line at a time, through any point and in any direction.",
    ),
    (r"a^\top H a = -\sum_i w_i(x_i^\top a)^2 \le 0", r"Weights and squares are never negative, so $\ell$ is concave."),
    (
        r"a^\top H a = 0 \iff Xa = 0",
        "Every weight is positive. With full column rank only $a = 0$ does this, so $H$ is negative definite.",
    ),
    (
        r"\ell(\gamma) \le \ell(\beta) + U(\beta)^\top(\gamma-\beta)",
        "A concave function lies under each of its tangents.",
    ),
    (
        r"U(\hat\beta) = 0 \implies \ell(\gamma) \le \ell(\hat\beta)",
        "So any root is a global maximum, and full rank allows at most one. There may be none.",
    ),
]

NEWTON: list[Line] = [
    (r"X^\top(y-\pi) = 0", r"$\pi$ is not linear in $\beta$, so in general no formula solves this."),
    (
        r"\ell(\beta+d) \approx \ell + U^\top d + \tfrac12 d^\top H d",
        r"Replace $\ell$ by the quadratic with the same slope and curvature.",
    ),
    (r"U + Hd = 0", "The top of the quadratic is where its own slope is zero."),
    (r"\beta_{\text{new}} = \beta - H^{-1}U", r"Go there and repeat. If $\ell$ would fall, halve the step first."),
]

IRLS: list[Line] = [
    (r"\beta_{\text{new}} = \beta + (X^\top WX)^{-1}X^\top(y-\pi)", "Newton's update, with $U$ and $H$ written out."),
    (
        r"= (X^\top WX)^{-1}X^\top W\left[X\beta + W^{-1}(y-\pi)\right]",
        r"Take $(X^\top WX)^{-1}X^\top W$ out of both terms.",
    ),
    (r"= (X^\top WX)^{-1}X^\top W z", r"That is weighted least squares of $z_i = \eta_i + (y_i-\pi_i)/w_i$ on $X$."),
]

SEPARATION: list[Line] = [
    (
        r"x_i^\top b \ge 0 \text{ if } y_i = 1, \quad x_i^\top b \le 0 \text{ if } y_i = 0",
        "Suppose that some direction $b$ does this, strictly in at least one row.",
    ),
    (
        r"\frac{d}{dt}\ell(\beta+tb)\Big|_{t=0} = \sum_i (x_i^\top b)(y_i-\pi_i)",
        "The slope along $b$ is the score, weighted by $b$.",
    ),
    (
        r"(x_i^\top b)(y_i-\pi_i) \ge 0",
        "A residual is positive for an event and negative otherwise, so the signs always agree.",
    ),
    (r"b^\top U(\beta) > 0 \text{ for every } \beta", "So the score is never zero, and there is no maximum."),
]

LOGIT_OF_Y: list[Line] = [
    (
        r"\log\frac{\pi_i}{1-\pi_i} = x_i^\top\beta",
        "The model is linear in the log-odds, so least squares looks tempting.",
    ),
    (
        r"\sum_i\left(\log\frac{y_i}{1-y_i} - x_i^\top\beta\right)^2",
        r"But $\pi_i$ is never seen. Only $y_i$ could stand in for it.",
    ),
    (
        r"\log\frac{1}{0} = +\infty, \quad \log\frac{0}{1} = -\infty",
        "Every term is then infinite, so there is nothing to minimise.",
    ),
    (
        r"E(Y_i \mid x_i) = P(Y_i = 1 \mid x_i) = x_i^\top\beta",
        "Least squares on $y$ itself does work. That is another model: the linear probability model.",
    ),
]

PROBIT: list[Line] = [
    (
        r"\frac{\partial\ell_i}{\partial\pi_i} = \frac{y_i-\pi_i}{\pi_i(1-\pi_i)}",
        r"The chain rule's first factor comes from the log-likelihood alone, so it is the same for any curve.",
    ),
    (
        r"\frac{\partial\pi_i}{\partial\eta_i} = \varphi_i",
        r"The second is the curve's slope. For the probit that is $\varphi_i$, the normal density at $\eta_i$.",
    ),
    (
        r"\frac{\partial\ell_i}{\partial\eta_i} = c_i\,(y_i-\pi_i), \quad c_i = \frac{\varphi_i}{\pi_i(1-\pi_i)}",
        r"Multiply them. Only a logistic curve has the slope $\pi(1-\pi)$, which makes every $c_i$ equal to 1.",
    ),
    (
        r"U = \sum_i x_i\,c_i\,(y_i-\pi_i)",
        r"Add the rows. What balances at the maximum is each residual times its own $c_i$.",
    ),
    (
        r"H = -\sum_i \left[c_i\,\varphi_i - (y_i-\pi_i)\,\frac{\partial c_i}{\partial\eta_i}\right] x_i\,x_i^\top",
        r"Differentiate again by the product rule. Since $c_i$ is not constant, a term with $y_i$ in it survives.",
    ),
    (
        r"E(H) = -\sum_i c_i\,\varphi_i\,x_i\,x_i^\top",
        r"A residual's mean is 0, so that term vanishes on average. $-E(H)$ is called the expected information.",
    ),
]

# The names are stored in links.
DERIVATIONS = {
    "likelihood": LIKELIHOOD,
    "score": SCORE,
    "hessian": HESSIAN,
    "concavity": CONCAVITY,
    "newton": NEWTON,
    "irls": IRLS,
    "separation": SEPARATION,
    "logit of y": LOGIT_OF_Y,
    "probit": PROBIT,
}

MARGINAL_EFFECT = r"\frac{\partial\pi_i}{\partial t} = \pi_i(1-\pi_i)\,\frac{\partial\eta_i}{\partial t}"
PROBIT_EFFECT = r"\frac{\partial\pi_i}{\partial t} = \varphi(\eta_i)\,\frac{\partial\eta_i}{\partial t}"
DELTA_METHOD = r"\mathrm{SE} = \sqrt{g^\top V g}"
FIRTH = r"\text{maximise}\quad \ell(\beta) + \tfrac12 \log\det\left(-H(\beta)\right)"

# A term in square brackets is in the glossary.
FORMULA_SHEET: dict[str, list[Line]] = {
    "The model": [
        (
            r"Y_i \sim \mathrm{Bernoulli}(\pi_i), \quad \eta_i = x_i^\top\beta",
            "Independent [Bernoulli] outcomes, and the [linear predictor]",
        ),
        (
            r"\pi_i = \frac{e^{\eta_i}}{1+e^{\eta_i}}, \quad \eta_i = \log\frac{\pi_i}{1-\pi_i}",
            "The [logistic function], and its inverse, the [logit]",
        ),
        (
            r"F(t) = \frac{1}{1+e^{-(t-\mu)/s}}, \quad f = \frac{F(1-F)}{s}",
            "The logistic [cumulative distribution function] and [density]",
        ),
    ],
    "Likelihood and derivatives": [
        (LIKELIHOOD[1][0], "[Likelihood]"),
        (LIKELIHOOD[-1][0], "[Log-likelihood]"),
        (SCORE[-1][0], "[Score]"),
        (r"H = -X^\top WX, \quad w_i = \pi_i(1-\pi_i)", "[Hessian] and [weight]"),
        (CONCAVITY[1][0], "[Concavity], strict with full column [rank]"),
    ],
    "Fitting and inference": [
        (NEWTON[-1][0], "The [Newton step]"),
        (r"z_i = \eta_i + (y_i-\pi_i)/w_i", "Working response of [iteratively reweighted least squares] (IRLS)"),
        (
            r"\mathrm{SE}_j = \sqrt{[(-H)^{-1}]_{jj}}, \quad \hat\beta_j \pm 1.96\,\mathrm{SE}_j",
            "[Standard error] (SE) and 95% interval",
        ),
        (
            r"D = -2\ell, \quad \mathrm{AIC} = D + 2p, \quad \chi^2 = D_0 - D",
            "For 0/1 rows: deviance D, Akaike's information criterion with p coefficients, and the ratio test",
        ),
        (
            r"(2y_i-1)\,x_i^\top b \ge 0, \quad Xb \ne 0",
            "[Separation]: if some b does this in all rows, ℓ has no maximum",
        ),
    ],
    "Counts: y events in n trials": [
        (r"U = \sum_i x_i(y_i-n_i\pi_i), \quad w_i = n_i\pi_i(1-\pi_i)", "[Score] and [weight]"),
        (
            r"D = 2\sum_i \left[y_i\log\frac{y_i}{n_i\pi_i} + (n_i-y_i)\log\frac{n_i-y_i}{n_i(1-\pi_i)}\right]",
            "Deviance",
        ),
    ],
    "The linear probability model": [
        (
            r"P_i = x_i^\top\beta, \quad E(\varepsilon_i) = 0, \quad \mathrm{Var}(\varepsilon_i) = P_i(1-P_i)",
            "Its fit P, and the mean and [variance] of its [error]",
        ),
    ],
    "Effects, and the probit": [
        (
            r"e^{\beta_j\Delta x}, \quad e^{(\hat\beta_j \pm 1.96\,\mathrm{SE}_j)\,\Delta x}",
            "[Odds ratio] for a change of Δx, and its interval",
        ),
        (
            r"x = \frac{\log\frac{\pi}{1-\pi} - \beta_0}{\beta_1}",
            "The x that gives a probability π. For one half it is the [median effective dose]",
        ),
        (MARGINAL_EFFECT, "The logit's [marginal effect] of a predictor t, to average over individuals"),
        (DELTA_METHOD, "The delta method, for a function of β with gradient g. V is the [covariance matrix]"),
        (
            r"\pi_i = \Phi(\eta_i), \quad U = \sum_i x_i\,\frac{\varphi_i}{\pi_i(1-\pi_i)}\,(y_i-\pi_i)",
            "The [probit] and its score, with Φ and φ for the standard normal cdf and density",
        ),
    ],
}

NOTATIONS = [
    ("Probability", "π", "P, p(x), μ, ŷ, σ(z)"),
    ("Linear predictor", "η", "log-odds, logit, z"),
    ("Coefficients", "β", "θ, or w and b"),
    ("Natural logarithm", "log", "ln"),
    ("Objective", "ℓ, maximised", "loss J = −ℓ/n, minimised"),
    ("First derivative", "score U", "∇ℓ; the loss has gradient −U/n"),
    ("Second derivative", "Hessian H", "information −H; the loss has −H/n"),
]
