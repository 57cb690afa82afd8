from hadoopy.io import DataInput

def read_raw(inp: DataInput) -> bytes | None:
    """The bytes of the next value, type code included, or None at the end."""
