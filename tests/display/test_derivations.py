"""Each displayed line, read from its own LaTeX and checked against SymPy's derivatives of the Bernoulli law."""

import operator
import re
from itertools import pairwise, product

import pytest
import sympy
from sympy import Matrix, Rational, stats

from logitcore.display import derivations as shown
from tests.display.reading_latex import OfBeta, Reader, inverse

ROWS = 3
X = Matrix([[1, Rational(-1, 2)], [Rational(3, 2), 1], [Rational(4, 5), 2]])
beta, d, y = (Matrix(sympy.symbols(names)) for names in ("b:2", "d:2", "y:3"))
t = sympy.Symbol("t")
a = Matrix([Rational(2, 3), Rational(-5, 4)])

# The model, from its definitions alone.
eta = X * beta
(_solved,) = sympy.solve(sympy.log(sympy.Symbol("p") / (1 - sympy.Symbol("p"))) - t, sympy.Symbol("p"))
pi = eta.applyfunc(lambda value: _solved.subs(t, value))
mass = [y[i] * pi[i] + (1 - y[i]) * (1 - pi[i]) for i in range(ROWS)]
variance = [pi[i] * (1 - pi[i]) ** 2 + (1 - pi[i]) * pi[i] ** 2 for i in range(ROWS)]
loglik = sum(map(sympy.log, mass))
U = Matrix([loglik]).jacobian(beta).T
H = U.jacobian(beta)
TOP = inverse(H) * -U  # checked below to be the top of the quadratic
z = Matrix([eta[i] + (y[i] - pi[i]) / variance[i] for i in range(ROWS)])

BETAS = [(Rational(3, 10), Rational(-7, 10)), (-2, Rational(9, 4))]
OUTCOMES = [(0, 1, 0), (1, 0, 1), (1, 1, 0)]
SEPARATED, b = (0, 1, 1), Matrix([0, 1])
RELATIONS = {"=": None, r"\le": operator.le, r"\ge": operator.ge, ">": operator.gt}


def names(token, at, **changes):
    i, j, k = at["i"], at["j"], at["k"]
    meanings = {"X": X, "y": y, r"\pi": pi, "W": sympy.diag(*variance), "z": z, "L": sympy.prod(mass), "e": sympy.E}
    meanings |= {r"\ell": OfBeta(loglik, beta), "U": OfBeta(U, beta), "H": OfBeta(H, beta), "H_{jk}": H[j, k]}
    meanings |= {"x_i": X[i, :].T, "x_{ij}": X[i, j], "x_{ik}": X[i, k], "y_i": y[i], r"\eta_i": eta[i], "z_i": z[i]}
    meanings |= {r"\pi_i": pi[i], "w_i": variance[i], "P(Y_i=y_i)": mass[i], r"\ell_i": sympy.log(mass[i])}
    meanings |= {r"\beta": beta, r"\beta_{\text{new}}": beta + TOP, r"\gamma": Matrix([1, 1]), "a": a, "b": b, "t": t}
    return (meanings | {"d": TOP} | changes)[token]


def read(latex, i=0, j=0, k=0, **changes):
    return Reader(latex, lambda token, at: names(token, at, **changes), ROWS, {"i": i, "j": j, "k": k}).whole()


def numbers(value, point, outcomes):
    given = {**dict(zip(beta, point, strict=True)), **dict(zip(y, outcomes, strict=True))}
    exact = Matrix([value]).xreplace({symbol: sympy.Float(number, 50) for symbol, number in given.items()})
    return list(exact.evalf(50))


def holds(latex, points=BETAS, outcomes=OUTCOMES, **changes):
    """Whether a chain of relations is true at 50 digits, for every row and pair of columns that it mentions."""
    first, *rest = re.split(r"(=(?![^({]*[)}])|\\le\b|\\ge\b|>)", latex)
    sides, relations = [first, *rest[1::2]], rest[::2]
    assert relations
    columns = range(2 if "jk" in latex else 1)
    for i, j, k in product(range(ROWS), columns, columns):
        values = [read(side, i, j, k, **changes) for side in sides]
        for point, outcome in product(points, outcomes):
            evaluated = [numbers(value, point, outcome) for value in values]
            for relation, (left, right) in zip(relations, pairwise(evaluated), strict=True):
                test = RELATIONS[relation] or (lambda one, other: abs(one - other) < 1e-35)
                if not all(map(test, left, right * len(left) if right == [0] else right, strict=True)):
                    return False
                assert len(left) == len(right) or right == [0]
    return True


