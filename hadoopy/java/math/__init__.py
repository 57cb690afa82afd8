"""`java.math`."""

from hadoopy.java.math.decimals import BigDecimal
from hadoopy.java.math.integers import BigInteger
from hadoopy.java.math.rounding import MathContext, RoundingMode

__all__ = ["BigDecimal", "BigInteger", "MathContext", "RoundingMode"]
