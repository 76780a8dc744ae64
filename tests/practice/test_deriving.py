"""Derivations. SymPy is the reference for what equals what."""

import random
import re
import time

import pytest
import sympy
from sympy.parsing.sympy_parser import convert_xor, implicit_multiplication, parse_expr, standard_transformations

from logitcore import InputError, check_derivation
from logitcore.practice.deriving import DERIVATIONS
from logitcore.practice.mistakes import MISTAKES
from tests.practice.derivers import RIGHT, UNFINISHED, UNREADABLE, WRONG

eta, p, y = sympy.symbols("eta p y", real=True)
LOGISTIC = sympy.exp(eta) / (1 + sympy.exp(eta))
LOGLIK = y * sympy.log(p) + (1 - y) * sympy.log(1 - p)


def in_eta(expression):
    return sympy.diff(sympy.sympify(expression).subs(p, LOGISTIC), eta)


def in_pi(expression):
    return sympy.diff(sympy.sympify(expression).subs(eta, sympy.log(p / (1 - p))), p)


STARTS = {"loglik": LOGLIK, "slope": in_eta(p), "score": in_eta(LOGLIK), "hessian": in_eta(y - p)}


def are_equal(first, second):
    gap = (first - second).subs(p, LOGISTIC)
    points = ({y: outcome, eta: sympy.Rational(at, 7)} for outcome in (0, 1) for at in (-20, 3, 11))
    values = (gap.subs(point).evalf(40) for point in points)
    return all(value.is_finite and abs(value) < 1e-30 for value in values)


def by_sympy(line):
    """The value of a line of plain algebra, or None if it is written in a way that SymPy does not read."""
    line = re.sub(r"\bd(\w+)/d(eta|pi?)\b", r"d/d\2(\1)", line)
    line = re.sub(r"d/dpi?\(", "in_pi(", line.replace("d/deta(", "in_eta("))
    names = {"eta": eta, "p": p, "pi": p, "y": y, "l": LOGLIK, "e": sympy.E, "log": sympy.log, "exp": sympy.exp}
    names |= {"in_eta": in_eta, "in_pi": in_pi}
    if re.search(r"[^\w\s()+*/^-]|log [^(]", line) or not set(re.findall(r"[^\W\d]\w*", line)) <= names.keys():
        return None
    return parse_expr(line, names, (*standard_transformations, convert_xor, implicit_multiplication))


def check(name, text):
    return check_derivation(name, text.split(" | "))


def states(name, text):
    return [mark.state for mark in check(name, text).marks]


@pytest.mark.parametrize(("name", "text"), [(name, text) for name, texts in RIGHT.items() for text in texts])
def test_any_valid_route_is_accepted(name, text):
    marked = check(name, text)
    assert (marked.verdict, marked.line, marked.message) == ("correct", None, "")
    assert len(marked.marks) == len(text.split(" | "))


@pytest.mark.parametrize(("name", "text", "said"), UNFINISHED)
def test_an_unfinished_derivation_is_told_what_is_left(name, text, said):
    marked = check(name, text)
    assert (marked.verdict, marked.line) == ("unfinished", None) and said in marked.message


@pytest.mark.parametrize(("name", "text", "line", "mistake"), WRONG)
def test_the_first_wrong_line_is_found_and_its_slip_named(name, text, line, mistake):
    marked = check(name, text)
    assert (marked.verdict, marked.line, marked.mistake) == ("incorrect", line, mistake)
    assert marked.message and marked.marks[line].read_as


@pytest.mark.parametrize(("name", "text", "line", "said"), UNREADABLE)
def test_unreadable_is_not_wrong(name, text, line, said):
    marked = check(name, text)
    assert (marked.verdict, marked.line) == ("unreadable", line) and said in marked.message


@pytest.mark.parametrize("name", DERIVATIONS)
def test_the_solutions_and_slips_are_what_they_claim(name):
    own = DERIVATIONS[name]
    assert all(are_equal(by_sympy(line), STARTS[name]) for line in (own.start, *own.solution))
    assert check_derivation(name, own.solution).verdict == "correct"
    for mistake, lines in own.slips.items():
        first_wrong = [are_equal(by_sympy(line), STARTS[name]) for line in lines].index(False)
        marked = check_derivation(name, lines)
        assert (marked.line, marked.mistake) == (first_wrong, mistake) and mistake in MISTAKES


def test_sympy_agrees_on_every_line_of_plain_algebra():
    texts = [(name, text) for name, own in RIGHT.items() for text in own] + [case[:2] for case in WRONG + UNFINISHED]
    compared = 0
    for name, text in texts:
        before = STARTS[name]
        for line, state in zip(text.split(" | "), states(name, text), strict=True):
            if state in ("aside", "blank") or "y/y" in line:  # SymPy cancels y/y, though y may be 0
                continue
            if (value := by_sympy(line)) is None:
                break
            assert are_equal(value, before) == (state != "wrong"), (name, text, line)
            before, compared = value, compared + 1
    assert compared > 90


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("score", "(y/p + (1-y)/(1-p)) p(1-p) | y(1-p) + (1-y)p | U = y + p - 2yp", "wrong follows follows"),
        ("score", "y(1-p) + (1-y)p | y + p | p + y", "wrong wrong follows"),
        ("score", "y + p | y - p", "wrong wrong"),
        ("score", "y + p | dl/deta = y - p", "wrong right"),
        ("score", "dl/dp = y/p + (1-y)/(1-p) | dp/deta = p(1-p) | y(1-p) + (1-y)p", "wrong aside follows"),
        ("hessian", "dp/deta = p | H = -p", "wrong follows"),
        ("score", "y - ( |  | y + p | p + y", "unreadable blank unsure follows"),
        ("score", "y - ( | y - p", "unreadable right"),
    ],
)
def test_later_lines_are_judged_from_the_slip(name, text, expected):
    assert states(name, text) == expected.split()


