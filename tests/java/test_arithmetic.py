import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hadoopy.java import div, fdiv, float32, int8, int32, int64, rem, ushr32, ushr64

LONGS = st.integers(-(2**63), 2**63 - 1)


@settings(derandomize=True, max_examples=50)
@given(LONGS, LONGS.filter(bool))
def test_division_rounds_towards_zero_and_the_remainder_makes_up_the_rest(dividend, divisor):
    assert abs(div(dividend, divisor)) == abs(dividend) // abs(divisor)
    assert div(dividend, divisor) * divisor + rem(dividend, divisor) == dividend
    assert rem(dividend, divisor) * dividend >= 0


def test_only_whole_numbers_fail_on_zero():
    assert (fdiv(-1, 0), math.isnan(fdiv(0, 0)), math.isnan(rem(1.0, 0))) == (-math.inf, True, True)
    with pytest.raises(ZeroDivisionError, match="/ by zero"):
        rem(1, 0)


def test_casts_wrap_whole_numbers_and_clamp_floats():
    assert (int32(2**31), int64(2**64 + 1), int8(200)) == (-(2**31), 1, -56)
    assert (int32(1e10), int64(-math.inf), int32(math.nan), int8(300.7)) == (2**31 - 1, -(2**63), 0, 44)
    assert (ushr32(-1, 28), ushr32(-1, 32), ushr64(-1, 60)) == (15, -1, 15)


def test_a_long_is_rounded_to_a_float_once():
    assert float32(2**60 + 2**36 + 1) == 2**60 + 2**37
