"""The setting that holds `-cmdenv` variables: NAME=value entries between spaces."""

import re

SETTING = "stream.addenvironment"


def escape(value: str) -> str:
    return re.sub(r"[\\ ]", r"\\\g<0>", value)


def parse(entries: str) -> dict[str, str]:
    """A word that starts no variable belongs to the value before it, so a hand-written value may hold spaces too."""
    found = re.findall(r"([^\s=]+)=((?:\\[\\ ]|[^ ]| +(?![^\s=]+=| |\Z))*)", entries)
    return {name: re.sub(r"\\([\\ ])", r"\1", value) for name, value in found}
