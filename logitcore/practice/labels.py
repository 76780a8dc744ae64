"""Which sides of a chain only name the answer, such as U₁ or dl/deta.

Any name will do, unless it is the name of some other quantity. Arithmetic on a name, such as 2r or −H, is no label.
"""

import re
from collections.abc import Callable, Collection
from typing import NamedTuple

from logitcore.practice.domain import same_on_domain
from logitcore.practice.grammar import LISTS, Unreadable, parse, walk
from logitcore.practice.relations import Chain, Side
from logitcore.practice.symbols import FUNCTIONS


class Quantity(NamedTuple):
    names: str
    definitions: tuple[str, ...] = ()  # for one row


_RESIDUAL = Quantity("r|e|u|eps|epsilon|res|resid|residuals?|errors?", ("y - pi",))

# The steps of a hand calculation have the same keys.
QUANTITIES = {
    "outcome": Quantity("y"),
    "eta": Quantity("eta|z|logodds|logit|linearpredictor", ("eta",)),
    "pi": Quantity("pi?|mu|prob|probabilit(?:y|ies)", ("pi",)),
    "odds": Quantity("odds", ("e^eta",)),
    "residual": _RESIDUAL,
    "error": _RESIDUAL,  # where it is no part of a score
    "weight": Quantity("w|weights?|var|variance|error", ("pi(1-pi)",)),
    "likelihood": Quantity("l|lik|likelihood", ("pi^y (1-pi)^(1-y)",)),
    "loglik": Quantity("l|ll|ell|loglik|loglikelihood", ("y eta - log(1+e^eta)",)),
    "loss": Quantity("l|loss|cost|nll|deviance", ("log(1+e^eta) - y eta",)),
    "loss gradient": Quantity("grad|gradient|derivative|lossgradient", ("pi - y", "x(pi - y)")),
    "row gradient": Quantity("e|errors?|grad|gradient|derivative|lossgradient", ("pi - y",)),
    "penalised loglik": Quantity("l|ll|ell|loglik|loglikelihood"),
    "penalised score": Quantity("u|score"),
    "penalised loss": Quantity("l|loss|cost"),
    "penalised gradient": Quantity("grad|gradient|derivative|lossgradient"),
    "loss hessian": Quantity("hess|hessian|curvature|derivative|losshessian"),
    "score": Quantity("u|s|score|grad|gradient|derivative", ("y - pi", "x(y - pi)")),
    "hessian": Quantity("h|hess|hessian|curvature|derivative", ("-pi(1-pi)",)),
    "information": Quantity("info|information"),
    "update": Quantity("b|w|beta|theta|alpha|mle|intercept|slope|coefficients?|update"),
    "standard error": Quantity("s|se|sd|stderr|standarderror"),
    "statistic": Quantity("chisquared"),
    "effect": Quantity("marginaleffect"),
    "mean": Quantity("mean|average"),
    "sum": Quantity("s|sum|total"),
}
_FILLER = re.compile(
    "the|my|of|its?|this|answer|final|value|result|term|contribution|row'?s?|new|next|last|missing|remaining|all"
    "|vector|matrix|fitted|first|second|third|fourth|fifth|[0-9]+(?:st|nd|rd|th)"
)
_IN_LETTERS = str.maketrans(
    {"η": "eta", "π": "pi", "μ": "mu", "β": "beta", "θ": "theta", "α": "alpha", "ε": "eps", "σ": "sigma"}
    | {"∂": "d", "∇": "nabla", "²": "^2", "′": "'", "’": "'", "″": "''", "ᵀ": "^t", "ᵢ": "_i", "\\": None}
    | {low: f"_{digit}" for digit, low in enumerate("₀₁₂₃₄₅₆₇₈₉")}
)
_ELL = r"(?:(?:log|ln) *)?(?:ell|ll?|f)(?:_?i)?(?: *\([\w, ]*\))?"
_LOSS = r"(?:j|loss|cost|nll)(?:_?i)?(?: *\([\w, ]*\))?"
_OVER_N = r"(?: */ *(?:[nm]|\d+))"
_BY = r"d *(?:eta|z|beta|b|theta|w)(?:_?[\dijk])?"
# Names of several parts, each brought down to one word that keeps its subscripts.
_COMPOUNDS = [
    (r"[dt]?frac *\{((?:[^{}]|\{[^{}]*\})*)\} *\{(.*)\}", r"\1/\2"),
    (r"[{}]", ""),
    (r"partial", "d"),
    (r"\b(?:(?:mean|average|total|summed|binary) )*(?:cross[-_ ]?entropy(?: loss)?|(?:log[-_ ]?)?loss|bce)\b", "loss"),
    (rf"^- *(?:\(?1/[nm]\)? *)?{_ELL}{_OVER_N}?$|^negative log[-_ ]?likelihood", "loss"),
    (rf"^d\^?2 *{_LOSS} */ *{_BY}\^?2$|^(?:nabla\^2|hessian(?: of(?: the)?)?) *{_LOSS}|^- *h{_OVER_N}$", "losshessian"),
    (
        rf"^d *{_LOSS} */ *d *(?:eta|z|beta|b|theta|w)|^(?:nabla|grad(?:ient)?(?: of(?: the)?)?) *{_LOSS}",
        "lossgradient",
    ),
    (rf"^loss gradient|^- *u{_OVER_N}?$", "lossgradient"),
    (r"^(?:[zgx]|chi|χ)\^2$", "chisquared"),
    (r"^d *pi? */ *d *x$|\b(?:average )?marginal effect", "marginaleffect"),
    (rf"^(d\^?2?) */ *(d *\w+(?:\^2)?) +({_ELL})$", r"\1\3/\2"),
    (rf"^d\^?2 *{_ELL} */ *\(?{_BY}(?:\^?2| *{_BY}'?)\)?$|^nabla\^2 *{_ELL}|^{_ELL}''", "hessian"),
    (rf"^d *{_ELL} */ *d *(?:eta|z|beta|b|theta|w)|^nabla *{_ELL}|^(?!f){_ELL}'", "gradient"),
    (r"(?:second|2nd) derivative", "hessian"),
    (r"(?:first|1st) derivative", "score"),
    (r"\b(?:log|ln)[-_ ]?l(?:ik(?:elihood)?)?(?![a-z])|\b(?:log|ln)\( *l(?:_?i)? *\)", "loglik"),
    (r"\b(log|standard|linear)[-_ ](odds|error|predictor)", r"\1\2"),
    (r"^sigma\^2", "var"),
    (r"^(var|se)\b *[(\[].*[)\]]$", r"\1"),
    (r"(?:\^t|\^new|\^\([\dkt+]+\)|\^?\*|'+)?(?: *\((?:[\w,;| ]*|y(?:_?i)? *= *0)\))?$", ""),
    (r"\[(\w+)(?:, *(\w+))?\]", r"_\1\2"),
]
_SUM = re.compile(r"(?:\\?sum|Σ|∑)(?:_\{[^{}]*\}|_i|ᵢ)?(?:\^\{?\w\}?)?(?: of\b)?", re.IGNORECASE)
_ROW_NUMBER = re.compile(r"(?<=[ypiπaηz])(?:_?\d+|_\{\d+\}|[₀-₉]+)", re.IGNORECASE)
_NOT_A_NAME = re.compile("|".join(["neg.*|minus.*|not", *FUNCTIONS]))
_POSITIONS = {"a": 0, "alpha": 0, "intercept": 0, "b": 1, "beta": 1, "slope": 1}
_POSITIONS |= dict.fromkeys(["lower", "low", "fp", "chisquared", "statistic", "lr", "lrt"], 0)
_POSITIONS |= dict.fromkeys(["upper", "high", "fn", "df"], 1)


