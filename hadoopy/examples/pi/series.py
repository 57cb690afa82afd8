"""Series for pi whose terms are powers of two over whole numbers.

Multiplying such a series by 2**skipped moves the wanted bits to just after the point. Whole numbers then do not
matter, so each large power is needed only modulo its denominator, and the bits before are never computed.
A fraction is held as an int: the fraction times 2**bits.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from hadoopy.examples.support import shares

# Each term is rounded down, so a sum is kept to this many more bits than are wanted.
GUARD_BITS = 96
TERMS_BETWEEN_REPORTS = 10_000


class Summation(NamedTuple):
    """The sum of 2**exponent / denominator, for the pairs of two ranges of equal length."""

    denominators: range
    exponents: range

    def compute(self, bits: int, progress: Callable[[], object]) -> int:
        """The sum's fractional part."""
        total = 0
        for count, (denominator, exponent) in enumerate(zip(self.denominators, self.exponents, strict=True)):
            scaled = pow(2, exponent, denominator) << bits if exponent >= 0 else 1 << bits + exponent
            total += scaled // denominator
            if not count % TERMS_BETWEEN_REPORTS:
                progress()
        return total % (1 << bits)

    def partition(self, parts: int) -> list["Summation"]:
        """Runs of terms that add up to this one."""
        return list(map(Summation, shares(self.denominators, parts), shares(self.exponents, parts)))

    def __str__(self) -> str:
        n, e = self.denominators, self.exponents
        return f"[n:value={n.start},delta={n.step},limit={n.stop}; e:value={e.start},delta={e.step},limit={e.stop}]"


class Series(NamedTuple):
    """The sum over k = 0, 1, 2... of sign * 2**(exponent - fall * k) / (denominator + rise * k)."""

    sign: int
    exponent: int
    fall: int
    denominator: int
    rise: int

    def terms(self, skipped: int, bits: int) -> Summation:
        """Those that reach the `bits` bits after the first `skipped`, without the sign."""
        exponents = range(skipped + self.exponent, -bits, -self.fall)
        return Summation(range(self.denominator, self.denominator + self.rise * len(exponents), self.rise), exponents)


# Bailey, Borwein and Plouffe: the sum of (4/(8k+1) - 2/(8k+4) - 1/(8k+5) - 1/(8k+6)) / 16**k.
BBP = [Series(sign, exponent, 4, start, 8) for sign, exponent, start in [(1, 2, 1), (-1, 1, 4), (-1, 0, 5), (-1, 0, 6)]]

# Bellard: the sum of (-1)**k / 2**(10k+6) times
#     -32/(4k+1) - 1/(4k+3) + 256/(10k+1) - 64/(10k+3) - 4/(10k+5) - 4/(10k+7) + 1/(10k+9).
# Even and odd k are taken apart, so that each of the fourteen series has one sign.
_BELLARD_FRACTIONS = [
    (-1, 5, 4, 1),
    (-1, 0, 4, 3),
    (1, 8, 10, 1),
    (-1, 6, 10, 3),
    (-1, 2, 10, 5),
    (-1, 2, 10, 7),
    (1, 0, 10, 9),
]
BELLARD = [
    Series(sign * (-1) ** k, exponent - 10 * k - 6, 20, rise * k + start, 2 * rise)
    for sign, exponent, rise, start in _BELLARD_FRACTIONS
    for k in (0, 1)
]


def without_guard_bits(signed_sums: Iterable[int], bits: int) -> int:
    """The first `bits` bits of the total of sums that were kept to `bits + GUARD_BITS`."""
    return (sum(signed_sums) >> GUARD_BITS) % (1 << bits)
