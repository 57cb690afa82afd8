"""Sizes, times and counts as people read them."""

import time


def size(count: float) -> str:
    """Bytes in powers of 1,024, as Hadoop prints them: `1.5 MB`."""
    if count < 1024:
        return f"{count:.0f} B"
    power = min((int(count).bit_length() - 1) // 10, 5)
    return f"{count / 1024**power:.1f} {'KMGTP'[power - 1]}B"


def duration(seconds: float) -> str:
    if seconds < 0.9995:
        return f"{seconds * 1000:.0f} ms"
    if seconds < 59.95:
        return f"{seconds:.1f} s"
    minutes, seconds = divmod(round(seconds), 60)
    return f"{minutes} min {seconds} s" if minutes < 60 else f"{minutes // 60} h {minutes % 60} min"


def moment(timestamp: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(timestamp))


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def percent(fraction: float) -> str:
    """Never rounds a part to nothing or to the whole."""
    if 0 < fraction < 0.01:
        return "under 1%"
    return f"{min(fraction, 0.99) if fraction < 1 else fraction:.0%}"


def byte_range(start: int, length: int) -> str:
    """A split's first and last byte."""
    return f"bytes {start:,}–{start + length - 1:,}" if length else "empty"
