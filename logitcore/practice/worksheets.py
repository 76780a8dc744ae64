"""Numbered worksheets. The number, FORMAT-TOPICS-SEED, is all that is needed to make the same sheet again."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from logitcore.errors import InputError
from logitcore.practice.dice import Dice

FORMAT = 1
MOST_VARIANTS = 200
LAST_SET = 9999

# Format 1: each topic's bit is its position, and it gives one question from each of its two groups.
TOPICS = {
    "likelihood": (("loglik", "probability", "log-odds"), ("likelihood", "loglik-lines", "model-claims")),
    "score": (("score", "group-mle", "residual-sum"), ("score-lines", "chain-rule-lines", "balance-claims")),
    "hessian": (("hessian", "standard-error"), ("hessian-claims", "weights")),
    "convergence": (("newton-update",), ("newton-lines", "newton-claims")),
    "existence": (("has-an-estimate",), ("separation-claims",)),
    "linear_model": (("error-variance",), ("linear-claims",)),
}


@dataclass(frozen=True)
class Worksheet:
    topics: int
    seed: int

    @property
    def number(self) -> str:
        return f"{FORMAT}-{self.topics}-{self.seed}"

    @property
    def questions(self) -> list[tuple[str, int]]:
        dice = Dice(f"sheet {self.topics}", self.seed)
        chosen = [groups for bit, groups in enumerate(TOPICS.values()) if self.topics >> bit & 1]
        return [(dice.pick(group), dice.below(10**6)) for groups in chosen for group in groups]


def make_sheets(topics: Sequence[str], variants: int, set_number: int) -> list[Worksheet]:
    if not topics:
        raise InputError("Choose at least one topic.")
    if not 1 <= variants <= MOST_VARIANTS:
        raise InputError(f"Choose between 1 and {MOST_VARIANTS} variants.")
    bits = sum(1 << bit for bit, topic in enumerate(TOPICS) if topic in topics)
    return [Worksheet(bits, 1000 * set_number + variant) for variant in range(1, variants + 1)]


def open_sheet(number: str) -> Worksheet:
    parts = re.fullmatch(r"\D{0,12}([0-9]{1,3})\W{1,3}([0-9]{1,3})\W{1,3}([0-9]{1,8})\W{0,3}", number.strip())
    if parts and int(parts[1]) > FORMAT:
        raise InputError("That sheet was made by a newer Logit Lab. Update the app to open it.")
    if not parts or int(parts[1]) != FORMAT or not 0 < int(parts[2]) < 1 << len(TOPICS):
        raise InputError("That is not a sheet number. It has three parts, such as 1-15-1001, at the top of the sheet.")
    return Worksheet(int(parts[2]), int(parts[3]))
