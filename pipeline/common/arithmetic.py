"""Exact rounding, with halves up. Python's `round` would take 2.5 to 2."""

import math
import re
from fractions import Fraction

Number = int | Fraction


def rounded(value: Number | float) -> int:
    return rounded_quotient(*value.as_integer_ratio())


def rounded_quotient(numerator: int, denominator: int) -> int:
    return (2 * numerator + denominator) // (2 * denominator)


def rounded_root(value: Number) -> int:
    return (math.isqrt(math.floor(4 * value)) + 1) // 2


def shown(value: Number | float) -> str:
    """A figure as a working shows it: 1,250 or 31.6, with more decimals where one would hide how it rounds."""
    if value == int(value):
        return f"{int(value):,}"
    for decimals in range(1, 7):
        text = f"{float(value):,.{decimals}f}"
        if not re.search(r"\.[05]0*$", text) or value % 1 == Fraction(1, 2):
            break
    return text
