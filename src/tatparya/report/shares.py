"""A share of some rows, how sure it is, and whether two shares differ by more than chance."""

from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

_RISK = 0.05
_FEWEST = 5  # rows on each side of a comparison


class Share(NamedTuple):
    part: int
    whole: int

    @property
    def value(self) -> float:
        return self.part / self.whole if self.whole else 0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval."""
        z = NormalDist().inv_cdf(1 - _RISK / 2)
        centre = (self.part + z * z / 2) / (self.whole + z * z)
        reach = z * sqrt(self.part * (1 - self.value) + z * z / 4) / (self.whole + z * z)
        return (centre - reach if self.part else 0), (centre + reach if self.value < 1 else 1)

    def without(self, other: "Share") -> "Share":
        return Share(self.part - other.part, self.whole - other.whole)

    def against(self, other: "Share", comparisons: int = 1) -> int:
        """1 if this is clearly the higher, -1 if clearly the lower, and else 0.

        A two-proportion test with Yates's correction, and Bonferroni's for the `comparisons` made.
        """
        if min(self.whole, other.whole) < _FEWEST:
            return 0
        pooled = (self.part + other.part) / (self.whole + other.whole)
        size, gap = 1 / self.whole + 1 / other.whole, self.value - other.value
        z = NormalDist().inv_cdf(1 - _RISK / 2 / comparisons)
        clear = abs(gap) - size / 2 > z * sqrt(pooled * (1 - pooled) * size)
        return clear * (1 if gap > 0 else -1)
