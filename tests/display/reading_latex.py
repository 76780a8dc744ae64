"""The app's displayed LaTeX as SymPy expressions, so that what is checked is what the student sees."""

import re

import sympy

_TOKEN = re.compile(
    r"P\(Y_i=y_i\)|\\beta_\{\\text\{new\}\}|\\hat\\beta|g''\(0\)|(?:\\[a-zA-Z]+|[a-zA-Z])(?:_\{\w+\}|_[a-z])?|\d+|\S"
)
_REWRITES = [
    (r"\\left|\\right|\\,|\\cdot|\\cancel", " "),
    (r"\\tfrac12", r"\\frac{1}{2}"),
    (r"\\frac\{\\partial\}\{\\partial(.*?)\}(.*)", r"\\derivative{\2}{\1}"),
    (r"\\frac\{\\partial(.*?)\}\{\\partial(.*?)\}", r"\\derivative{\1}{\2}"),
    (r"\\frac\{d\}\{dt\}(.*)\\Big\|_\{t=0\}", r"\\slope{\1}"),
]
_CLOSING = {"(": ")", "[": "]", "{": "}"}


class Reader:
    """`names(token, indices)` gives a symbol's value, or a function if brackets after it are its argument."""

    def __init__(self, latex, names, rows, indices):
        for pattern, replacement in _REWRITES:
            latex = re.sub(pattern, replacement, latex)
        self.tokens, self.at = [*_TOKEN.findall(latex), "}"], 0
        self.names, self.rows, self.indices = names, rows, dict(indices)

    def whole(self):
        value = self.sum()
        assert self.at == len(self.tokens) - 1, self.tokens[self.at :]
        return value

    def take(self, *wanted):
        if wanted and self.tokens[self.at] not in wanted:
            return None
        self.at += 1
        return self.tokens[self.at - 1]

    def sum(self):
        total = -self.product() if self.take("-") else self.product()
        while sign := self.take("+", "-"):
            total += self.product() if sign == "+" else -self.product()
        return total

    def product(self):
        value = self.power()
        while self.tokens[self.at] not in ("+", "-", *_CLOSING.values()):
            value = value / self.power() if self.take("/") else value * self.power()
            value = value[0] if getattr(value, "shape", None) == (1, 1) else value
        return value

    def power(self):
        value = self.atom()
        while self.take("^"):
            if self.take(r"\top"):
                value = value.T
            elif (exponent := self.atom()) == -1 and isinstance(value, sympy.MatrixBase):
                value = inverse(value)
            else:
                value = value**exponent
        return value

    def atom(self):
        token = self.take()
        if token in _CLOSING:
            value = self.sum()
            assert self.take(_CLOSING[token])
            return value
        if token.isdigit():
            return sympy.Integer(token)
        if token in (r"\sum_i", r"\prod_i"):
            return self.over_rows(token)
        if token == r"\frac":
            return self.atom() / self.atom()
        if token == r"\log":
            return sympy.log(self.atom())
        if token == r"\derivative":
            return derivative(self.atom(), self.atom())
        if token == r"\slope":
            t = self.names("t", self.indices)
            return self.atom().diff(t).subs(t, 0)
        meaning = self.names(token, self.indices)
        if not isinstance(meaning, OfBeta):
            return meaning
        return meaning.at(self.atom()) if self.tokens[self.at] == "(" else meaning.value

    def over_rows(self, token):
        start, outer, terms = self.at, self.indices, []
        for i in range(self.rows):
            self.at, self.indices = start, outer | {"i": i}
            terms.append(self.product())
        self.indices = outer
        return sum(terms[1:], terms[0]) if token == r"\sum_i" else sympy.prod(terms)


class OfBeta:
    """A quantity such as H, which may also be written at another point, as H(β + t a)."""

    def __init__(self, value, beta):
        self.value, self.beta = value, beta

    def at(self, point):
        return self.value.xreplace(dict(zip(self.beta, point, strict=True)))


def inverse(matrix):
    """SymPy's own tries to simplify every entry, which takes minutes."""
    if matrix.shape == (2, 2):
        a, b, c, d = matrix
        return sympy.Matrix([[d, -b], [-c, a]]) / (a * d - b * c)
    assert matrix.is_diagonal()
    return sympy.diag(*(1 / entry for entry in matrix.diagonal()))


def derivative(top, bottom):
    if not isinstance(bottom, sympy.MatrixBase):  # both are functions of one row's η, so any symbol in it will do
        symbol = min(bottom.free_symbols, key=str)
        return top.diff(symbol) / bottom.diff(symbol)
    jacobian = sympy.Matrix([top]).jacobian(list(bottom))
    return jacobian if bottom.rows == 1 else jacobian.T
