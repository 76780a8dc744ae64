"""The loss, its descent and its penalty, in formulas, tables and sentences. Only tables hold a user's text."""

from fractions import Fraction
from typing import Any

import numpy as np

from logitcore.data.table import counted
from logitcore.display import tables
from logitcore.display.formulas import lines, side_by_side, vector
from logitcore.lessons.point import Point
from logitcore.listing import Listing, Rows
from logitcore.model.arrays import Array
from logitcore.notation import chain, equals, tex, text
from logitcore.results.learning import Descent, Loss, Minimum, Update
from logitcore.study import Study

ARRIVED, FAR = 1e-9, 0.01  # how far above its minimum the loss is, as a share of that


def _over(loss: Loss, n: int | str = "n") -> str:
    """The factor that makes a sum a mean."""
    return rf"\frac{{1}}{{{n}}}" if loss.mean else ""


def _penalty_term(loss: Loss) -> str:
    return r" + \frac{\lambda}{2}\sum_{j \ge 1}\beta_j^2" if loss.penalty else ""


def _gradient(loss: Loss, point: Point) -> Array:
    return np.asarray(point.balance.total * Fraction(-1, loss.divisor))


# The loss and its gradient.


def cross_entropy(loss: Loss, point: Point) -> str:
    over, rest = _over(loss, loss.divisor), "n_i" if point.has_counts else "1"
    value = tex(-point.at.loglik / loss.divisor, 5)
    return lines(
        rf"J &= -{_over(loss)}\sum_i \left[y_i\log\pi_i + ({rest}-y_i)\log(1-\pi_i)\right]",
        rf"&\approx {over}\left[{chain(-point.at.row_loglik, most=4)}\right]",
        rf"&= -{_over(loss)}\ell \approx {value}",
    )


def gradient(loss: Loss, point: Point) -> str:
    U, slope, trials = point.balance.total, _gradient(loss, point), "n_i" if point.has_counts else ""
    return lines(
        rf"\nabla J &= {_over(loss)}\sum_i x_i({trials}\pi_i-y_i) = -{_over(loss)}U",
        f"&{equals(U)} -{_over(loss, loss.divisor)}{vector(U)}",
        f"&{equals(slope)} {vector(slope)}",
        rf"&\approx {vector(slope.astype(float))}" if equals(slope) == "=" and slope.any() else "",
    )


def rows(study: Study, loss: Loss, point: Point, shown: slice) -> Listing:
    """Each row's part of the cross-entropy and of its gradient. `point` is of the loss's own features."""
    error, name = -point.shown.residual[shown], "nπ − y" if point.has_counts else "π − y"
    features = {study.symbol(j, "x"): x for j, x in enumerate(point.shown_data.X[shown].T)}
    scaled = [own for own, is_feature in zip(features.items(), loss.is_penalised, strict=True) if is_feature]
    columns: list[tuple[str, Any]] = [(f"Standardised {label}", x) for label, x in scaled if loss.standardise]
    columns += [("η", point.shown.eta[shown]), ("π", tables.probabilities(point, shown)), (name, error)]
    columns += [("Loss", -point.at.row_loglik[shown])]
    columns += [(f"{label}({name})", x * error) for label, x in features.items()]
    totals: Rows = [["Sum over all rows", -point.at.loglik, *-point.balance.total]]
    if loss.mean:
        totals = [*totals, [f"Sum ÷ {loss.divisor:,}", -point.at.loglik / loss.divisor, *_gradient(loss, point)]]
    return tables.by_row(study, shown, "Each row's loss and gradient", columns, totals)


DICTIONARY = """
| Machine learning says | This course says |
|---|---|
| Features, inputs | The predictors, x |
| Label, target, class | The outcome, y |
| Weights w, or θ | The slopes, β₁, β₂ and so on. They are not the Hessian's weights |
| Bias b, or θ₀ | The intercept, β₀ |
| Logit, or z = w·x + b | The linear predictor, η |
| Sigmoid σ(z), hypothesis h(x), ŷ or p | The probability, π |
| m examples, or N | The n individuals |
| Cross-entropy, log loss, cost J | −ℓ/n. If it is summed, it is −ℓ, the negative log-likelihood |
| Gradient ∇J | −U/n. If the loss is summed, it is −U |
| The loss's Hessian | −H/n. If the loss is summed, it is −H |
| Training | Fitting |
| Learning rate α, or η | The rate α. Descending the mean loss at α is ascending ℓ at α/n |
| An epoch of batch gradient descent | One update, which uses every row |
| Stochastic gradient descent | An update from one individual's part of the gradient, x(π − y) |
| Labels −1 and +1, with loss log(1 + exp(−yη)) | The same loss, with −1 in place of y = 0 |
"""


