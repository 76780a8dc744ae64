"""How small a change in the log-likelihood is only rounding error, as a share of its size."""

LEVEL = 5e-17  # a gain this small cannot show in ℓ
FINE = 1e-20  # nor in the first nine digits of the standard errors
FALL = 1e-13  # the error in a long sum


def has_fallen(before: float, after: float) -> bool:
    """An overflow, which makes `after` NaN, counts as a fall."""
    return not after >= before - FALL * abs(before)
