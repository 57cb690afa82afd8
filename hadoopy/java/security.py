"""`java.security`: digests."""

from __future__ import annotations

import hashlib
import hmac

from hadoopy.java.exceptions import Throwable

__all__ = ["GeneralSecurityException", "InvalidParameterException", "MessageDigest", "NoSuchAlgorithmException"]

_ALGORITHMS = {"MD5": "md5", "SHA": "sha1", "SHA1": "sha1", "SHA-1": "sha1"}
_ALGORITHMS |= {f"SHA-{bits}": f"sha{bits}" for bits in (224, 256, 384, 512)}
_ALGORITHMS |= {f"SHA3-{bits}": f"sha3_{bits}" for bits in (224, 256, 384, 512)}


class GeneralSecurityException(Throwable, Exception, package="security"): ...


class NoSuchAlgorithmException(GeneralSecurityException, package="security"): ...


class InvalidParameterException(Throwable, ValueError, package="security"): ...


class MessageDigest:
    LACKS = frozenset({"update(ByteBuffer)"})

    def __init__(self, algorithm: str) -> None:
        if algorithm.upper() not in _ALGORITHMS:
            raise NoSuchAlgorithmException(f"{algorithm} MessageDigest not available")
        self._algorithm = algorithm
        self.reset()

    def __reduce__(self) -> tuple[type, tuple[str]]:
        """For a static field on its way to a task. hashlib's state cannot travel, so what was fed in is refused."""
        if self._is_fed:
            raise TypeError("a MessageDigest cannot be copied between update() and digest()")
        return MessageDigest, (self._algorithm,)

    @staticmethod
    def getInstance(algorithm: str) -> MessageDigest:
        return MessageDigest(algorithm)

    isEqual = staticmethod(hmac.compare_digest)

    def getAlgorithm(self) -> str:
        return self._algorithm

    def getDigestLength(self) -> int:
        return self._hash.digest_size

    def reset(self) -> None:
        self._hash, self._is_fed = hashlib.new(_ALGORITHMS[self._algorithm.upper()], usedforsecurity=False), False

    def update(self, data: int | bytes, offset: int = 0, length: int | None = None) -> None:
        self._hash.update(bytes([data & 255]) if isinstance(data, int) else data[offset:][:length])
        self._is_fed = True

    def digest(self, data: bytes = b"") -> bytearray:
        self.update(data)
        result = bytearray(self._hash.digest())
        self.reset()
        return result
