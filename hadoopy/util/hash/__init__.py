"""The hash functions of `org.apache.hadoop.util.hash`, which Bloom filters use."""

from typing import Any

from hadoopy.conf import Configuration
from hadoopy.java.hashing import to_int32

__all__ = ["Hash", "JenkinsHash", "MurmurHash"]

_MASK = 0xFFFFFFFF


def _rotated(word: int, bits: int) -> int:
    return (word << bits | word >> (32 - bits)) & _MASK


class Hash:
    """A 32-bit hash of bytes."""

    INVALID_HASH, JENKINS_HASH, MURMUR_HASH = -1, 0, 1

    @classmethod
    def getInstance(cls, kind: int | Configuration | None = None) -> Any:
        """The hash for one of the constants, or the one that a Configuration's `hadoop.util.hash.type` names."""
        if kind is None:
            return cls()
        number = kind if isinstance(kind, int) else Hash.getHashType(kind)
        return {Hash.JENKINS_HASH: JenkinsHash(), Hash.MURMUR_HASH: MurmurHash()}.get(number)

    @staticmethod
    def parseHashType(name: str) -> int:
        """The constant for `jenkins` or `murmur`."""
        return {"jenkins": Hash.JENKINS_HASH, "murmur": Hash.MURMUR_HASH}.get(name.lower(), Hash.INVALID_HASH)

    @staticmethod
    def getHashType(conf: Configuration) -> int:
        return Hash.parseHashType(conf.get("hadoop.util.hash.type", "murmur"))

    def hash(self, data: bytes, *numbers: int) -> int:
        """`hash(data)`, `hash(data, seed)` or `hash(data, length, seed)`."""
        *length, seed = numbers or (-1,)
        return to_int32(self._digest(data[: length[0]] if length else data, seed & _MASK))

    def _digest(self, data: bytes, seed: int) -> int:
        raise NotImplementedError(f"{type(self).__name__} needs a hash method")


class MurmurHash(Hash):
    """MurmurHash 2, with Java's signed bytes in the tail."""

    _FACTOR = 0x5BD1E995

    def _digest(self, data: bytes, seed: int) -> int:
        state, whole = seed ^ len(data), len(data) & ~3
        for start in range(0, whole, 4):
            word = int.from_bytes(data[start : start + 4], "little") * self._FACTOR & _MASK
            state = (state * self._FACTOR ^ (word ^ word >> 24) * self._FACTOR) & _MASK
        if tail := data[whole:]:
            for place, byte in enumerate(reversed(tail)):
                state ^= (byte - 256 * (byte > 127)) << 8 * place
            state = state * self._FACTOR & _MASK
        state = (state ^ state >> 13) * self._FACTOR & _MASK
        return state ^ state >> 15


class JenkinsHash(Hash):
    """Bob Jenkins's lookup3."""

    def _digest(self, data: bytes, seed: int) -> int:
        a = b = c = (0xDEADBEEF + len(data) + seed) & _MASK
        for start in range(0, len(data), 12):
            block = int.from_bytes(data[start : start + 12], "little")
            a, b, c = (a + block) & _MASK, (b + (block >> 32)) & _MASK, (c + (block >> 64)) & _MASK
            if start + 12 < len(data):
                for bits in (4, 6, 8, 16, 19, 4):
                    a, b, c = b, (c + b) & _MASK, (a - c) & _MASK ^ _rotated(c, bits)
        for bits in (14, 11, 25, 16, 4, 14, 24) if data else ():
            a, b, c = b, ((c ^ b) - _rotated(b, bits)) & _MASK, a
        return b
