"""What reading and writing binary data can raise."""


class EOFException(OSError, EOFError):
    """The data ended before the value did."""


class UTFDataFormatException(OSError):
    """A string is too long for `writeUTF`, or the bytes given to `readUTF` are not modified UTF-8."""


class MalformedInputException(OSError):
    """Bytes that had to be UTF-8 are not."""


class RangeError(OverflowError, ValueError):
    """A number is too large for the type that was to hold it."""
