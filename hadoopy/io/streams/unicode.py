"""The rare cases of turning strings into bytes: Java's modified UTF-8, and surrogates."""

from hadoopy.io.streams.errors import UTFDataFormatException

_MOST_UTF_BYTES = 0xFFFF


def _join_pairs(text: str) -> str:
    return text.encode("utf-16-be", "surrogatepass").decode("utf-16-be", "surrogatepass")


def _split_pair(char: str) -> str:
    high, low = divmod(ord(char) - 0x10000, 0x400)
    return char if high < 0 else chr(0xD800 + high) + chr(0xDC00 + low)


def repair_surrogates(text: str) -> str:
    """Joins surrogate pairs. A lone half becomes "?" as in Java, unless it stands for an escaped byte."""
    return "".join("?" if "\ud800" <= c < "\udc80" or "\udd00" <= c <= "\udfff" else c for c in _join_pairs(text))


def encode_modified_utf8(text: str) -> bytes:
    units = "".join(map(_split_pair, text)) if max(text, default="") > "\uffff" else text
    encoded = units.encode("utf-8", "surrogatepass").replace(b"\0", b"\xc0\x80")
    if len(encoded) > _MOST_UTF_BYTES:
        raise UTFDataFormatException(
            f"writeUTF holds at most {_MOST_UTF_BYTES} bytes, and this string takes {len(encoded)}; "
            "use Text.writeString, and Text.readString to read it"
        )
    return encoded


def decode_modified_utf8(encoded: bytes) -> str:
    try:
        return _join_pairs(encoded.replace(b"\xc0\x80", b"\0").decode("utf-8", "surrogatepass"))
    except UnicodeDecodeError as error:
        raise UTFDataFormatException(f"readUTF met bytes that writeUTF did not write: {error.reason}") from None
