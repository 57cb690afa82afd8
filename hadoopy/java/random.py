"""java.util.Random: the same seed gives the same numbers as in Java."""

import itertools
import math
import os
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, TypeVar

from hadoopy.java.hashing import to_int32

if TYPE_CHECKING:
    from hadoopy.java.util.stream import DoubleStream, IntStream, LongStream

T = TypeVar("T")

_MULTIPLIER = 0x5DEECE66D
_STATE_MASK = (1 << 48) - 1

# Stands for this process. A fork has another, and a copy that was pickled is another too.
_this_process = [object()]
os.register_at_fork(after_in_child=lambda: _this_process.append(object()))


class Random:
    """Java's 48-bit linear congruential generator. It is for samples and test data, not for secrets.

    One without a seed gives each task numbers of its own, even if it was made before the job, as a static field is.
    """

    def __init__(self, seed: int | None = None) -> None:
        if seed is None:
            self._seed_by_chance()
        else:
            self.setSeed(seed)

    def _seed_by_chance(self) -> None:
        self.setSeed(int.from_bytes(os.urandom(6)))
        self._chance_owner: object = _this_process[-1]

    def setSeed(self, seed: int) -> None:
        """Starts the sequence that belongs to this seed."""
        self._state = (seed ^ _MULTIPLIER) & _STATE_MASK
        self._spare_gaussian: float | None = None
        self._chance_owner = None

    def _bits(self, count: int) -> int:
        if self._chance_owner and self._chance_owner is not _this_process[-1]:
            self._seed_by_chance()
        self._state = state = (self._state * _MULTIPLIER + 11) & _STATE_MASK
        return state >> 48 - count

    def nextInt(self, bound: int | None = None, upper: int | None = None) -> int:
        """Any 32-bit number; with one argument, one from 0 up to it; with two, one from the first up to the second."""
        if bound is None:
            return to_int32(self._bits(32))
        if upper is not None:
            return self._between(bound, upper, 32)
        if not 0 < bound < 1 << 31:
            raise ValueError(f"the bound must be a positive 32-bit number, not {bound}")
        bits = self._bits(31)
        if bound & (bound - 1) == 0:
            return bound * bits >> 31
        while bits - bits % bound + bound > 1 << 31:  # the last, short stretch would favour small numbers
            bits = self._bits(31)
        return bits % bound

    def nextLong(self, bound: int | None = None, upper: int | None = None) -> int:
        """Any 64-bit number, or one within bounds as for `nextInt`."""
        if bound is not None:
            return self._between(0, bound, 64) if upper is None else self._between(bound, upper, 64)
        number = (self._bits(32) << 32) + to_int32(self._bits(32))
        return (number + (1 << 63)) % (1 << 64) - (1 << 63)

    def _between(self, lower: int, upper: int, width: int) -> int:
        draw = self.nextInt if width == 32 else self.nextLong
        span, half = upper - lower, 1 << width - 1
        if span <= 0 or lower < -half or upper >= half:
            raise ValueError(f"the bounds must be {width}-bit numbers in rising order, not {lower} and {upper}")
        if span & (span - 1) == 0:
            return lower + draw() % span
        while True:
            number = draw()
            if span > half:
                if lower <= number < upper:
                    return number
            elif (bits := number % (2 * half) >> 1) - bits % span + span <= half:
                return lower + bits % span

    def nextBoolean(self) -> bool:
        """True or False, each as likely."""
        return bool(self._bits(1))

    def nextFloat(self) -> float:
        """A 32-bit float from 0 up to 1."""
        return self._bits(24) / (1 << 24)

    def nextDouble(self, bound: float | None = None, upper: float | None = None) -> float:
        """A number from 0 up to 1, or within bounds as for `nextInt`."""
        fraction = ((self._bits(26) << 27) + self._bits(27)) / (1 << 53)
        if bound is None:
            return fraction
        lower, upper = (0.0, bound) if upper is None else (bound, upper)
        if not lower < upper:
            raise ValueError(f"the bounds must be in rising order, not {lower} and {upper}")
        return min(fraction * (upper - lower) + lower, math.nextafter(upper, -math.inf))

    def nextGaussian(self) -> float:
        """A normally distributed number, with mean 0 and deviation 1. Its last bit can differ from Java's."""
        spare, self._spare_gaussian = self._spare_gaussian, None
        if spare is not None:
            return spare
        square = 0.0
        while not 0 < square < 1:
            x, y = 2 * self.nextDouble() - 1, 2 * self.nextDouble() - 1
            square = x * x + y * y
        scale = math.sqrt(-2 * math.log(square) / square)
        self._spare_gaussian = y * scale
        return x * scale

    def _draws(self, draw: Callable[..., T], arguments: tuple[float, ...]) -> Iterator[T]:
        """The arguments are `([count][, origin, bound])`."""
        turns = range(int(arguments[0])) if len(arguments) % 2 else itertools.count()
        return (draw(*arguments[len(arguments) % 2 :]) for _ in turns)

    def ints(self, *arguments: int) -> "IntStream":
        """`([count][, origin, bound])`: a stream of what `nextInt` gives."""
        from hadoopy.java.util.stream import IntStream

        return IntStream(self._draws(self.nextInt, arguments))

    def longs(self, *arguments: int) -> "LongStream":
        """Like `ints`, for `nextLong`."""
        from hadoopy.java.util.stream import LongStream

        return LongStream(self._draws(self.nextLong, arguments))

    def doubles(self, *arguments: float) -> "DoubleStream":
        """Like `ints`, for `nextDouble`."""
        from hadoopy.java.util.stream import DoubleStream

        return DoubleStream(self._draws(self.nextDouble, arguments))

    def nextBytes(self, buffer: bytearray) -> None:
        """Fills the buffer."""
        size = len(buffer)
        buffer[:] = b"".join(self._bits(32).to_bytes(4, "little") for _ in range(0, size, 4))[:size]
