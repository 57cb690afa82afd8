"""Fingerprints of a job's output. Both sides of a row must give the same one, in every run."""

import hashlib
import subprocess

from benchmarks.inputs import chunks

SYNC_SIZE = 16


class WrongOutput(Exception):
    pass


def parts(output):
    found = sorted(output.glob("part-*"))
    if not any(part.stat().st_size for part in found):
        raise WrongOutput(f"{output} holds no records")
    return found


def digest(pieces):
    state = hashlib.sha1()
    for piece in pieces:
        state.update(piece)
    return state.hexdigest()


def part_files(output, source):
    """Every part file's name and bytes."""
    return [(part.name, digest(chunks(part))) for part in parts(output)]


def joined_parts(output, source):
    """For a total sort, whose boundaries between parts come from a sample."""
    return digest(chunk for part in parts(output) for chunk in chunks(part))


def sequence_files(output, source):
    """Every part file's name and bytes, less its random sync marks. For uncompressed files."""
    return [(part.name, digest(without_sync_marks(part))) for part in parts(output)]


def without_sync_marks(part):
    head = next(chunks(part))
    # The header ends with the mark, after two class names, two flags and an empty table of metadata.
    start = 4 + 1 + head[4]
    start += 1 + head[start] + 2 + 4
    mark, pending = head[start : start + SYNC_SIZE], b""
    for chunk in chunks(part):
        pending = (pending + chunk).replace(b"\xff" * 4 + mark, b"").replace(mark, b"")
        yield pending[: -2 * SYNC_SIZE]
        pending = pending[-2 * SYNC_SIZE :]
    yield pending


def lines(output, source):
    """The lines in any order, for other frameworks, which partition in their own way."""
    total = 0
    for part in parts(output):
        with open(part, "rb") as file:
            total += sum(int.from_bytes(hashlib.sha1(line).digest()) for line in file)
    return total


def totals(output, source):
    """For a count or a sum with no rival on its input: the values must add up to what the generator wrote."""
    program = '{ sum += $2 } END { printf "%.0f %.0f", sum, NR }'
    found = [int(number) for number in subprocess.check_output(["awk", program, *parts(output)]).split()]
    if found != source.totals:
        raise WrongOutput(f"[total, distinct keys] is {found} in the output, but {source.totals} in the input")
