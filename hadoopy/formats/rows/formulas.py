"""Which text a spreadsheet would run. CSV output shields it with an apostrophe, which CSV input takes off again."""

import re

_OPENING = re.compile(r"\s*[=+\-@＝＋－＠]")
_HARMLESS = re.compile(
    r"""
      [=+\-@] | [+-]+                                          # a lone sign, or a rule
    | [+-] [$€£]? \d* (?:[.,]\d+)* \.? (?:[eE][+-]?\d+)? %?    # a number
    | [+-] (?i:inf|infinity)
    | \+ (?=(?:\D*\d){6}) [\d ().\-/]+ (?:(?:x|ext\.?)\ ?\d+)?   # a phone number
    | @ \w [\w.@-]* (?:[\s,:!?'] [^(|]*)?                      # a name, perhaps at the head of a message
    """,
    re.VERBOSE,
)


def needs_shield(text: str) -> bool:
    """Also true of a formula behind apostrophes of its own, so that taking one off is never wrong."""
    bare = text.lstrip("'")
    return _OPENING.match(bare) is not None and not _HARMLESS.fullmatch(bare.strip(" "))


def is_shielded(text: str) -> bool:
    return text.startswith("'") and needs_shield(text)
