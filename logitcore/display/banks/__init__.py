"""Question banks for course sites."""

from collections.abc import Iterable

from logitcore.errors import InputError
lazy from logitcore.display.banks.canvas import package
lazy from logitcore.display.banks.moodle import xml
lazy from logitcore.practice.banks import make_pools

BYTES_PER_VARIANT = {"moodle": 3000, "qti": 300}  # for each format, a little over the average in a large bank


def question_bank(
    format: str, *, topics: Iterable[str] | None = None, variants: int = 30, seed: int = 1, every_kind: bool = False
) -> bytes:
    """Moodle XML for "moodle", or a zip of QTI 1.2, which Canvas imports, for "qti".

    `topics` are chapters, such as "score", and None means them all. Each of their skills gives a question to calculate
    and one to choose or, with `every_kind`, all that it has. Each question comes in up to `variants` variants.
    """
    if not isinstance(format, str) or format not in BYTES_PER_VARIANT:
        raise InputError(f'There is no format {format!r:.60}. Ask for "moodle", or for "qti", which Canvas imports.')
    pools = make_pools(topics, variants, seed, every_kind)
    return xml(pools) if format == "moodle" else package(pools)
