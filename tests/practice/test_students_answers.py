"""Answers as students of statistics, econometrics and machine learning type them, each with its fair verdicts."""

import json

import numpy as np
import pytest

from logitcore import check_answer
from logitcore.practice.grammar import Unreadable
from logitcore.practice.kinds import question
from logitcore.practice.marking import Numeric, read_value
from logitcore.practice.relations import parse_statement
from tests.cases import DATA

CASES = json.loads((DATA / "answers.json").read_text(encoding="utf-8"))
HESSIAN = -np.array([[569 / 900, 122 / 225], [122 / 225, 194 / 225]])
TARGETS = {
    "score": Numeric(np.array([1 / 30, 11 / 15]), quantities=("score",)),
    "hessian": Numeric(HESSIAN, quantities=("hessian",)),
    "beta": Numeric(np.log([1 / 2, 4]), quantities=("update",)),
    "loglik": Numeric(np.log(np.array(4 / 15)), quantities=("loglik",)),
    "4/3": Numeric(np.array(4 / 3)),
    "3/7": Numeric(np.array(3 / 7)),
    "1250": Numeric(np.array(1250.0)),
}
# Answers are separated by ¦. "unsure" has those that deserve no mark either way.
ANSWERS = {
    "review-1": {  # log(1 − π)
        "correct": r"""
            log(1 - ŷ) ¦ log(1-\hat{y}_i) ¦ \log(1-\hat y) ¦ ln(1 - p̂) ¦ log(1-phat) ¦ log(1 - y_pred) ¦ log(1-μ_i)
            -log(1+exp(x*beta)) ¦ -ln(1+e^(xb)) ¦ -log(1+exp(beta^T x)) ¦ -log(1+e^{\theta^T x^{(i)}}) ¦ -ln(1+e^βx)
            -log(1+exp(w·x + b)) ¦ -log(1+e^(a+bx)) ¦ -log(1+exp(alpha + beta*x)) ¦ -log(1+exp(b0+b1*x1))
            ln[1 - Λ(x'β)] ¦ log(1 - G(xβ)) ¦ ln(1-F(x_i'b)) ¦ log(1 - h_θ(x)) ¦ log(1-\sigma(w^\top x)) ¦ log σ(-z)
            log P(y=0|x) ¦ log(1 - P(Y=1|X=x)) ¦ ln(Pr(y_i = 0)) ¦ -log(1+exp(X %*% beta)) ¦ -np.log(1+np.exp(X @ w))
            -F.softplus(z) ¦ F.logsigmoid(-z) ¦ -log(1+exp^eta) ¦ ln|1-p| ¦ log(1-invlogit(eta)) ¦ log(1-logit^-1(eta))
            if y = 0, log(1-p) ¦ for y=0: ln(1-pi) ¦ y=0 => l = log(1-p) ¦ log(1-p), y=0 ¦ log(1-p) (y = 0)
            log(p) if y=1, log(1-p) if y=0 ¦ log(1-p) where p = 1/(1+e^-eta) ¦ \log(1-\pi_i) \text{ when } y_i = 0
            log L_i = log(1-p) ¦ log-likelihood = log(1-p) ¦ ℓ_i(β) = ln(1-π_i) ¦ answer: log(1-p) ¦ = log(1-p)
            l = y log p + (1-y) log(1-p) = log(1-p) = -log(1+e^eta) ¦ 0*log(p) + 1*log(1-p) ¦ \boxed{\ln(1-p)}
            the contribution is log(1-p) ¦ LL = log(1 - p(x; beta)) ¦ -log(1+exp(np.dot(w, x))) ¦ f(eta) = log(1-p)
            l_i(y_i=0) = log(1-p) ¦ -log(1+exp(x.beta)) ¦ y(eta) - log(1+e^eta) ¦ log(1 - y^hat)
            y(beta0 + x*beta1) - log(1+exp(x'beta))
        """,
        "incorrect": r"""
            log(ŷ) ¦ -log(1-ŷ) ¦ log(1+exp(x*beta)) ¦ 1 - Λ(x'β) ¦ log P(y=1|x) ¦ l = log(p) ¦ log(p) when y = 0
            log(1-p) = log(1+e^eta) ¦ 1-p = log(1-p) ¦ log2(1-p) ¦ -log(1+exp(-w^T x)) ¦ -log(1+exp(b1*x)) ¦ L = 1-p
            logp = log(1-p)
        """,
        "unsure": r"""
            log(1-p) when y = 1 ¦ -l = log(1-p) ¦ loss = log(1-p) ¦ exp(l) = log(1-p) ¦ log 1-p ¦ -log 1 + e^eta
            log(1/1+e^eta) ¦ -log(1+e^x) ¦ -log(1+eη) ¦ log(1+e^eta)^-1 ¦ log(pi(-eta)) ¦ log(1-q) ¦ log(1-Φ(xb))
            log(1-p) < 0 ¦ log(p) or log(1-p) ¦ log(p), log(1-p) ¦ log(1-p) where p = e^eta ¦ p = log(1-p) ¦ log(1-a)
            -log(1+e^b0+b1x) ¦ log(1-p) = ¦ nothing
        """,
    },
    "review-3": {  # y − π
        "correct": r"""
            y - \hat{y} ¦ y_i - \widehat{y}_i ¦ y - yhat ¦ y - y-hat ¦ y_true - y_pred ¦ y - \hat{\pi}_i ¦ y − ŷ
            y - \hat{y_i} ¦ y - mu ¦ y - E[y|x] ¦ y - E(Y) ¦ y^{(i)} - h_\theta(x^{(i)}) ¦ y - σ ¦ y - Λ_i ¦ y - prob
            y - p(x_i'β) ¦ y - \pi(\eta_i) ¦ y - pi (eta) ¦ yq - (1-y)p ¦ 1-p if y=1, -p if y=0 ¦ r_i = y_i - p_i
            \frac{\partial \ell_i}{\partial \eta_i} = y_i - \pi_i ¦ ∂ℓ/∂η = y − π ¦ l'(eta) = y-p ¦ U = y - p
            y - p = residual ¦ dl/dz = y - sigmoid(z) ¦ y - mu, where mu = e^eta/(1+e^eta) ¦ e = y - p
            (y/p - (1-y)/(1-p)) * p(1-p) = y(1-p) - (1-y)p = y - p ¦ y - p for all i ¦ y - (1 + tanh(eta/2))/2
        """,
        "incorrect": r"""
            ŷ - y ¦ \hat{y} - y ¦ dL/dz = sigmoid(z) - y ¦ (y - ŷ)x ¦ (y-p)x_ij ¦ |y - p| ¦ y - x*beta ¦ y - p = p - y
            p if y=1, -p if y=0 ¦ y - y ¦ X'(y - p)
        """,
        "unsure": r"""
            y - p = 0 ¦ 0 = y - p ¦ t - y ¦ y - ȳ ¦ y - \bar{y} ¦ 1-p when y = 1 ¦ dl/dp = y - p ¦ H = y - p ¦ y - b
            (y-p)/p(1-p) * p(1-p) ¦ y - e^eta/1+e^eta ¦ y - sigmoid(x) ¦ y - g(z) ¦ y ≠ p ¦ y = p ¦ 2U = y - p
            observed minus expected ¦ y - y(x) ¦ y - Ey
        """,
    },
    "review-3-second": {  # −π(1 − π)
        "correct": r"""
            -ŷ(1-ŷ) ¦ -\hat{p}_i(1-\hat{p}_i) ¦ -σ(1-σ) ¦ -σ(z)(1-σ(z)) ¦ -σ(z)σ(-z) ¦ -Λ(1-Λ) ¦ -pq ¦ -Var(y)
            -p(x)(1-p(x)) ¦ pi(eta)^2 - pi(eta) ¦ -μ(1−μ) ¦ -F(xb)[1-F(xb)] ¦ -1/(4cosh(eta/2)^2) ¦ H_i = -p(1-p)
            d^2l/deta^2 = -p(1-p) ¦ d2l/deta2 = p^2-p ¦ ∂²ℓᵢ/∂ηᵢ² = −πᵢ(1 − πᵢ) ¦ l'' = -p(1-p)
            \frac{\partial^2 \ell_i}{\partial \eta_i^2} = -\pi_i(1-\pi_i) ¦ second derivative = -p*(1-p)
            -P(y=1)P(y=0) ¦ -w_i = -p(1-p) ¦ -p.(1-p) ¦ -p .* (1-p) ¦ d^2/deta^2 l = -p(1-p)
        """,
        "incorrect": r"""
            ŷ(1-ŷ) ¦ σ(1-σ) ¦ pq ¦ H = p(1-p) ¦ p(1-p) = -p(1-p) ¦ -mu(1-mu)x^2 ¦ -p(1-p) = -1/4
        """,
        "unsure": r"""
            -H = -p(1-p) ¦ -H = p(1-p) ¦ w = p(1-p) ¦ (y-p)' = -p(1-p) ¦ -p x (1-p) ¦ -1/(1+e^eta)(1+e^-eta) ¦ -X'WX
            dl/deta = -p(1-p) ¦ -p(1-p) <= 0 ¦ -λ(x'β) ¦ -w x^2 ¦ pi^2(eta) - pi(eta)
        """,
    },
    "review-2-residual": {  # 1/3
        "correct": r"""
            0.333... ¦ 0.3… ¦ .33... ¦ 0.(3) ¦ 0.\overline{3} ¦ 0.3 recurring ¦ 33⅓% ¦ 100/3 % ¦ 33.33\% ¦ 33,3 %
            3.33 x 10^-1 ¦ 3.33×10⁻¹ ¦ ≈0.333 ¦ ~0.333 ¦ about 0.333 ¦ 0.333 (3 s.f.) ¦ 0.333 to 3dp ¦ 0.333. ¦ +1/3
            1/3 = 0.33 ¦ 1/3 ≈ 0.333 ¦ 1/3 (≈0.33) ¦ 1/3 = 33% ¦ r_5 = 1 - 2/3 = 1/3 ¦ e5 = 1/3 ¦ x = 1/3 ¦ û₅ = 1/3
            y - pi = 1/3 ¦ y_5 - \hat{p}_5 = 1 - 0.667 = 0.333 ¦ the fifth residual is 1/3 ¦ r[5] <- 1/3 ¦ r = 0,333
            r = 1/3 when y = 1 ¦ p = 2/3, r = 1/3 ¦ -(1/2 - 1/2 - 2/3 + 1/3) = 1/3 ¦ abs(-1/3) ¦ Residual 5: 1/3
            0·333 ¦ 1/3 i.e. 0.333
        """,
        "incorrect": r"""
            1⅓ ¦ 1 1/3 ¦ 1\frac{1}{3} ¦ 33% ¦ 33.3 ¦ 0.333% ¦ 1/2 = 1/3 ¦ 1/3 = 0.5 ¦ 1/3 = 0.3 = 0.34 ¦ r = -1/3
            -|1/3| ¦ 0.666... ¦ 0.334... ¦ 1 - 0.6 = 1/3 ¦ 334*10^-3 ¦ 1/3 = 0 ¦ 1/2+1
        """,
        "unsure": r"""
            -r = 1/3 ¦ r^2 = 1/3 ¦ r² = 1/3 ¦ r + 1 = 1/3 ¦ log(r) = 1/3 ¦ |r| = 1/3 ¦ r < 1/3 ¦ r ≠ 1/3 ¦ r <-1/3
            p = 1/3 ¦ pi - y = 1/3 ¦ sum r = 1/3 ¦ minus r = 1/3 ¦ not 1/3 ¦ 1/3 is wrong ¦ ±1/3 ¦ 1/3 or -1/3 ¦ 1:3
            1/3,2/3 ¦ r = 0; r = 1/3 ¦ 1/3 (0.333) ¦ 0.3(3) ¦ one third ¦ 1/3 if 1 = 2 ¦ r = r
        """,
    },
    "score": {
        "correct": r"""
            U0 = 1/30, U1 = 11/15 ¦ U_1 = 11/15; U_0 = 1/30 ¦ U₁ = 1/30 and U₂ = 11/15 ¦ U0=0.0333 U1=0.733
            (U0, U1) = (1/30, 11/15) ¦ U(β) = [1/30, 0.733]' ¦ U = (1/30, 11/15) ≈ (0.033, 0.73) ¦ (1/30)(1, 22)
            1/30 = 0.0333, 11/15 = 0.733 ¦ dl/db0 = 1/30, dl/db1 = 11/15 ¦ X'(y - p) = (1/30, 11/15) ¦ 3.33% 73.3%
            U0 = -0.5 + 0.333 + 0.2 = 1/30, U1 = 11/15 ¦ U = 1/30, 11/15 ¦ ∇ℓ = (1, 22)/30 ¦ U0 = 0,0333; U1 = 0,733
        """,
        "incorrect": r"""
            (0.0333, 733/1000) ¦ (333/10000, 0.733) ¦ U1 = 1/30, U0 = 11/15 ¦ U0 = 1/3 = 1/30, U1 = 11/15
            (1, 2) = (1/30, 11/15)
        """,
        "unsure": r"""
            U0 = 1/30 ¦ U0 = 1/30, U0 = 11/15 ¦ U0 = 1/30, U2 = 11/15 ¦ (U1, U0) = (1/30, 11/15)
            U0 = 1/30, 2U1 = 11/15
            -U = (1/30, 11/15) ¦ H = (1/30, 11/15) ¦ (1/30, 1)*(1, 11/15) ¦ U0 = 1/30, H1 = 11/15
        """,
    },
    "hessian": {
        "correct": r"""
            H00 = -569/900, H01 = H10 = -0.542, H11 = -194/225 ¦ H_11 = -0.632, H_12 = -0.542, H_22 = -0.862
            H = -(1/900)[[569, 488], [488, 776]] ¦ -np.array([[0.632, 0.542], [0.542, 0.862]]).T
        """,
        "incorrect": "-[[0.632, 542/1000], [0.542, 0.862]] ¦ H = 0.632 0.542; 0.542 0.862",
        "unsure": "-H = -[[0.632, 0.542], [0.542, 0.862]] ¦ H00 = -0.632, H11 = -0.862 ¦ [[1, 2], [3, 4]]^-1",
    },
    "beta": {
        "correct": r"""
            b0 = -log 2, b1 = log 4 ¦ slope = 1.386, intercept = -0.693 ¦ \hat\beta_0 = -0.693, \hat\beta_1 = 1.39
            β̂ = (ln(1/2), 2 ln 2) ¦ beta_new = (-0.693, 1.386) ¦ alpha = -0.693, beta = 1.386
        """,
        "incorrect": "b1 = -log 2, b0 = log 4",
        "unsure": "(log 1/2, log 4)",
    },
    "loglik": {
        "correct": "ln L = log(4/15) = -1.32 ¦ -0.693 - 0.405 - 0.223 = -1.322 ¦ -1,322",
        "incorrect": "log 4/16 ¦ L = 4/15 = -1.32",
        "unsure": "log 4/15 ¦ log 4/15 = -1.32",
    },
    "4/3": {"correct": r"1⅓ ¦ 1 1/3 ¦ 1\tfrac13 ¦ 1.3... ¦ 133%", "incorrect": "1(1/3)", "unsure": "1 4/3"},
    "3/7": {"correct": "0.428... ¦ 3/7 = 0.428 ¦ 0.(428571)", "incorrect": "0.428 ¦ 0.427...", "unsure": "3/7?"},
    "1250": {"correct": "1250 ¦ 1.25e3", "incorrect": "1.250", "unsure": "1,250"},
}
EXAMPLES = [
    (name, text.strip(), verdict.replace("unsure", "unreadable"))
    for name, groups in ANSWERS.items()
    for verdict, texts in groups.items()
    for text in texts.strip().replace("\n", "¦").split("¦")
]


