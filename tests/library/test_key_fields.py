import itertools
import pathlib
import random

import pytest

from hadoopy.conf import Configuration
from hadoopy.io import Text
from hadoopy.io.writables._serializer import to_bytes
from hadoopy.library.key_fields import SEPARATOR, KeySpec, parse_options, partitioner_specs
from hadoopy.mapred import JobClient, KeyValueTextInputFormat
from hadoopy.mapreduce.lib.partition import KeyFieldBasedComparator, KeyFieldBasedPartitioner
from hadoopy.util import ReflectionUtils
from tests.library.jobs import files, new_job, old_job, run, write

WORDS = [b"", b"a", b"ab", b"abc", b"B", b"b a", b"\0", b"a\0b", "é".encode(), "😀x".encode(), b"\xff", b"\xc3", b"10"]
# Hadoop's numeric order is consistent within each of these families, and not across them.
NUMBERS = [
    [b"0", b"1", b"2", b"10", b"19", b"-1", b"-10", b"-9", b"1.5", b"1.50", b"1.05", b"-1.5", b"-1.25", b"0.5", b"1.0"],
    [b"7", b"007", b"07", b"70", b"0", b"00", b"12a", b"12b", b"abc", b"abd", b"xyz", b"+5", b" 5", b"1e3", b"", b"-3"],
    [b"9" * 30, b"1" + b"0" * 30, b"9" * 300, b"-" + b"9" * 300, b"-0", b"0", b"0.0", b"0.001", b"-0.001", b"3."],
]


def configured(cls, options, separator="\t"):
    conf = Configuration(False)
    conf.set(SEPARATOR, separator)
    conf.set(KeyFieldBasedComparator.COMPARATOR_OPTIONS, options)
    conf.set(KeyFieldBasedPartitioner.PARTITIONER_OPTIONS, options)
    return ReflectionUtils.newInstance(cls, conf)


def sign(comparator, a, b):
    a, b = to_bytes(Text(a)), to_bytes(Text(b))
    return "<=>"[1 + comparator.compare(a, 0, len(a), b, 0, len(b))]


def random_cases(count):
    chance = random.Random(4)

    def position(last):
        return f"{chance.randint(1, fields)}" + chance.choice(["", "", f".{chance.randint(1 - last, 4)}"])

    for number in range(count):
        separator = chance.choice(["\t", "\t", ",", *([] if number % 2 else ["<>", "§"])])
        # Hadoop misplaces the fields after the second when the separator has several bytes.
        fields = 4 if len(separator.encode()) == 1 else 2
        if number % 2:
            pool = chance.choice(NUMBERS)
            field = chance.randint(1, 3)
            options = chance.choice(["-k{0},{0}n", "-k{0}n,{0}r", "-nr -k{0},{0}", "-k {0},{0}n -k1,1r"]).format(field)
            keys = [separator.encode().join([*chance.choices(pool, k=3), b"end"]) for _ in range(12)]
        else:
            specs = [
                f"-k{position(0)}{chance.choice(['', 'r'])}{chance.choice(['', ',' + position(1)])}"
                for _ in range(chance.randint(0, 3))
            ]
            options = " ".join(specs + chance.choice([[], [], ["-r"]]))
            keys = [separator.encode().join(chance.choices(WORDS, k=chance.randint(1, 6))) for _ in range(12)]
        yield separator, options, keys


@pytest.mark.hadoop
def test_partitions_and_order_are_hadoops_wherever_its_comparator_agrees_with_itself(hadoop, tmp_path):
    cases = list(random_cases(1000))
    lines = (" ".join(item.hex() for item in (sep.encode(), options.encode(), *keys)) for sep, options, keys in cases)
    (tmp_path / "cases").write_text("\n".join(lines))
    answers = hadoop.run(pathlib.Path(__file__).with_name("KeyFields.java"), tmp_path / "cases").stdout.splitlines()
    wrong, compared = [], 0
    for (separator, options, keys), answer in zip(cases, answers, strict=True):
        *partitions, signs = answer.split()
        partitioner = configured(KeyFieldBasedPartitioner, options, separator)
        assert [str(partitioner.getPartition(Text(key), None, 1009)) for key in keys] == partitions, (options, keys)
        comparator = configured(KeyFieldBasedComparator, options, separator)
        for i, j in itertools.product(range(12), repeat=2):
            theirs = signs[12 * i + j]
            # Of two keys that both lack a field, Hadoop says that each comes first.
            if theirs == "=" or theirs != signs[12 * j + i]:
                compared += 1
                if sign(comparator, keys[i], keys[j]) != theirs:
                    wrong.append((options, keys[i][:60], theirs, keys[j][:60]))
    assert not wrong, "\n".join(map(str, wrong[:20]))
    assert compared > 100_000