def identities(line):
    return all(map(holds, line.split(r", \quad")))


def at_the_root(latex):
    outcome = (1, 0, 1)
    root = sympy.nsolve(U.subs(dict(zip(y, outcome, strict=True))), list(beta), [0, 0], prec=50)
    return holds(latex, [root], [outcome], **{r"\hat\beta": beta})


def along_a_line(line):
    definition, claim = line.split(r", \quad")
    g = read(definition.removeprefix("g(t) ="))
    return holds(claim, **{"g''(0)": g.diff(t, 2).subs(t, 0)})


def flat_only_where_x_is(line):
    form, movement = (side.removesuffix("= 0") for side in map(str.strip, line.split(r"\iff")))
    twice = Matrix.hstack(X[:, 0], 2 * X[:, 0])
    weights = sympy.diag(*sympy.symbols("w:3", positive=True))
    for columns, flat in ((X, []), (twice, [Matrix([-2, 1])])):
        changes = {"X": columns, "H": -columns.T * weights * columns, "a": d}
        assert sympy.hessian(read(form, **changes), d).nullspace(simplify=True) == flat
        assert read(movement, **changes).jacobian(d).nullspace() == flat
    return True


def taylor(line):
    left, right = (read(side, d=d) for side in line.split(r"\approx"))
    gap, zero = Matrix([left - right]), dict.fromkeys(d, 0)
    vanishing = [gap, gap.jacobian(d), gap.jacobian(d).jacobian(d)]
    slope_at_the_top = Matrix([right]).jacobian(d).xreplace(dict(zip(d, TOP, strict=True)))
    parts = [*(part.xreplace(zero) for part in vanishing), slope_at_the_top]
    return all(abs(entry) < 1e-35 for part in parts for entry in numbers(part, BETAS[0], OUTCOMES[0]))


def separates(line):
    conditions = re.findall(r"(x_i.*? 0) \\text\{ if \} y_i = (\d)", line)
    for (condition, outcome), i in product(conditions, range(ROWS)):
        left, relation, _ = re.split(r"(\\le|\\ge)", condition)
        assert SEPARATED[i] != int(outcome) or RELATIONS[relation](read(left, i), 0)
    return len(conditions) == 2


def when_separated(line):
    return holds(line.removesuffix(r" \text{ for every } \beta"), outcomes=[SEPARATED])


def never_finite(line):
    return not any(
        read(line).subs(dict(zip(y, own, strict=True))).subs(dict.fromkeys(beta, 1)).is_finite for own in OUTCOMES
    )


def limits(line):
    small = sympy.Symbol("s", positive=True)
    for claim in line.split(r", \quad"):
        left, right = claim.split("=")
        assert sympy.limit(read(left.replace("0", "s"), s=small), small, 0) == (-1 if "-" in right else 1) * sympy.oo
    return True


def mean_is_probability(line):
    outcome = stats.Bernoulli("Y", t)
    return line.startswith(r"E(Y_i \mid x_i) = P(Y_i = 1 \mid x_i)") and stats.E(outcome) == stats.P(
        sympy.Eq(outcome, 1)
    )


