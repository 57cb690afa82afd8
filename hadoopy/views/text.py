"""Users' text, made safe to show."""


def printable(text: str) -> str:
    """Spells out what a terminal would obey or a reader would miss, and the bytes that were not UTF-8."""
    return text if text.isprintable() else "".join(map(_spelled_out, text))


def printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.rstrip("\n").split("\n")))


def _spelled_out(character: str) -> str:
    if character.isprintable() or character == "\t":
        return character
    if "\udc80" <= character <= "\udcff":
        return f"\\x{ord(character) & 0xFF:02x}"
    return character.encode("unicode_escape").decode()
