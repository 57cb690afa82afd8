"""What cannot be ported exactly is refused, all at once, with file, line and reason."""

import pytest


@pytest.mark.parametrize(
    ("members", "reason"),
    [
        ('boolean f(String s) { return s == "a"; }', "== on strings"),
        ("boolean f(Integer a, Integer b) { return a == b; }", "== on boxed numbers"),
        ("boolean f(Object o) { return o instanceof Character; }", "cannot tell it from a String"),
        ("boolean f(Object o) { return o instanceof int[]; }", "no class that stands for int[]"),
        (
            "void f(Job job) { job.getCredentials(); }",
            "hadoopy does not have org.apache.hadoop.mapreduce.Job.getCredentials()",
        ),
        ("java.awt.Color colour;", "hadoopy does not have java.awt.Color"),
        ("Gson gson;", "Gson is neither in hadoopy nor among the sources"),
        ("void f(String s) { s.reverse(1); }", "String has no method reverse(int)"),
        ("boolean f(Map<Long, Text> m) { return m.containsKey(1); }", "Integer never equals Long"),
        ("boolean f(String s) { return s.equals('a'); }", "Character never equals String"),
        ("native void f();", "f is native"),
        ("@Override public void f() { }", "f() overrides nothing"),
        ("static class S extends java.io.OutputStream { public void write(int b) { } }", "would not call the methods"),
        ("static class B extends B { }", "B inherits from itself"),
        ("void f() { int x = 1 }", "syntax error: ; is missing"),
        ('void f() { int x = "a"; }', "String stands where int is needed"),
        ("int x = " + "(" * 5000 + "1" + ")" * 5000 + ";", "nests more than 1000 deep"),
        ("void f(int n) {" + "while (n > 0) {" * 30 + "n--;" + "}" * 31, "Python cannot compile"),
    ],
    ids=lambda text: text[:30],
)
def test_a_refusal_names_the_line_and_the_reason(refusals_of, members, reason):
    (refusal,) = refusals_of(members)
    assert refusal.startswith("A.java:2: ")
    assert reason in refusal


def test_every_refusal_is_given_and_none_that_only_follows_from_another(refusals_of):
    members = """void f(String s) {
        Missing first = Missing.make();
        first.use();
        Job job = Absent.make();
        if (job != null && s == "") s.nothing();
    }
    class Inner extends Gone { void g() { inherited(field); } }"""
    assert [refusal.split(":")[1] for refusal in refusals_of(members)] == ["3", "5", "6", "6", "8"]


def test_long_chains_that_real_programs_have_are_ported(python_of):
    chain = " else ".join(f"if (n == {number}) return {number * 2};" for number in range(300))
    text = " + ".join(f'"{number}," + n' for number in range(300))
    python = python_of(f"int f(int n) {{ {chain} return 0; }} String g(int n) {{ return {text}; }}")
    assert python.count("elif") == 299
    assert python.count("{n}") == 300