def rewritten(expression, dice):
    """The same function on the model's domain, in another form."""
    rewrites = [
        sympy.expand,
        sympy.together,
        lambda own: own.subs(p, LOGISTIC),
        lambda own: own.subs(p, 1 / (1 + sympy.exp(-eta))),
        lambda own: own.subs(eta, sympy.log(p / (1 - p))),
        lambda own: own.subs(y, y**2),
        lambda own: y * own.subs(y, 1) + (1 - y) * own.subs(y, 0),
        lambda own: own * (1 - p) * (1 + sympy.exp(eta)),
    ]
    for rewrite in dice.sample(rewrites, 2):
        expression = rewrite(expression)
    return expression


def typed(expression, dice):
    plain = str(expression)
    return dice.choice([plain, plain.replace("**", "^").replace("eta", "η"), sympy.latex(expression)])


@pytest.mark.parametrize("seed", range(40))
def test_random_rewrites_follow_until_one_is_spoilt(seed):
    dice = random.Random(seed)
    name = list(STARTS)[seed % 4]
    short = {"loglik": LOGLIK, "slope": p * (1 - p), "score": y - p, "hessian": p * (p - 1)}[name]
    values = [rewritten(short, dice) for _ in range(4)]
    assert are_equal(values[-1], STARTS[name])
    assert {mark.state for mark in check_derivation(name, [typed(one, dice) for one in values]).marks} == {"right"}
    at, slip = dice.randrange(4), dice.choice([y * p, (1 - y) / 1000, p**9, sympy.exp(eta - 50)])
    spoilt = [typed(one + slip if k >= at else one, dice) for k, one in enumerate(values)]
    marked = check_derivation(name, spoilt)
    assert [mark.state for mark in marked.marks] == ["right"] * at + ["wrong"] + ["follows"] * (3 - at)
    assert (marked.verdict, marked.line) == ("incorrect", at)


def positive(dice, depth):
    if not depth:
        return dice.choice([p, 1 - p, sympy.exp(eta), 1 + y, 1 + eta**2, sympy.Integer(3)])
    a, b = positive(dice, depth - 1), positive(dice, depth - 1)
    return dice.choice([a + b, a * b, a / b, sympy.log(2 + a), sympy.sqrt(a), a**y, a**p, a**-2])


@pytest.mark.parametrize("seed", range(40))
def test_derivatives_of_random_functions_are_sympys(seed):
    dice = random.Random(seed)
    function = positive(dice, 2)
    operator, derivative = dice.choice([("d/deta", in_eta), ("d/dpi", in_pi)])
    slope = derivative(function).subs(LOGISTIC, p)
    line = f"{operator}({function}) = {slope}"
    assert check_derivation("score", [line]).verdict == "unfinished"
    assert check_derivation("score", [f"{line} + p/1000"]).verdict == "incorrect"


@pytest.mark.parametrize(
    ("name", "lines"),
    [("Score", ["y"]), (None, []), (["score"], []), ("score", None), ("score", 3), ("score", [1]), ("score", b"y")],
)
def test_bad_arguments(name, lines):
    with pytest.raises(InputError):
        check_derivation(name, lines)


def test_text_is_split_into_lines():
    assert check_derivation("score", "y(1-p) - (1-y)p\r\n\r\ny + p").line == 2


def test_too_many_lines_are_refused():
    with pytest.raises(InputError, match="60 lines"):
        check_derivation("score", ["y - p"] * 100_000)


@pytest.mark.parametrize(
    "lines",
    [
        ["y" * 10**6],
        ["(" * 5000 + "y" + ")" * 5000],
        ["-" * 390 + "y"],
        ["d/deta(" * 45 + "p" + ")" * 45],
        ["p" + "'" * 300],
        ["(" + "tanh(" * 45 + "p" + ")" * 46 + "'''"],
        ["(" + "p^" * 45 + "p)'''"] * 60,
        ["9^9^9^9^9", "p^(10^900)", "1e999 * 1e999", "(-1)^p", "0/0"],
        ["u = p p p p p", *["u = u u u u u"] * 50, "u + 1"],
        ["cancel " * 56 + "!", " " * 399 + "!", "a " * 199 + "!", "l(" + "y " * 190],
        [" + ".join(f"log({k}+{j}p)^p" for k in range(1, 25)) for j in range(1, 60)],
    ],
)
def test_huge_or_deep_input_is_dealt_with_quickly(lines):
    check_derivation("score", ["y - p"])
    start = time.process_time()
    assert check_derivation("score", lines).verdict in ("unreadable", "incorrect")
    assert time.process_time() - start < 2


def test_no_text_gives_a_traceback():
    dice = random.Random(1)
    symbols = r"y p eta l L u v u' ' ( ) ( ) d/deta d/dpi d/du dl /deta = = , - + / ^ log e 0 1 \frac { } where : H"
    for _ in range(1500):
        lines = [" ".join(dice.choices(symbols.split(), k=dice.randint(1, 5))) for _ in range(3)]
        assert len(check_derivation(dice.choice(list(DERIVATIONS)), lines).marks) == 3
