"""Seeded inputs: `python -m benchmarks.generate KIND SIZE FOLDER` fills FOLDER/data.

Some generators also return a grand total and the number of distinct keys, for checking jobs that run alone."""

import gzip
import json
import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.tables import sales_avro, sales_csv, sales_jsonl, sales_parquet
from tests.oracle import Hadoop

VOCABULARY = 200_000
WORDS_PER_LINE = 10
BATCH = 100_000  # lines


def batches(count):
    return (min(BATCH, count - start) for start in range(0, count, BATCH))


class ZipfText:
    """Lines of words whose frequency is in inverse proportion to their rank. Common words are shorter."""

    def __init__(self):
        self._random = np.random.default_rng(1)
        words = {}
        while len(words) < VOCABULARY:
            length = self._random.integers(2, 5 + len(str(len(words))) * 3 // 2)
            words[self._random.integers(ord("a"), ord("z") + 1, length, np.uint8).tobytes()] = None
        self._padded = np.array([word.ljust(15, b"\0") + b" " for word in words])
        weights = 1 / np.arange(1, VOCABULARY + 1)
        self._cumulative = np.cumsum(weights) / weights.sum()
        self.bytes_per_line = WORDS_PER_LINE * np.average([len(word) + 1 for word in words], weights=weights)
        self._counts = np.zeros(VOCABULARY, np.int64)

    def lines(self, count):
        ranks = np.searchsorted(self._cumulative[:-1], self._random.random(count * WORDS_PER_LINE))
        self._counts += np.bincount(ranks, minlength=VOCABULARY)
        grid = self._padded[ranks].view(np.uint8).reshape(count, -1)
        grid[:, -1] = ord("\n")
        return grid[grid != 0].tobytes()

    def totals(self):
        return [int(self._counts.sum()), int(np.count_nonzero(self._counts))]


def write(path, chunks):
    with open(path, "wb") as file:
        file.writelines(chunks)


def words(size, folder):
    text = ZipfText()
    write(folder / "words.txt", map(text.lines, batches(int(size / text.bytes_per_line))))
    return text.totals()


def gzipped_words(size, folder):
    text = ZipfText()
    with gzip.open(folder / "words.txt.gz", "wb", compresslevel=6) as file:
        file.writelines(map(text.lines, batches(int(size / text.bytes_per_line))))
    return text.totals()


def small_files(count, folder):
    text = ZipfText()
    for number in range(count):
        write(folder / f"{number:05}.txt", [text.lines(20)])


def book(count, folder):
    for number, line in enumerate(["Hello World Bye World\n", "Hello Hadoop Goodbye Hadoop\n"], 1):
        (folder / f"file{number:02}").write_text(line)


def digits(numbers, width):
    return (numbers[:, None] // 10 ** np.arange(width - 1, -1, -1) % 10 + ord("0")).astype(np.uint8)


def distinct_words(size, folder):
    """Words of 24 letters: 14 random ones, then a serial number."""
    random, lines = np.random.default_rng(2), size // (25 * WORDS_PER_LINE)

    def chunk(index, count):
        grid = random.integers(ord("a"), ord("z") + 1, (count * WORDS_PER_LINE, 25), np.uint8)
        grid[:, 14:24] = digits(np.arange(len(grid)) + index * BATCH * WORDS_PER_LINE, 10)
        grid[:, 24] = ord(" ")
        grid[WORDS_PER_LINE - 1 :: WORDS_PER_LINE, 24] = ord("\n")
        return grid.tobytes()

    write(folder / "words.txt", (chunk(*batch) for batch in enumerate(batches(lines))))
    return [lines * WORDS_PER_LINE] * 2


def one_word(size, folder):
    line = b" ".join([b"elephants"] * WORDS_PER_LINE) + b"\n"
    write(folder / "words.txt", (line * count for count in batches(size // len(line))))
    return [size // len(line) * WORDS_PER_LINE, 1]


def weather(size, folder):
    """Fixed-width readings: the year at column 15, signed tenths of a degree at 87, a quality code at 92."""
    random, width = np.random.default_rng(3), 135

    def chunk(count):
        grid = random.integers(ord("0"), ord("9") + 1, (count, width), np.uint8)
        degrees = np.where(random.random(count) < 0.02, 9999, random.normal(100, 100, count).astype(int))
        grid[:, 15:19] = digits(random.integers(1901, 2001, count), 4)
        grid[:, 87] = np.where(degrees < 0, ord("-"), ord("+"))
        grid[:, 88:92] = digits(abs(degrees), 4)
        grid[:, 92] = np.where(random.random(count) < 0.98, ord("1"), ord("2"))
        grid[:, -1] = ord("\n")
        return grid.tobytes()

    write(folder / "weather.txt", map(chunk, batches(size // width)))


def readings(count, folder):
    """Lines of a station and a reading. Two files, since one this small would be a single map task."""
    random = np.random.default_rng(4)

    def chunk(count):
        pairs = zip(random.integers(0, 10_000, count), random.integers(-100_000, 100_000, count), strict=True)
        return b"".join(b"%d %d\n" % pair for pair in pairs)

    for name in ("a.txt", "b.txt"):
        write(folder / name, map(chunk, batches(count // 2)))


def sequence_file(size, folder):
    run_hadoop(Path(__file__).parent / "programs/MakeSequenceFile.java", folder / "records.seq", size)


def tera(size, folder):
    folder.rmdir()
    run_hadoop("examples", "teragen", size // 100, folder)


def run_hadoop(*command):
    with tempfile.TemporaryDirectory() as scratch:
        Hadoop(scratch).spawn(*command)


GENERATORS = [words, small_files, book, distinct_words, one_word, weather, readings, sequence_file, tera]
GENERATORS += [gzipped_words, sales_csv, sales_jsonl, sales_parquet, sales_avro]


def main(kind, size, folder):
    data = Path(folder, "data")
    data.mkdir(parents=True)
    totals = {generator.__name__: generator for generator in GENERATORS}[kind](int(size), data)
    Path(folder, "totals.json").write_text(json.dumps(totals))


if __name__ == "__main__":
    main(*sys.argv[1:])
