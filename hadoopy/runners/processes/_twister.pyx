"""Whether a Mersenne Twister was given a seed. Python does not note it, but the state shows it.

Seeding spreads a key over the state's 624 words, and repeats a short one; with no seed, the key is 624 words of
chance. Each twist of the state, and the spreading, can be undone.
"""

from libc.stdint cimport uint32_t
from libc.string cimport memcmp, memcpy

cdef enum:
    N = 624
    M = 397
    LONGEST_KEY = 128
    # The first words are mixed twice, so the key is read from here on.
    FIRST = 4

# How far back to look. Each twist gives 624 words, and `random()` takes two.
TWISTS = 1 << 15


def had_seed(words, unseeded):
    """`words` is the state. The search ends early at `unseeded`, an earlier state that is known to have had none."""
    cdef uint32_t[2 * N] x
    cdef uint32_t[N] known, blank
    cdef int i
    blank[0] = 19650218
    for i in range(N):
        x[i], known[i] = words[i], unseeded[i] if len(unseeded) else 0
        if i:
            blank[i] = 1812433253U * _folded(blank[i - 1]) + i
    for _ in range(TWISTS + 1):
        if _key_repeats(x, blank):
            return True
        if not memcmp(x + 1, known + 1, 4 * (N - 1)):
            break
        memcpy(x + N, x, 4 * N)
        _untwist(x)
    return False


cdef inline uint32_t _folded(uint32_t word) noexcept:
    return word ^ (word >> 30)


cdef inline uint32_t _before_shift(uint32_t mixed) noexcept:
    return ((mixed ^ (-(mixed >> 31) & 0x9908B0DFU)) << 1) | (mixed >> 31)


cdef void _untwist(uint32_t* x) noexcept:
    """Fills x[:N] with the state that came before x[N:]."""
    cdef int i
    cdef uint32_t lower, upper = _before_shift(x[2 * N - 1] ^ x[N - 1 + M])
    for i in range(N - 1, -1, -1):
        lower = _before_shift(x[i - 1 + N] ^ x[i - 1 + M])
        x[i] = (upper & 0x80000000U) | (lower & 0x7FFFFFFFU)
        upper = lower


cdef bint _key_repeats(const uint32_t* x, const uint32_t* blank) noexcept:
    cdef uint32_t[LONGEST_KEY + 2] key
    cdef uint32_t now, before = (x[FIRST - 1] + FIRST - 1) ^ (_folded(x[FIRST - 2]) * 1566083941U)
    cdef int i
    for i in range(LONGEST_KEY + 2):
        now = (x[FIRST + i] + FIRST + i) ^ (_folded(x[FIRST + i - 1]) * 1566083941U)
        key[i] = now - (blank[FIRST + i] ^ (_folded(before) * 1664525U))
        before = now
        if i > 1 and key[i - 1] == key[0] and key[i] == key[1]:
            return True
    return False