def check(name, text):
    return TARGETS[name].check(text) if name in TARGETS else check_answer(name, text)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["text"])
def test_relations_notation_and_numbers(case):
    assert check_answer(case["question"], case["text"]).verdict in case["verdicts"]


@pytest.mark.parametrize(("name", "text", "verdict"), EXAMPLES)
def test_each_answer_gets_a_fair_verdict(name, text, verdict):
    marked = check(name, text)
    assert marked.verdict == verdict, marked
    if verdict != "unreadable" and not (name == "score" and "=" in marked.read_as):
        assert check(name, marked.read_as).verdict == verdict, "the reading shown is the one that was marked"


def test_a_false_link_is_named():
    assert check_answer("review-2-residual", "1/2 = 1/3").mistake == "unequal-sides"
    assert check_answer("review-1", "log(p) = log(1-p)").mistake == "unequal-sides"


def test_a_statement_keeps_its_sides_and_where_they_were_typed():
    text = "l = log(1-p) when y = 0; l = log p if y = 1"
    first, second = parse_statement(text)
    assert [side.text for side in first.chain] == ["l", "log(1-p)"]
    assert [[side.text for side in own] for own in second.conditions] == [["y", "1"]]
    assert all(text.startswith(side.text, side.at) for side in (*first.chain, *second.chain))


def test_a_typed_coefficient_follows_the_same_rules():
    assert read_value("b1 = 1½")[0] == 1.5
    assert read_value("25%")[1].rational == 0.25
    with pytest.raises(Unreadable, match="not equal"):
        read_value("2 = 3")


@pytest.mark.parametrize(
    ("kind", "own", "other"),
    [
        *[("probability", "p", "eta"), ("log-odds", "logit(p)", "odds"), ("loglik", "ln L", "likelihood")],
        *[("residuals", "y - p", "p - y"), ("weights", "p(1-p)", "H"), ("score", "U", "-U"), ("hessian", "H", "-H")],
        *[("residual-sum", "sum(y-p)", "sum(p-y)"), ("group-mle", "β̂", "U"), ("standard-error", "SE(b1)", "Var(b1)")],
        *[("newton-update", r"\beta^{(1)}", "U"), ("error-variance", "Var(Y-P)", "P")],
    ],
)
def test_each_kind_of_question_knows_its_answers_name(kind, own, other):
    asked = question(kind, 3)
    assert asked.check(f"{own} = {asked.key}").verdict == "correct"
    assert asked.check(f"{other} = {asked.key}").verdict == "unreadable"
