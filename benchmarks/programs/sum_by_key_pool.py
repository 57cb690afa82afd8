"""Each store's takings by hand: each core reads an equal share of the file with csv.DictReader.

It cuts the file at any line end, which is right only because this input has none between quotes."""

import csv
import io
import os
import sys
from collections import Counter, defaultdict
from multiprocessing import Pool
from pathlib import Path


def blocks(file, end):
    while (left := end - file.tell()) >= 0 and (block := file.read(min(left, 1 << 20)) + file.readline()):
        yield block.decode()


def add_up(path, start, end):
    totals = defaultdict(int)
    with open(path, "rb") as file:
        names = next(csv.reader([file.readline().decode()]))
        if start:
            file.seek(start)
            file.readline()
        for block in blocks(file, end):
            for row in csv.DictReader(io.StringIO(block, newline=""), names):
                totals[row["store"]] += int(row["cents"])
    return totals


def main(source, output):
    cores = len(os.sched_getaffinity(0))
    sizes = {path: path.stat().st_size for path in source.iterdir()}
    shares = [(path, size * i // cores, size * (i + 1) // cores) for path, size in sizes.items() for i in range(cores)]
    total = Counter()
    with Pool(cores) as pool:
        for totals in pool.starmap(add_up, shares):
            total.update(totals)
    output.mkdir()
    (output / "part-00000").write_text("".join(f"{store}\t{cents}\n" for store, cents in sorted(total.items())))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
