"""Users' text, made safe to show."""

import re

# Control characters other than the tab, those that break a line or reverse its direction, and bytes that were not text.
_CONTROLS = re.compile("[\x00-\x08\n-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# Colours, the "erase to the line's end" that grep prints with them, and links.
_DECORATION = re.compile(r"\x1b(?:\[[\d;:]*[mK]|\(B|\]8;[^\x07\x1b]*(?:\x07|\x1b\\))")


def printable(text: str) -> str:
    """Spells out what a terminal would obey, and the bytes that were not UTF-8."""
    return _CONTROLS.sub(_spelled_out, text)


def printable_lines(text: str) -> str:
    """What a program printed, without its colours. A line that it drew over is a line of its own."""
    return "\n".join(map(printable, re.split(r"\r*\n|\r", _DECORATION.sub("", text).rstrip("\r\n"))))


def _spelled_out(found: re.Match[str]) -> str:
    if "\udc80" <= found[0] <= "\udcff":
        return f"\\x{ord(found[0]) & 0xFF:02x}"
    return found[0].encode("unicode_escape").decode()
