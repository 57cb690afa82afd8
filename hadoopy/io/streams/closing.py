"""Java's try-with-resources."""

from hadoopy.java.object_model import AutoCloseable, Parameterized


class Closeable(AutoCloseable, Parameterized):
    """A base for users' readers and writers, which need not define `close`."""

    def close(self) -> None:
        """Releases what this object holds."""
