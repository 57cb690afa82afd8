"""Java's try-with-resources."""

from typing import Self

from hadoopy.java.object_model import Parameterized


class AutoCloseable:
    """Closes at the end of a `with` block."""

    def close(self) -> None:
        raise NotImplementedError

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


class Closeable(AutoCloseable, Parameterized):
    """A base for users' readers and writers, which need not define `close`."""

    def close(self) -> None:
        """Releases what this object holds."""
