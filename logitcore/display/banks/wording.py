"""A question's words as the HTML that both sites show. They set the LaTeX in it with MathJax."""

import re
from decimal import Decimal
from functools import lru_cache
from html import escape
from xml.etree.ElementTree import Element, fromstring

lazy from latex2mathml.converter import convert

from logitcore.display.line_breaks import a_formula_for_each_line
from logitcore.notation import typeset
from logitcore.practice.banks import Blank, Pool, Slip
from logitcore.practice.marking import Numeric
from logitcore.practice.mistakes import MISTAKES
from logitcore.practice.question import Option, Question

RULE = "Type digits, and not a fraction or a formula. If you round, keep at least three significant figures."

_BY_ROW = {"eta", "pi", "residual", "weight"}
_BY_COEFFICIENT = {"score", "update", "loss gradient", "penalised score", "penalised gradient"}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_MATH = re.compile(r"\$\$(.*?)\$\$|\$(.*?)\$", re.DOTALL)


def topic_name(pool: Pool) -> str:
    return pool.skill.chapter.replace("_", " ").capitalize()


def number(value: Decimal) -> str:
    """With a decimal point and no exponent, which every importer reads."""
    text = f"{value.normalize():f}"
    return text if "." in text else f"{text}.0"


def html(text: str) -> str:
    """Moodle's filter would take the \\[ of a row's spacing, \\\\[9pt], for the start of a displayed formula."""
    escaped = escape(re.sub(r"\\\\\[\d+pt\]", r"\\\\", text), quote=False)
    return _MATH.sub(lambda found: found[0] if found[2] is None else rf"\({found[2]}\)", escaped)


def paragraphs(*texts: str) -> str:
    parts = a_formula_for_each_line("\n\n".join(texts)).split("\n\n")
    return "".join(f"<p>{html(part.strip())}</p>" for part in parts if part.strip())


def prompt(asked: Question) -> str:
    """The app has one box for a whole vector, and the sites do not."""
    return paragraphs(asked.prompt.replace(", with a comma between", ""))


def solution(asked: Question) -> str:
    """It ends with the answer in the form that the site asks for."""
    target = asked.target
    answer = f"${typeset(target.key)}$." if isinstance(target, Numeric) else asked.options[asked.right_option].text
    is_stated = any(answer in paragraph for paragraph in asked.solution)
    return paragraphs(*asked.solution, "" if is_stated else f"Answer: {answer}")


def entry_name(asked: Question, blank: Blank) -> str:
    assert isinstance(asked.target, Numeric)
    if len(blank.at) == 2:
        return f"the entry in row {blank.at[0] + 1}, column {blank.at[1] + 1}"
    if _BY_ROW.intersection(asked.target.quantities):
        return f"the value for row {blank.at[0] + 1} of the data"
    if _BY_COEFFICIENT.intersection(asked.target.quantities):
        return rf"the entry for $\beta_{blank.at[0]}$"
    return f"the {_ORDINALS[blank.at[0]]} number"


def option_feedback(asked: Question, option: Option) -> str:
    if option.mistake is None:
        return ""
    mistake = MISTAKES[asked.named_here.get(option.mistake, option.mistake)]
    return f"<p><strong>{html(mistake.name)}.</strong> {html(f'{option.why} {mistake.truth}'.strip())}</p>"


@lru_cache(maxsize=1024)
def slip_feedback(name: str, truth: str, *, latex: bool = True) -> str:
    """Without `latex`, the formulas are written in letters, subscripts and superscripts."""
    return f"<strong>{html(name)}.</strong> {html(truth) if latex else _without_latex(truth)}"


def slips_feedback(slips: list[Slip], *, latex: bool = True) -> str:
    """For slips that give the same number."""
    return " Or: ".join(slip_feedback(slip.name, slip.truth, latex=latex) for slip in slips)


def _without_latex(text: str) -> str:
    pieces = text.split("$")
    pieces[::2] = [escape(words, quote=False) for words in pieces[::2]]
    pieces[1::2] = [_flattened(fromstring(convert(latex))) for latex in pieces[1::2]]
    return "".join(pieces)


def _flattened(node: Element) -> str:
    """MathML on one line."""
    parts, text = [_flattened(child) for child in node], escape(node.text or "", quote=False)
    match node.tag.rpartition("}")[2]:
        case "msub" | "munder":
            return "{}<sub>{}</sub>".format(*parts)
        case "msup":
            return "{}<sup>{}</sup>".format(*parts)
        case "msubsup" | "munderover":
            return "{}<sub>{}</sub><sup>{}</sup>".format(*parts)
        case "mfrac":
            return "({})/({})".format(*parts)
        case "msqrt":
            return f"√({''.join(parts)})"
        case "mover":
            return f"{parts[0]}\N{COMBINING CIRCUMFLEX ACCENT}"
        case "mspace":
            return " "
        case "mi" | "mo" if text in ("log", "exp"):
            return f"\N{THIN SPACE}{text}\N{THIN SPACE}"
    return text + "".join(parts)
