"""Bits of pi far from the point: DistBbp cuts Bellard's formula into sums, and DistSum makes a job of each."""

from hadoopy.examples.pi.dist_bbp import DistBbp
from hadoopy.examples.pi.dist_sum import DistSum, SummationWritable
from hadoopy.examples.pi.series import Summation

__all__ = ["DistBbp", "DistSum", "Summation", "SummationWritable"]