# Gradient descent.


def rule(loss: Loss) -> str:
    penalty = r" + \lambda\beta" if loss.penalty else ""
    statements = [
        rf"J = -{_over(loss)}\ell{_penalty_term(loss)}",
        rf"\nabla J = -{_over(loss)}U{penalty}",
        r"\beta^{(k+1)} = \beta^{(k)} - \alpha\,\nabla J",
    ]
    return side_by_side(r", \quad ".join(statements))


def updates(loss: Loss, rate: float, found: list[Update]) -> str:
    return r" \\[1em] ".join(_update(loss, rate, k, one) for k, one in enumerate(found))


def _update(loss: Loss, rate: float, k: int, one: Update) -> str:
    slope = vector(one.of_data + one.of_penalty)
    parts = f"{vector(one.of_data)} + {vector(one.of_penalty)}" if loss.penalty else slope
    return lines(
        rf"J(\beta^{{({k})}}) &\approx {tex(one.loss, 5)}",
        rf"\nabla J(\beta^{{({k})}}) &\approx {parts}",
        rf"&\approx {slope}" if loss.penalty else "",
        rf"\beta^{{({k + 1})}} &\approx {vector(one.beta)} - {tex(rate)}\,{slope}",
        rf"&\approx {vector(one.after)}",
    )


def outcome(loss: Loss, run: Descent) -> str:
    """What this run did."""
    steps, last, rises = len(run.losses) - 1, run.losses[-1], run.rises
    if run.overflowed:
        return f"The coefficients passed 10¹⁰⁰ at update {steps + 1:,}, so the descent was stopped there."
    words = [f"After {counted(steps, 'update')} the loss is {text(last, 6)}."]
    gap = 0.0
    if loss.minimum is None:
        words.append(loss.why_no_minimum)
    elif (gap := last / loss.minimum.loss - 1) < ARRIVED:
        words.append("That is its minimum.")
    else:
        words.append(f"That is {text(last - loss.minimum.loss, 3)} above its minimum of {text(loss.minimum.loss, 6)}.")
    if len(rises):
        words.append(f"The loss rose at {counted(len(rises), 'update')}, the first of which was update {rises[0]:,}.")
    elif gap > FAR:
        is_one_size = loss.standardise or not loss.is_penalised.any()
        words.append("Try more updates" + (" or another rate." if is_one_size else ", or standardise the features."))
    return " ".join(words)


def ends(study: Study, loss: Loss, run: Descent) -> Listing:
    last = run.betas[-1] if run.rate < loss.safe_rate / 1e6 else loss.tidied(run.betas[-1])
    columns = {"Start": [*run.betas[0], run.losses[0]], f"After {len(run.losses) - 1:,}": [*last, run.losses[-1]]}
    if loss.minimum:
        columns[minimum_name(loss)] = [*loss.minimum.coef, loss.minimum.loss]
    *body, total = zip([*map(study.label, range(study.width)), "Loss J"], *columns.values(), strict=True)
    return Listing("Where the descent starts and ends", ["Coefficient", *columns], body, [total], digits=5)


def minimum_name(loss: Loss) -> str:
    return "One of many minima" if loss.fit.aliased and not loss.penalty else "Minimum"


def limits(loss: Loss) -> Listing:
    found = {"At β = 0": loss.eigenvalue_at_zero, "At the minimum": loss.eigenvalue_at_minimum}
    body = [[place, value, 2 / value if value else np.inf] for place, value in found.items() if value is not None]
    return Listing("The limits on the rate", ["Where", "Largest eigenvalue κ", "Limit 2/κ"], body)


