"""Each task has its own position in the program's files; what it writes arrives, and nothing arrives twice."""

# ruff: noqa: SIM115
import csv
import gzip
import os
import pathlib
import tempfile

from kit import answers, failure

pathlib.Path("words").write_bytes("tête\r\nä\r\nb\r\n".encode() + b"c\r\n" * 5000)
iterated, raw_lines, binary = open("words"), open("words", newline=""), open("words", "rb")
next(iterated), raw_lines.readline(), binary.read(2)
descriptor = os.open("words", os.O_RDONLY)
os.read(descriptor, 5)
pathlib.Path("words.gz").write_bytes(gzip.compress(b"a\nb\n"))
unpacked = gzip.open("words.gz", "rt")
unpacked.readline()
rows = csv.reader(open("words", newline=""))
next(rows)
table, named = tempfile.TemporaryFile("w+"), tempfile.NamedTemporaryFile("w+")
for file in (table, named):
    file.write("x\ny\n"), file.seek(0)
logs = {mode: open(f"log{mode}", mode) for mode in ("w", "a", "w+", "a+")}
for log in logs.values():
    log.write("header\n")
rejects = csv.writer(rejects_file := open("rejects", "w", newline=""), delimiter=";")
slots, only_written = open("slots", "w+b"), open("only written", "wb")
slots.write(b"....")


def read(_):
    texts = iterated.readline(), len([*iterated]), raw_lines.readline(), table.read(), named.read()
    return *texts, binary.read(2), os.read(descriptor, 3), next(rows), unpacked.read()


def use(number):
    for log in logs.values():
        for _ in range(2000):
            print("task", number, file=log)
    rejects.writerow([number, "a;b"])
    for file in (slots, only_written):
        file.seek(number), file.write(b"%d" % number)
    return read(number)


got = answers(use, tasks=4, hadoopy_workers=4)
assert got == [repr(read(0))] * 4, got
for mode, log in logs.items():
    log.write("footer\n"), log.close()
    first, *middle, last = pathlib.Path(f"log{mode}").read_text().splitlines()
    assert (first, last) == ("header", "footer"), mode
    assert sorted(middle) == [f"task {number}" for number in range(4) for _ in range(2000)], mode
rejects_file.close(), slots.close()
assert sorted(pathlib.Path("rejects").read_bytes().split(b"\n")[:-1]) == [b'%d;"a;b"\r' % n for n in range(4)]
assert pathlib.Path("slots").read_text() == pathlib.Path("only written").read_text() == "0123"
assert os.path.exists(named.name)

answers(lambda _: logs.setdefault("own", open("never closed", "w")).write("kept"))
assert pathlib.Path("never closed").read_text() == "kept"

with gzip.open("packed.gz", "wt") as packed:
    assert "compressed" in failure(lambda _: packed.write("lost"))