def of_the_probit(line):
    normal = [(1 + sympy.erf(own / sympy.sqrt(2))) / 2 for own in eta]
    rows = [y[i] * sympy.log(normal[i]) + (1 - y[i]) * sympy.log(1 - normal[i]) for i in range(ROWS)]
    slopes = Matrix([sum(rows)]).jacobian(beta).T
    curvature = slopes.jacobian(beta)
    whole = {"U": slopes, "H": curvature, "M": curvature.xreplace(dict(zip(y, normal, strict=True)))}  # linear in y

    def meaning(token, at):
        i = at["i"]
        density = stats.density(stats.Normal("Z", 0, 1))(eta[i])
        own = {r"\pi_i": normal[i], r"\ell_i": rows[i], r"\varphi_i": density}
        own |= {"c_i": density / (normal[i] * (1 - normal[i]))} | whole
        return own[token] if token in own else names(token, at)

    for equation, outcome in product(line.replace("E(H)", "M").split(r", \quad"), OUTCOMES):
        sides = (Reader(side, meaning, ROWS, {"i": 1, "j": 0, "k": 0}).whole() for side in equation.split("="))
        assert max(map(abs, numbers(operator.sub(*sides), BETAS[0], outcome))) < 1e-35
    return True


# How to check each line that is not simply true at every β and for all outcomes.
CHECKS = {
    ("concavity", 0): along_a_line,
    ("concavity", 2): flat_only_where_x_is,
    ("concavity", 4): lambda line: all(map(at_the_root, line.split(r"\implies"))),
    ("newton", 0): at_the_root,
    ("newton", 1): taylor,
    ("irls", 1): lambda line: holds(r"\beta_{\text{new}}" + line),
    ("irls", 2): lambda line: holds(r"\beta_{\text{new}}" + line),
    ("separation", 0): separates,
    ("separation", 2): when_separated,
    ("separation", 3): when_separated,
    ("logit of y", 1): never_finite,
    ("logit of y", 2): limits,
    ("logit of y", 3): mean_is_probability,
    **{("probit", at): of_the_probit for at in range(len(shown.PROBIT))},
}


@pytest.mark.parametrize(
    ("name", "at"), [(name, at) for name, lines in shown.DERIVATIONS.items() for at in range(len(lines))]
)
def test_each_line_and_the_equations_in_its_reason(name, at):
    line, reason = shown.DERIVATIONS[name][at]
    assert CHECKS.get((name, at), identities)(line)
    for equation in re.findall(r"\$(.*?)\$", reason):
        assert "=" not in equation or equation == "a = 0" or holds(equation)


@pytest.mark.parametrize(
    "slip",
    [
        r"U = \sum_i x_i(y_i-\pi_i)\pi_i(1-\pi_i)",
        r"H = X^\top W X",
        r"H_{jk} = -\sum_i w_i\,x_{ij}",
        r"\frac{\partial\ell_i}{\partial\pi_i} = \frac{y_i}{\pi_i} + \frac{1-y_i}{1-\pi_i}",
        r"\beta_{\text{new}} = \beta + H^{-1}U",
        r"a^\top H a \ge 0",
        r"X^\top(y-\pi) = 0",
    ],
)
def test_the_check_catches_a_slip(slip):
    assert not holds(slip)


def test_the_formulas_for_counts_and_marginal_effects():
    (derivatives, _), (deviance, _) = shown.FORMULA_SHEET["Counts: y events in n trials"]
    trials, events = (4, 7, 5), (1, 5, 2)
    row = [sympy.log(stats.density(stats.Binomial("K", n, t))(k)) for n, k in zip(trials, events, strict=True)]
    total = sum(row[i].subs(t, pi[i]) for i in range(ROWS))
    best = sum(row[i].subs(t, Rational(events[i], trials[i])) for i in range(ROWS))

    def meaning(token, at):
        i = at["i"]
        weight = -row[i].subs(t, _solved).diff(t, 2).subs(t, eta[i])
        own = {"n_i": trials[i], "U": Matrix([total]).jacobian(beta).T, "D": 2 * (best - total), "w_i": weight}
        return own[token] if token in own else names(token, at)

    for equation in [*derivatives.split(r", \quad"), deviance]:
        left, right = (Reader(side, meaning, ROWS, {"i": 1, "j": 0, "k": 0}).whole() for side in equation.split("="))
        assert max(map(abs, numbers(left - right, BETAS[0], events))) < 1e-35

    curved = beta[0] + beta[1] * t**2 + sympy.log(t)
    changes = {r"\eta_i": curved, r"\pi_i": _solved.subs(t, curved)}
    left, right = (read(side, **changes) for side in shown.MARGINAL_EFFECT.split("="))
    assert sympy.simplify(left - right) == 0
