"""Where each kind of exercise is worked, and finding that from the exercise's own words."""

import re
import unicodedata
from typing import NamedTuple

MOST_FOUND = 6
# Words that exercises of most kinds have.
COMMON = {"coefficient", "estimate", "fit", "interpret", "probability", "report", "significant", "suppose", "test"}


class Task(NamedTuple):
    title: str
    place: str  # a page, and after a slash one of its views
    phrases: str  # what an exercise might call it, with commas between

    @property
    def page(self) -> str:
        return self.place.partition("/")[0]

    @property
    def view(self) -> str:
        return self.place.partition("/")[2]


TASKS = {
    "Fit a model and report it": [
        Task("Enter a table, or counts such as a 2 × 2 table", "data", "contingency, 2x2, two by two, upload, csv"),
        Task(
            "Add a square, a logarithm or an interaction",
            "data/transforms",
            "interaction, quadratic, squared, dummy, categorical, factor, reference level, baseline",
        ),
        Task(
            "Write the fitted equation, and read it in words",
            "fit",
            "equation, fit, interpret, coefficient, estimate, mle, maximum likelihood, plot",
        ),
        Task(
            "Predict a probability",
            "fit/predict",
            "predict, prediction, predicted probability, estimated probability, fitted probability, probability",
        ),
        Task(
            "Find the deviance, AIC, BIC or pseudo-R²",
            "fit/tests",
            "deviance, null deviance, aic, bic, akaike, mcfadden, pseudo, r2, r squared",
        ),
        Task(
            "Get a report, or R or Python code, to hand in",
            "fit/downloads",
            "report, hand in, r code, code, python, glm, statsmodels, latex, print, download, export",
        ),
    ],
    "Read a fit": [
        Task(
            "Find an odds ratio for a given change",
            "effects/change",
            "odds ratio, odds, unit increase, unit change, multiplicative",
        ),
        Task(
            "Find the x that gives a probability, such as 0.5",
            "effects/dose",
            "ld50, ed50, ec50, el50, lc50, ld90, ed90, ld 50, ed 50, median effective, lethal dose, effective dose, "
            "at which, at what, what value, inverse prediction, fieller",
        ),
        Task(
            "Find marginal effects, on average or at given values",
            "effects/marginal",
            "marginal effect, marginal, partial effect, average partial, ame, ape, mem, pea, at the mean, margins, "
            "rate of change, delta method",
        ),
        Task(
            "Compare logit, probit and least squares",
            "effects/probit",
            "probit, linear probability, lpm, ols, least squares, link function",
        ),
        Task(
            "Work from printed coefficients, with no data",
            "given",
            "given coefficients, printed, printout, output, no data, estimated model, reported, suppose, weights",
        ),
    ],
    "Test and give intervals": [
        Task(
            "Test one coefficient by Wald, score or likelihood ratio",
            "inference/one",
            "wald test, wald, score test, likelihood ratio, lr, lrt, lagrange multiplier, lm test, rao, significant, "
            "significance, p value, hypothesis, test",
        ),
        Task(
            "Test several terms together",
            "inference/joint",
            "joint, jointly, joint test, together, exclusion restriction, overall, needed, dropped",
        ),
        Task(
            "Compare two nested models",
            "inference/nested",
            "nested, compare models, two models, reduced model, full model, restricted, analysis of deviance, anova, "
            "drop in deviance, difference in deviance",
        ),
        Task(
            "Give Wald and profile confidence intervals",
            "inference/intervals",
            "confidence interval, interval, ci, profile, profile likelihood, confint, confidence limits",
        ),
        Task(
            "Check the goodness of fit, with fitted counts",
            "inference/goodness",
            "goodness of fit, lack of fit, pearson, deviance, residual deviance, fitted counts, expected counts, "
            "grouped, adequate, adequately, saturated",
        ),
        Task(
            "Simulate the sampling distribution and the coverage",
            "inference/samples",
            "simulate, simulation, sampling distribution, coverage, monte carlo, bootstrap, bias, repeated samples",
        ),
        Task("See where Wald's test fails", "inference/wald", "hauck, donner, wald fails"),
    ],
    "Work by hand": [
        Task("Evaluate the likelihood", "likelihood/rows", "likelihood, log likelihood"),
        Task("Evaluate the score equations", "score/balance", "score, score equations, residual, first order"),
        Task("Build the Hessian", "hessian/matrix", "hessian, information matrix, fisher information, concave"),
        Task("Get standard errors from the Hessian", "hessian/errors", "standard error, covariance, variance"),
        Task(
            "Take a Newton step",
            "convergence/steps",
            "newton, raphson, fisher scoring, irls, iteration, iteratively reweighted",
        ),
        Task("Check your own hand working", "working", "by hand, check, calculator"),
        Task(
            "Find which predictor causes separation",
            "existence/verdict",
            "separation, separated, separable, perfect prediction, perfectly, infinite, not converge, exist, warning",
        ),
        Task(
            "Find Firth's estimate, with standard errors",
            "existence/firth",
            "firth, penalised likelihood, bias reduction, bias reduced, logistf, jeffreys",
        ),
    ],
    "Machine learning": [
        Task(
            "Evaluate the loss and its gradient",
            "learning/loss",
            "loss, cross entropy, cost, gradient, negative log likelihood, nll",
        ),
        Task(
            "Run gradient descent at a chosen rate",
            "learning/descent",
            "gradient descent, descent, learning rate, step size, update, epoch, diverge, eigenvalue",
        ),
        Task(
            "Add an L2 penalty, or match scikit-learn",
            "learning/penalty",
            "l2, ridge, penalty, regularisation, regularised, weight decay, lambda, scikit learn, sklearn",
        ),
        Task("Draw the decision boundary", "learning/boundary", "decision boundary, boundary, hyperplane"),
        Task(
            "Tabulate predicted against observed, at a threshold",
            "learning/confusion",
            "confusion, classification table, classify, threshold, cutoff, cut off, accuracy, precision, recall, "
            "sensitivity, specificity, correctly predicted, misclassification, error rate, false positive",
        ),
    ],
}


def _plain(text: str) -> str:
    """Lower-case words between single spaces, with no plurals and one spelling of words such as penalised."""
    words = re.findall(r"[a-z0-9]+", unicodedata.normalize("NFKC", text).lower().replace("×", "x"))
    return "".join(f" {word.removesuffix('s').replace('iz', 'is')}" for word in words) + " "


def _relevance(task: Task, wording: str) -> int:
    """A longer phrase says more, unless it is common. A few letters also match the start of one."""
    phrases = [_plain(phrase) for phrase in task.phrases.split(",")]
    whole = sum(2 if phrase.strip() in COMMON else len(phrase) for phrase in phrases if phrase in wording)
    return whole or int(any(wording.rstrip() in text for text in (*phrases, _plain(task.title))))


def find(wording: str) -> list[Task]:
    """The best match comes first."""
    plain = _plain(wording)
    tasks = [task for group in TASKS.values() for task in group if plain.strip() and _relevance(task, plain)]
    return sorted(tasks, key=lambda task: -_relevance(task, plain))[:MOST_FOUND]
