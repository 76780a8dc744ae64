"""How courses, programs and typesetters spell the model's symbols, and the decoration that means nothing."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache

_Swap = str | Callable[[re.Match[str]], str]

ROW = r"(?:_i|_\{i\}|_\(i\)|ᵢ|\[i\]|\^\(i\)|\^\{\(i\)\}|⁽ⁱ⁾|\(i\)|i)?"
_TOP = r"(?:t|\\top|\\intercal|\\prime)"
TRANSPOSE = rf"(?:\^ *(?:{_TOP}|\{{ *{_TOP} *\}})|['′’ᵀ⊤]|\.t)"
_COEFFICIENT = r"(?:\\?beta|β|\\?theta|θ|b(?!eta)|w)"
_X = rf"x(?:_?1|_\{{1\}}|₁|_i?j|_\{{i?j\}}|{ROW})"
_X_FACTOR, _BETA_FACTOR = (rf"{name}(?: *(?:{TRANSPOSE}|t))?" for name in (_X, _COEFFICIENT))
_TIMES = r" *(?:[*·⋅∙×@.]|\\cdot|%\*%)? *"
_X_BETA = (
    rf"(?:{_X_FACTOR}{_TIMES}{_COEFFICIENT}|{_BETA_FACTOR}{_TIMES}{_X})(?![_\d₀₁²]| *(?:\^|\*\*|x))"
    rf"|dot\( *(?:{_X_FACTOR} *, *{_COEFFICIENT}|{_BETA_FACTOR} *, *{_X}) *\)"
)
_BETA0, _BETA1 = (rf"{_COEFFICIENT}(?:_?{j}|_\{{{j}\}}|{low})" for j, low in enumerate("₀₁"))
_ETA = rf"(?:\\?eta|η|z){ROW}"
# What η and π are functions of. Written in brackets after either, it is an argument and not a factor.
_INPUT = rf"{_X}(?: *[,;] *{_COEFFICIENT})?|{_COEFFICIENT}"
_PREDICTOR = rf"{_ETA}|{_X_BETA}|{_BETA0} *\+ *{_BETA1}{_TIMES}{_X}"

# Each name with its spellings. Where one spelling begins another, the longer comes first.
NAMES = {
    "eta": rf"{_ETA}(?:\((?:{_INPUT})\))?",
    "x beta": _X_BETA,
    "beta0": rf"{_BETA0}|\\?alpha|α",
    "beta1": _BETA1,
    "pi": rf"(?:prob|\\?pi|π|p|\\?mu|μ|µ){ROW}(?: *\( *(?:{_PREDICTOR}|{_INPUT}) *\))?"
    rf"|h(?:_\{{?{_COEFFICIENT}\}}?|θ)? *\( *{_X} *\)",
    "y": rf"y(?:_?true|_?obs)?{ROW}",
    "x": _X,
    "w": rf"w{ROW}",
    "q": rf"q{ROW}",
    "b": "b(?![a-z])",
    "e": "e",
}
FUNCTIONS = {
    "logistic": r"logistic|expit|sigmoid|plogis|i(?:nv[_.]?)?logit|logit(?:\^-1|\^\{-1\}|\^\(-1\)|⁻¹)|\\?sigma|σ"
    r"|(?-i:\\?Lambda|[ΛFG])",
    "logit": "logit|qlogis",
    "logaddexp": "logaddexp",
    "log1p": "log1p",
    "log10": r"\\?log(?:_10|_\{10\}|₁₀)|lg",
    "log2": r"\\?log(?:_2|_\{2\}|₂)",
    "log": r"\\?(?:log(?:_e|_\{e\}|ₑ)?|ln)",
    "softplus": "softplus",
    "exp": r"\\?exp\^?",
    "sqrt": r"\\?sqrt|√",
    "abs": "abs",
    "tanh": r"\\?tanh",
    "cosh": r"\\?cosh",
    "array": "array|matrix",
}

_WORD_START = r"(?<![a-z\\])"
_GIVEN = r" *(?:(?:\||\\mid|;)[^()\[\]]*(?:\(i\)[^()\[\]]*)?)?"
_LOGISTIC = f"(?:{FUNCTIONS['logistic']})"
_FONT = r"mathrm|mathsf|mathit|mathbf|mathbb|mathcal|boldsymbol|bm|vec|text|textrm|operatorname"


def _under_a_hat(match: re.Match[str]) -> str:
    """A hat on y makes it the fitted probability. On anything else it only says that the value is an estimate."""
    symbol = match[1].strip()
    return "p" + symbol[1:] if symbol[0] in "yY" else symbol


def _chance_of_outcome(match: re.Match[str]) -> str:
    return "p" if match[1] == "1" else "(1-p)"


# Each piece is swapped for text that is no longer, and padded, so that errors can point into what was typed.
_DECORATION: list[tuple[str, _Swap]] = [
    (r"\\begin\{[pb]?matrix\}", "["),
    (r"\\end\{[pb]?matrix\}", "]"),
    (r"\\\\(?:\[\d+pt\])?|(?<=[^\s,;\[(=])[ \r]*\n(?=\s*[^\s\])=])", ";"),
    (r"&", ","),
    (rf"\\(?:{_FONT})\{{(\\?[\w .-]+)\}}", lambda match: match[1]),
    (r"\\(?:left|right|[bB]igg?[lr]?|boldsymbol|mathbf)(?![a-z])|\\(?:displaystyle|boxed|q?quad|[,;:! ])", ""),
    (r"[$`\u2061\u200b\u2060]|^\s*\\[(\[]|\\[)\]]\s*$|\\(?=[{}%])", ""),
    (r"\b(?:np|numpy|math|scipy\.special|scipy|special|torch|tf|nn|(?-i:F))\.", ""),
    (r"\\?(?:wide)?hat *[{(](\\?\w+(?:\{\w+\})?)[})]", _under_a_hat),
    (r"(?:\\(?:wide)?hat *|\bhat +)(\\?[^\W\d_]+)", _under_a_hat),
    (r"([^\W\d_])\u0302", _under_a_hat),
    (r"((?:y|pi?|π|mu|μ|b?eta|η|β|theta|θ|[bwreu])(?:_?[i\d])?)[_. ^-]?hat", _under_a_hat),
    (rf"ŷ|{_WORD_START}y[_.]?(?:pred(?:icted)?|prob|fit(?:ted)?)", "p"),
    (rf"{_WORD_START}(?:\\?pr(?:ob)?|p) *[(\[] *y{ROW} *==? *([01]){_GIVEN}[)\]]", _chance_of_outcome),
    (rf"{_WORD_START}(?-i:E) *[(\[] *y{ROW}{_GIVEN}[)\]]", "p"),
    (rf"{_WORD_START}var *[(\[] *y{ROW}{_GIVEN}[)\]]", "(p q)"),
    # The logistic function's name with no argument stands for its value, as in σ(1 − σ).
    (rf"{_WORD_START}{_LOGISTIC}(?=_i|ᵢ|_\{{i|\s*(?:$|[-+*/)\]}}]|\(\s*1\s*-\s*{_LOGISTIC}\s*\)))", "p"),
    (rf"{_WORD_START}a(?=\s*\+\s*b)", "α"),
    (rf"(?<=x){TRANSPOSE}(?= *\()|{_WORD_START}c(?=\()", ""),
    (r"(?<=log)10(?= ?[({\[])", "₁₀"),
    (r"(?<=log)2(?=[({\[])", "₂"),
    (r"(?<=\d )x(?= \d)|(?<=\d)x(?=10 ?[\^⁻])", "×"),
    (r"(?<=(?<![\d.])0)·(?=\d)", "."),
    (r"(?<=[^\d.])\.(?=[*/^])", ""),
    (r"(?<=[^\d\s.])\.(?=\()", "*"),
    (r"\\[lr]?vert", "|"),
    (r"\|([^|]*)\|", lambda match: f"⟦{match[1]}⟧"),
    (r"\\[lc]?dots", "…"),
    (r"(?<=[\d ])per ?cent", "%"),
    (r"\(?(?:\bto +)?\b\d+ ?(?:[sd]\.?[fp]\b\.?|sig(?:\.|nificant)? fig(?:ure)?s?|decimal places)\)?", ""),
    (r",? *\b(?:at the mle|for (?:all|each|every) (?:i|rows?))\b,?", ""),
    (r"(?<=[^\d\s.])\.\s*$|[,;]\s*$", ""),
    (r"(\.\d+)\.\s*$", lambda match: match[1] + " "),
]


@cache
def _patterns() -> list[tuple[re.Pattern[str], _Swap]]:
    return [(re.compile(pattern, re.IGNORECASE), swap) for pattern, swap in _DECORATION]


def undecorated(text: str) -> str:
    """The same meaning in the grammar's own spelling, with every character still in its place."""
    if not text.isascii():
        text = "".join(map(_plain_character, text))
    for pattern, swap in _patterns():
        for match in pattern.finditer(text):
            new = swap if isinstance(swap, str) else swap(match)
            text = text[: match.start()] + new.rjust(len(match[0])) + text[match.end() :]
    return text


def _plain_character(character: str) -> str:
    """One character for one: true minus signs, and the italic letters that are copied from typeset pages."""
    if character in "−–—‐":
        return "-"
    styled = unicodedata.decomposition(character).startswith(("<font>", "<wide>", "<noBreak>"))
    return unicodedata.normalize("NFKC", character)[0] if styled else character
