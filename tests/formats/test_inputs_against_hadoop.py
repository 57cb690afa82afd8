"""Seeded inputs through real Hadoop's formats and ours: the same splits, records and wire forms."""

import itertools
import random
from pathlib import Path

import pytest

from hadoopy.io.writables._serializer import to_bytes
from hadoopy.java.classes import class_name
from hadoopy.mapreduce.lib.join import CompositeInputFormat, CompositeInputSplit
from tests.formats.reading import DELIMITER, MAX_SIZE, Reading, both_apis, stock, write_files

pytestmark = pytest.mark.hadoop
CASES = 20


def some_text(rng, alphabet=("a", "b", "é", "\t", "\n", "\r", "\r\n")):
    return "".join(rng.choices(alphabet, k=rng.choice([0, 5, 30, 60])))


def sizes(rng):
    return {MAX_SIZE: rng.randint(1, 40), "maps": rng.randint(0, 12)}


def text(rng):
    return "TextInputFormat", [rng.choice(["", "\ufeff"]) + some_text(rng), some_text(rng)], sizes(rng)


def delimited(rng):
    delimiter = rng.choice(["|", "ab", "</r>", "\r\n"])
    return "TextInputFormat", [some_text(rng, ["a", "x", "\n", "<", delimiter])], sizes(rng) | {DELIMITER: delimiter}


def long_lines(rng):
    settings = {"mapreduce.input.linerecordreader.line.maxlength": rng.randint(2, 6)}
    return "TextInputFormat", [rng.choice(["", "\ufeff"]) + some_text(rng, "aaa\n")], settings


def key_values(rng):
    separator = {"mapreduce.input.keyvaluelinerecordreader.key.value.separator": rng.choice(["\t", "a", "ba"])}
    return "KeyValueTextInputFormat", [some_text(rng)], sizes(rng) | separator | {DELIMITER: "b"}


def nline(rng):
    # Hadoop reads an empty first line twice.
    settings = {"mapreduce.input.lineinputformat.linespermap": rng.randint(1, 4)}
    return "NLineInputFormat", ["x" + some_text(rng), ""], settings


def fixed_length(rng):
    length = rng.randint(1, 9)
    data = rng.randbytes(length * rng.randint(0, 9))
    return "FixedLengthInputFormat", [data], sizes(rng) | {"fixedlengthinputformat.record.length": length}


def combined(rng):
    settings = {MAX_SIZE: rng.choice([0, 10, 25, 70, 300])}
    settings["mapreduce.input.fileinputformat.split.minsize.per.node"] = rng.choice([0, 5])
    return "CombineTextInputFormat", [some_text(rng) for _ in range(5)], settings


def dump(settings):
    reading = Reading(settings["format"], settings=settings, maps=settings.get("maps", 1))
    lines = []
    for split in reading.splits():
        lines.append(f"split {to_bytes(split).hex()}" + ("" if isinstance(split, CompositeInputSplit) else f" {split}"))
        records = reading.records_of(split)
        lines += [f"{key} {value} {to_bytes(value).hex()}".replace("\n", "\\n") for key, value in records]
    return lines


def dumps_by_hadoop(hadoop, folder, cases):
    texts = ["".join(f"{name}={str(value).encode().hex()}\n" for name, value in case.items()) for case in cases]
    files = {f"case{index}": content for index, content in enumerate(texts)}
    write_files(folder, files)
    hadoop.run(Path(__file__).with_name("ReadInputs.java"), *(str(folder / name) for name in files))
    return [(folder / f"{name}.out").read_bytes().decode().split("\n")[:-1] for name in files]


@both_apis
@pytest.mark.parametrize("kind", [text, delimited, long_lines, key_values, nline, fixed_length, combined])
def test_file_formats_agree(hadoop, tmp_path, api, kind):
    cases = []
    for seed in range(CASES):
        name, contents, settings = kind(random.Random(seed))
        files = {f"in{seed}/{index}": content for index, content in enumerate(contents)}
        write_files(tmp_path, files)
        paths = ",".join(str(tmp_path / file) for file in files)
        cases.append(settings | {"format": class_name(stock(api, name)), "mapred.input.dir": paths})
    for case, expected in zip(cases, dumps_by_hadoop(hadoop, tmp_path, cases), strict=True):
        assert dump(case) == expected, case


# Two shapes are left out, as Hadoop gets them wrong: it loses matches in outer(@,outer(@,@)), and its new API
# fails on an override inside another join.
SHAPES = ["inner(@,@,@)", "outer(@,@,@)", "override(@,@,@)", "inner(outer(@,@),@)", "outer(inner(@,@),@)"]
SHAPES += ["override(inner(@,@),outer(@,@))"]


@pytest.mark.parametrize(
    ("api", "shape"), [*itertools.product(["old", "new"], SHAPES), ("old", "outer(override(@,@),@)")]
)
def test_joins_agree(hadoop, tmp_path, api, shape):
    cases = []
    for seed in range(CASES):
        rng, expression = random.Random(seed), shape
        for table in range(shape.count("@")):
            keys = sorted(rng.choices("abcde", k=rng.randint(1, 6)))
            name = f"in{seed}/{table}"
            write_files(tmp_path, {name: "".join(f"{key}\t{table}.{row}\n" for row, key in enumerate(keys))})
            table_format = stock(api, "KeyValueTextInputFormat")
            expression = expression.replace("@", CompositeInputFormat.compose(table_format, tmp_path / name), 1)
        cases.append({"format": class_name(stock(api, "CompositeInputFormat")), "mapreduce.join.expr": expression})
    for case, expected in zip(cases, dumps_by_hadoop(hadoop, tmp_path, cases), strict=True):
        assert dump(case) == expected, case