def labels_and_values[T](
    chain: Chain, answer: Collection[str], read: Callable[[Side], T]
) -> tuple[list[Side], list[T]]:
    """Sorts a chain's sides. `answer` lists the quantities that the answer is. With none, any name is a label."""
    if len(chain) == 1:
        return [], [read(chain[0])]
    labels, values = [], []
    for side in chain:
        if _names_the_answer(side.text, answer):
            labels.append(side)
            continue
        words = _words(side.text)
        if any(map(_meanings, words)):
            raise Unreadable(f"“{side.text}” is not what was asked for. Give just the answer.", side.at)
        try:
            values.append(read(side))
        except Unreadable as error:
            is_free_name = len(words) == 1 and (side == chain[0] or len(_stem(words[0])) == 1)
            if not (is_free_name or _defines_the_answer(side.text, answer)):
                raise Unreadable(f"{error} Each side of = must be the answer or its name.", error.at) from None
            labels.append(side)
    if not values:
        raise Unreadable("Give the answer's value.", chain[-1].at)
    return labels, values


def names_the_loss(text: str) -> bool:
    """Whether it is a name such as J, loss, ∇J or dJ/dz."""
    words = _words(text)
    return len(words) == 1 and bool(re.fullmatch(f"{_LOSS}|lossgradient|losshessian", _stem(words[0])))


