import base64
import hmac
import random
import struct
import subprocess

from hadoopy.io import VLongWritable
from hadoopy.io.writables._serializer import to_bytes
from tests.pipes.building import program


def ask(question, *arguments):
    """The answers for each argument or pair of arguments; None where the library throws."""
    pairs = [argument if isinstance(argument, tuple) else (argument, b"") for argument in arguments]
    lines = "".join(f"{question} x{first.hex()} x{second.hex()}\n" for first, second in pairs)
    answers = subprocess.run(program("utilities"), input=lines, capture_output=True, text=True, check=True).stdout
    return [None if line == "error" else bytes.fromhex(line) for line in answers.splitlines()]


def test_the_digest_is_hmac_sha1_in_base64_at_every_length():
    some = random.Random(1).randbytes
    pairs = [(some(length), some(length * 7 % 131)) for length in range(140)]
    assert ask("digest", *pairs) == [base64.b64encode(hmac.digest(*pair, "sha1")) for pair in pairs]


def test_numbers_have_the_wire_form_of_vlongwritable():
    edges = {sign * (1 << bits) + step for bits in range(63) for sign in (1, -1) for step in (-1, 0)}
    numbers = sorted(edges | {-113, -112, (1 << 63) - 1, -(1 << 63)})
    texts, forms = [b"%d" % number for number in numbers], [to_bytes(VLongWritable(number)) for number in numbers]
    assert ask("writeLong", *texts) == forms
    assert ask("readLong", *forms) == texts


def test_floats_are_big_endian():
    assert ask("writeFloat", b"-1.5", b"1.5x") == [struct.pack(">f", -1.5), None]
    assert ask("readFloat", struct.pack(">f", 0.25)) == [b"0.250000"]


def test_a_short_or_absurd_string_is_an_error():
    huge = to_bytes(VLongWritable(1 << 60))
    assert ask("readString", b"\x02a\0", b"\x03ab", b"\xff", huge) == [b"a\0", None, None, None]


def test_only_a_whole_text_converts():
    assert ask("toInt", b"42", b" -7", b"", b" ", b"4x", b"1 ", b"2147483648") == [b"42", b"-7", *[None] * 5]
    assert ask("toBool", b"true", b"false", b"yes") == [b"1", b"0", None]


def test_splitting_takes_any_separator_and_drops_empty_pieces():
    assert ask("split", (b" a,b  c,", b" ,"), (b"", b" "), (b"ab", b"")) == [b"[a][b][c]", b"", b"[ab]"]


def test_quoting_can_be_undone():
    assert ask("quote", (b"a b\t\n\\,\0\xff", b" ,")) == [rb"a\sb\t\n\\\2c\00\ff"]
    everything = bytes(range(256))
    assert ask("unquote", *ask("quote", everything), b"a\\", b"\\q", b"\\4") == [everything, None, None, None]


def test_a_file_stream_does_not_overwrite_unasked(tmp_path):
    request = (bytes(tmp_path / "data"), b"text")
    assert ask("file", request, request) == [b"text", b"refused"]


def test_a_program_run_by_hand_says_how_to_run_it():
    done = subprocess.run(program("count_words", "c++98"), capture_output=True, text=True)
    assert "hadoopy pipes -program" in done.stderr
