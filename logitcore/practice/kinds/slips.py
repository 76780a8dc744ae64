"""The slips that the released kinds of question offer in each step, in order. Like the kinds, these never change."""

OFFERED = {
    "eta": ("intercept-dropped", "base-ten"),
    "pi": ("odds-for-probability", "complement"),
    "residual": ("reversed-residual",),
    "weight": ("half-a-weight", "squared-residual"),
    "loglik": ("base-ten", "mean-for-sum", "outcome-ignored", "loss-for-loglik", "log-forgotten"),
    "score": ("variance-factor", "x-left-out", "mean-for-sum", "reversed-residual"),
    "hessian": ("hessian-sign", "x-not-squared", "zero-off-diagonals", "mean-for-sum"),
    "update": ("newton-sign", "elementwise-inverse", "step-for-update", "gradient-for-newton"),
}
