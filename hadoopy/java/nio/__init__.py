"""`java.nio`."""

from hadoopy.java.exports import lazy_exports

__all__, __getattr__ = lazy_exports(
    __name__, {".buffers": "Buffer BufferOverflowException BufferUnderflowException ByteBuffer ByteOrder CharBuffer"}
)
