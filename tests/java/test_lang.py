import importlib
import math
import pkgutil
import subprocess
import sys

import pytest

import hadoopy.java
from hadoopy.io import Text
from hadoopy.java.lang import (
    Class,
    Comparable,
    Double,
    Float,
    IndexOutOfBoundsException,
    Integer,
    InterruptedException,
    Iterable,
    Long,
    Math,
    NullPointerException,
    NumberFormatException,
    Object,
    RuntimeException,
    String,
    StringBuilder,
    System,
    Thread,
    Throwable,
    catching,
)
from hadoopy.java.util.concurrent import ExecutionException, Executors, TimeUnit
from hadoopy.util import StringTokenizer, hashCode


def test_every_exported_name_exists():
    for found in pkgutil.walk_packages(hadoopy.java.__path__, "hadoopy.java."):
        module = importlib.import_module(found.name)
        assert [name for name in getattr(module, "__all__", ()) if not hasattr(module, name)] == []


def test_the_common_classes_load_nothing_heavy():
    program = """
import sys
from hadoopy.java.lang import Integer, Math, String, StringBuilder, System
from hadoopy.java.util import ArrayList, HashMap, HashSet
print(*sorted({"attr", "datetime", "decimal", "sortedcontainers", "hadoopy.java.regex"} & set(sys.modules)))"""
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, check=True).stdout == b"\n"


def test_strings_are_indexed_and_ordered_in_utf16_units():
    assert (String.length("a😀b"), String.indexOf("a😀b", "b"), String.substring("a😀b", 1, 3)) == (4, 3, "😀")
    assert String.compareTo("😀", "\uff21") < 0
    assert StringBuilder().append(String.charAt("😀", 0)).append(String.charAt("😀", 1)).toString() == "😀"


def test_split_takes_a_pattern_and_drops_empty_fields_at_the_end():
    assert String.split("a,b,,", ",") == ["a", "b"]
    assert String.split("a,b,,", ",", -1) == ["a", "b", "", ""]
    assert String.split(" a b", r"\s+") == ["", "a", "b"]
    assert String.split("a.b", ".") == []


def test_values_print_as_in_java():
    values = [None, True, 1e7, Float(0.1), Text("a"), ["o", "k"]]
    assert list(map(String.valueOf, values)) == ["null", "true", "1.0E7", "0.1", "a", "ok"]
    assert String.format("%.2f|%5d|%-3s|%x|%x", 0.125, 42, "a", -1, Long(-1)) == f"0.13|   42|a  |{'f' * 8}|{'f' * 16}"


def test_a_long_hashes_otherwise_than_an_int():
    assert (hashCode(-1), hashCode(Long(-1)), Long.hashCode(-1), Object.hashCode(Float(1))) == (-1, 0, 0, 0x3F800000)


def test_a_float_is_parsed_with_one_rounding():
    assert Float.parseFloat("1.00000005960464477539062500001") > 1 == Float.parseFloat("1.000000059604644775390625")


def test_math_gives_nan_and_infinity_in_place_of_errors():
    assert (Math.log(0), Math.pow(0.0, -1), Math.exp(1000)) == (-math.inf, math.inf, math.inf)
    assert math.isnan(Math.sqrt(-1))
    assert (Math.round(2.5), Math.round(-2.5), Math.round(Float(1e20))) == (3, -2, Integer.MAX_VALUE)


@pytest.mark.parametrize(
    ("action", "java_class", "text"),
    [
        (lambda: Integer.parseInt(" 1"), NumberFormatException, 'NumberFormatException: For input string: " 1"'),
        (lambda: Double.parseDouble(""), NumberFormatException, "NumberFormatException: empty String"),
        (lambda: String.substring("ab", 1, 5), IndexOutOfBoundsException, "begin 1, end 5, length 2"),
        (lambda: [][0], IndexOutOfBoundsException, "java.lang.ArrayIndexOutOfBoundsException"),
        (lambda: String.trim(None), NullPointerException, "java.lang.NullPointerException"),
        (lambda: StringTokenizer("").nextToken(), RuntimeException, "java.util.NoSuchElementException"),
        (lambda: 1 // 0, RuntimeException, "java.lang.ArithmeticException: / by zero"),
    ],
)
def test_catch_takes_what_java_would_throw(action, java_class, text):
    with pytest.raises(catching(java_class)) as caught:
        action()
    assert isinstance(caught.value, catching(RuntimeException))
    assert text in Throwable.toString(caught.value)


def test_classes_have_their_java_names():
    names = ["java.lang.String", "java.io.IOException", "java.util.StringTokenizer", "java.lang.Long"]
    assert list(map(Class.getName, (str, OSError, StringTokenizer, Long))) == names


def test_a_checked_exception_is_no_runtime_exception():
    assert not isinstance(InterruptedException(), catching(RuntimeException))
    assert not isinstance(SystemExit(), catching(Throwable))


def test_an_exception_may_override_its_message_and_call_the_base():
    class Bad(RuntimeException):
        JAVA_NAME = "acme.Job$Bad"

        def getMessage(self):
            return super().getMessage().upper()

    assert Object.toString(Bad("row")) == "acme.Job$Bad: ROW"
    assert Class.getSimpleName(Bad) == "Bad"


def test_javas_interfaces_give_pythons_protocols():
    class Pair(Iterable[int], Comparable["Pair"]):
        def __init__(self, *numbers):
            self.numbers = numbers

        def iterator(self):
            return Iterable.iterator(self.numbers)

        def compareTo(self, other):
            return self.numbers[1] - other.numbers[1]

    assert [list(pair) for pair in sorted([Pair(1, 9), Pair(2, 3)])] == [[2, 3], [1, 9]]
    assert Comparable.compareTo(Pair(1, 9), Pair(2, 3)) == 6


def test_system_out_follows_sys_stdout(capsys):
    System.out.println(1e7)
    System.out.printf("%s é%n", None)
    print("too", file=System.out)
    assert capsys.readouterr().out == "1.0E7\nnull é\ntoo\n"


def test_an_interrupt_ends_a_sleep():
    seen = []

    def nap():
        try:
            Thread.sleep(100_000)
        except InterruptedException as error:
            seen.append(error.getMessage())

    thread = Thread(nap)
    thread.start()
    thread.interrupt()
    thread.join()
    assert seen == ["sleep interrupted"]


def test_a_future_hands_over_its_result_or_its_error():
    pool = Executors.newFixedThreadPool(2)
    good, bad = pool.submit(lambda: 7), pool.submit(lambda: Integer.parseInt("x"))
    pool.shutdown()
    assert pool.awaitTermination(5, TimeUnit.MINUTES)
    assert good.get() == 7
    with pytest.raises(ExecutionException, match="java.lang.NumberFormatException"):
        bad.get()
    pool._pool.shutdown()