def test_a_job_partitions_natively_as_get_partition_does(tmp_path):
    keys = [b",".join(fields) for fields in itertools.product(WORDS, repeat=2)]
    conf = old_job(write(tmp_path, b"\n".join(keys) + b"\n"), KeyValueTextInputFormat, reducers=5)
    conf.set(SEPARATOR, ",")
    conf.setKeyFieldPartitionerOptions("-k2,2 -k1.2,1.3")
    JobClient.runJob(conf)
    partitioner = configured(KeyFieldBasedPartitioner, "-k2,2 -k1.2,1.3", ",")
    for number in range(5):
        got = (tmp_path / f"out/part-0000{number}").read_bytes().split(b"\t\n")[:-1]
        assert got == sorted(key for key in keys if partitioner.getPartition(Text(key), None, 5) == number)


def test_an_overridden_hash_code_decides_the_partition(tmp_path):
    class AllToOne(KeyFieldBasedPartitioner):
        def hashCode(self, b, start, end, currentHash):
            return 1

    job = new_job(write(tmp_path, "a\t1\nb\t2\nc\t3\n"), reducers=2)
    job.setPartitionerClass(AllToOne)
    AllToOne().setKeyFieldPartitionerOptions(job, "-k1,1")
    assert run(job) == {"part-r-00000": "", "part-r-00001": "a\t1\nb\t2\nc\t3\n"}


def test_an_old_job_sorts_by_number_downwards_then_by_name(tmp_path):
    conf = old_job(write(tmp_path, "b 9\na 10\nc -2.5\na 9\n"), KeyValueTextInputFormat)
    conf.set("map.output.key.field.separator", " ")
    conf.setKeyFieldComparatorOptions("-k2,2nr -k1,1")
    JobClient.runJob(conf)
    assert files(tmp_path / "out") == {"part-00000": "a 10\t\na 9\t\nb 9\t\nc -2.5\t\n"}


def test_a_separator_of_several_bytes_finds_later_fields():
    assert sign(configured(KeyFieldBasedComparator, "-k3,3n", "::"), "a::b::19::c", "a::b::21::c") == "<"


def test_keys_that_lack_the_field_come_first_and_stay_apart():
    comparator = configured(KeyFieldBasedComparator, "-k2,2")
    assert [sign(comparator, *pair) for pair in [("z", "a\tb"), ("a", "b"), ("b", "a"), ("a", "a")]] == list("<<>=")


def test_a_bare_letter_goes_only_for_specs_with_none_of_their_own():
    assert parse_options("-r -k2.3,4.1n -k 1") == [KeySpec(2, 3, 4, 1, numeric=True), KeySpec(reverse=True)]
    assert parse_options("-n") == [KeySpec(numeric=True)]


def test_the_old_count_of_partition_fields_wins_over_options():
    conf = Configuration(False)
    conf.set("mapred.text.key.partitioner.options", "-k3,3")
    conf.setInt("num.key.fields.for.partition", 2)
    assert partitioner_specs(conf) == [KeySpec(last_field=2)]


@pytest.mark.parametrize("options", ["-k", "-k0", "-k1.0", "-k1,", "-kx", "-k1,2b", "-k99999999999"])
def test_a_malformed_option_is_refused_with_an_example(options):
    with pytest.raises(ValueError, match=r"Invalid -k argument.*-k2,2nr"):
        parse_options(options)