def judgement(loss: Loss, rate: float) -> str:
    """What the eigenvalues say of this rate."""
    own, at_minimum = f"Your rate, {text(rate)},", loss.eigenvalue_at_minimum
    if rate * loss.eigenvalue_at_zero < 2:
        return f"{own} is below the limit at β = 0. So no update can raise the loss, wherever the descent starts."
    if rate * loss.penalty > 2 and loss.is_penalised.any():
        return (
            f"{own} is above 2/λ. The penalty's part of each update then multiplies the slopes by 1 − αλ = "
            f"{text(1 - rate * loss.penalty)}, so once they are large they swing ever wider."
        )
    if at_minimum is None:
        return f"{own} is not below the limit at β = 0, so an update may raise the loss."
    if rate * at_minimum <= 2:
        return (
            f"{own} is not below the limit at β = 0, so an update may raise the loss. It does not pass the limit at "
            "the minimum, so it may still settle, but only the run can tell."
        )
    return (
        f"{own} is above the limit at the minimum. An update from near the minimum overshoots by more than it was "
        "out, so the descent cannot settle unless it lands exactly. It bounces and does not explode, because no "
        "row's π − y is ever larger than 1 in size."
    )


def scales(study: Study, loss: Loss) -> Listing:
    centre, scale = loss.scaling
    body = [[study.label(j, "x"), centre[j], scale[j]] for j in np.flatnonzero(loss.is_penalised).tolist()]
    return Listing("How the features are standardised", ["Feature", "Subtract", "Divide by"], body, digits=6)


# The penalty.


def penalised_loss(loss: Loss, best: Minimum) -> str:
    squares = tex(np.square(best.coef[loss.is_penalised]).sum(), 5)
    return lines(
        rf"J &= -{_over(loss)}\ell{_penalty_term(loss)}",
        rf"&\approx {tex(best.cross_entropy, 5)} + \frac{{{tex(loss.penalty)}}}{{2}} \cdot {squares}",
        rf"&\approx {tex(best.loss, 5)}",
    )


def effect_of_penalty(loss: Loss) -> str:
    if not loss.penalty:
        return "With λ = 0 there is no penalty, so this is a maximum of the likelihood."
    if not loss.is_penalised.any():
        return "The penalty leaves the intercept alone, and this model has nothing else. So it changes nothing."
    words = ["The penalised coefficients are not an MLE."]
    if loss.standardise:
        words.append("They are those of the standardised features.")
    if loss.fit.separated is not None:
        words.append("With no penalty there is no minimum, so their size depends on the λ that you choose.")
    if loss.fit.aliased:
        words.append("They use the redundant columns too: of the β with this fit, they have the least penalty.")
    if not loss.standardise and loss.is_penalised.sum() > 1:
        words.append("The penalty depends on the units: it hardly touches a feature whose values are widely spread.")
    return " ".join(words)


def shrinkage(study: Study, loss: Loss, best: Minimum, plain: Minimum | None) -> Listing:
    """`plain` is the minimum of the same loss with no penalty."""
    columns: dict[str, Any] = {"Penalised": best.coef}
    if plain:
        columns["No penalty"] = ["redundant" if j in loss.fit.aliased else own for j, own in enumerate(plain.coef)]
    body = list(zip(map(study.label, range(study.width)), *columns.values(), strict=True))
    return Listing("The penalised coefficients", ["Coefficient", *columns], body, digits=6)


def in_raw_units(study: Study, best: Minimum) -> Listing:
    body = [[study.label(j), value] for j, value in enumerate(best.classifier.beta)]
    return Listing("The same fit in the original units", ["Coefficient", "In the original units"], body, digits=6)


def conventions(loss: Loss) -> Listing:
    """The one penalty, as each kind of textbook would write it."""
    summed, n = loss.penalty * loss.divisor, loss.design.individuals
    body = [
        ["C(−ℓ) + ½ Σβ²", f"C = {text(loss.C)}"],
        ["−ℓ/n + (λ/2) Σβ²", f"λ = {text(summed / n)}"],
        ["−ℓ/n + λ Σβ²", f"λ = {text(summed / n / 2)}"],
        ["−ℓ/n + (λ/2n) Σβ², as in scikit-learn", f"λ = {text(summed)}"],
        ["−ℓ + (λ/2) Σβ²", f"λ = {text(summed)}"],
        ["−ℓ + λ Σβ²", f"λ = {text(summed / 2)}"],
    ]
    return Listing("The same penalty in other forms", ["If your loss is", "This fit has"], body)


def in_scikit_learn(loss: Loss) -> str:
    intercept = "" if loss.design.has_intercept else ", fit_intercept=False"
    model = f'LogisticRegression(alpha={1 / loss.C:.10g}, solver="newton-cholesky", tol=1e-10{intercept})'
    scaler = "StandardScaler()" if loss.design.has_intercept else "StandardScaler(with_mean=False)"
    return f"make_pipeline({scaler}, {model})" if loss.standardise else model
