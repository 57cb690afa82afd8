# cython: embedsignature=True, embedsignature.format=clinic
"""Two functions that Java rounds better than the C library does for doubles, and that long doubles bring near it."""

from libc.math cimport cbrtl, log10l


def log10(double number, /):
    return <double>log10l(number)


def cbrt(double number, /):
    return <double>cbrtl(number)