def position(label: Side) -> tuple[int, ...]:
    """The subscripts of a named entry, such as (0, 1) for H₀₁."""
    word = "".join(_words(label.text))
    return (_POSITIONS[word],) if word in _POSITIONS else tuple(map(int, re.findall("[0-9]", word)))


def _words(text: str) -> list[str]:
    """A name's words in plain letters, or none if the text is not a name."""
    text = " ".join(text.replace("Σ", "∑").lower().translate(_IN_LETTERS).split())
    for pattern, swap in _COMPOUNDS:
        text = re.sub(pattern, swap, text)
    words = re.sub(r"_ +| (?=\d+$)", "_", text).split()
    is_name = all(_FILLER.fullmatch(word) or re.fullmatch(r"[^\W\d_][\w.]*", word) for word in words)
    if not is_name or any(_NOT_A_NAME.fullmatch(_stem(word)) and not _meanings(word) for word in words):
        return []
    return words if len(words) == 1 or all(_FILLER.fullmatch(word) or _meanings(word) for word in words) else []


def _stem(word: str) -> str:
    return re.split(r"[\d_.]", word)[0]


def _meanings(word: str) -> set[str]:
    return {name for name, own in QUANTITIES.items() if re.fullmatch(f"(?:{own.names})i?", _stem(word))}


def _names_the_answer(text: str, answer: Collection[str]) -> bool:
    if (start := _SUM.match(text)) and (summand := text[start.end() :].strip()):
        inner = re.sub(r"^\((.*)\)$", r"\1", summand)
        return "sum" in answer and (_names_the_answer(inner, answer) or _defines_the_answer(summand, answer))
    if "," in text and not _words(text):  # a list of labels, in their order
        parts = [Side(part.strip(), 0) for part in text.strip("()[]").split(",")]
        places = list(map(position, parts))
        is_named = all(_names_the_answer(part.text, answer) for part in parts)
        return is_named and places == sorted(places)
    words = _words(text)
    meanings = [_meanings(word) for word in words if not _FILLER.fullmatch(word)]
    return bool(words) and all(own and (not answer or not own.isdisjoint(answer)) for own in meanings)


def _defines_the_answer(text: str, answer: Collection[str]) -> bool:
    """Whether it is the answer's formula, as in y − π = 1/3."""
    try:
        tree = parse(_ROW_NUMBER.sub("", text))
    except Unreadable:
        return False
    definitions = (parse(formula) for name in answer for formula in QUANTITIES[name].definitions)
    is_single = not any(node.op in LISTS for node in walk(tree))
    return is_single and any(same_on_domain(tree, definition) for definition in definitions)
