"""The Python reads as a person would write it, with a helper only where it could matter."""

import pytest


@pytest.mark.parametrize(
    ("statements", "python"),
    [
        ("for (int i = 0; i < a.length; i++) a[i] = 0;", "for i in range(len(a)):\n            a[i] = 0"),
        ("for (int i = n; i >= 1; i--) w.set(i);", "for i in range(n, 0, -1):"),
        ("for (int i = 0; i < n; i++) n--;", "while i < n:"),
        ("int sum = 0; for (int x : a) sum += x; w.set(sum);", "sum += x"),
        ("int sum = 0; for (int x : a) sum += x; w.set(sum / 2);", "sum = int32(sum + x)"),
        ("w.set(a.length / 2 + a.length % 3);", "w.set(len(a) // 2 + len(a) % 3)"),
        ("w.set(n / 2 + n % 3);", "w.set(div(n, 2) + rem(n, 3))"),
        ("w.set((n & Integer.MAX_VALUE) % 7);", "w.set((n & Integer.MAX_VALUE) % 7)"),
        ("w.set(a[n]);", "a[non_negative(n)]"),
        ("int i = 0; a[i++] = n;", "a[i] = n\n        i += 1"),
        ('new Text("n=" + n + ", " + a.length);', 'Text(f"n={n}, {len(a)}")'),
        ('new Text(n / 2.0 + "%");', 'Text(Double.toString(n / 2.0) + "%")'),
        ("List<Text> all = new ArrayList<>(); all.add(null); for (Text t : all) t.clear();", "all.append(None)"),
        ("List<Integer> all = new ArrayList<>(); all.add(n); w.set(all.get(n));", "all = ArrayList()"),
        ("int max = 0; for (int x : a) if (x > max) max = x; w.set(max);", "max_ = max(max_, x)"),
        ("int max = n; w.set(max);", "max = n"),
        ("if (n > 0) { if (n < 9) w.set(1); }", "if n > 0 and n < 9:"),
        ("switch (n) { case 1: case 2: w.set(0); break; default: }", "case 1 | 2:\n                w.set(0)\n"),
    ],
)
def test_plain_python_stands_wherever_it_means_the_same(python_of, statements, python):
    assert python in python_of(f"void f(int n, int[] a, IntWritable w) {{ {statements} }}")


def test_comments_are_kept_and_javadoc_becomes_docstrings(python_of):
    java = """
    // per task
    private int seen = 1; // so far

    /**
     * Counts one "thing".
     * @param in what was seen
     */
    long count(String in, double[] weights) {
        /* first */
        return seen /* inside */ + 1L; // last
    }"""
    python = '''class A:
    def __init__(self) -> None:
        # per task
        self.seen = 1  # so far

    def count(self, in_: str, weights: list[float]) -> int:
        """Counts one "thing".
        @param in what was seen
        """
        # first
        # inside
        return self.seen + 1  # last
'''
    assert python_of(java).endswith("import annotations\n\n\n" + python)


def test_writables_and_enums_keep_their_java_names(python_of):
    python = python_of("enum Kind { ONE } static class Word extends Text { } static class Other { }")
    assert [line.strip() for line in python.splitlines() if "JAVA_NAME" in line] == [
        'JAVA_NAME = nonmember("A$Kind")',
        'JAVA_NAME = "A$Word"',
    ]


def test_a_long_line_is_broken(python_of):
    arguments = ", ".join(f'"argument {number}" + (n > {number} ? n : 0)' for number in range(20))
    python = python_of(
        f"boolean f(int n) {{ return {' && '.join(['n != 123456789'] * 20)} && List.of({arguments}).isEmpty(); }}"
    )
    assert max(map(len, python.splitlines())) <= 120
