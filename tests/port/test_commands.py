"""`hadoopy port`, and Java source wherever a program or a library is taken."""

import os
import zipfile
from pathlib import Path

import pytest

from hadoopy.cli import main

WORD_COUNT = (Path(__file__).parent / "cases/book-new-wordcount/Main.java").read_text()
HELLO = 'public class Hello { public static void main(String[] args) { System.out.println("héllo " + args.length); } }'
CIRCLE = {
    "src/io/app/Driver.java": """package io.app;
        import in.lib.Helper;
        import com.google.unused.Thing;
        public class Driver extends Base {
            public static int calls;
            public static final String NAME = "driver";
            public static void main(String[] args) {
                System.out.println(Helper.describe() + calls + new Driver().base());
            }
        }""",
    "src/io/app/Base.java": "package io.app; class Base { String base() { return Driver.NAME; } }",
    "src/in/lib/Helper.java": """package in.lib;
        public class Helper {
            public static String describe() { return io.app.Driver.NAME + ++io.app.Driver.calls; }
        }""",
}


@pytest.fixture
def command(java, capsys):
    def run(files, line):
        java(files)
        return main(line.split()), *capsys.readouterr()

    return run


def written():
    return sorted(str(path) for path in Path("out").rglob("*.*"))


def test_modules_mirror_the_packages_and_may_import_each_other(command, hadoopy):
    assert command(CIRCLE, "port src -o out")[0] == 0
    assert written() == ["out/in_/lib/Helper.py", "out/io_/app/Base.py", "out/io_/app/Driver.py"]
    done = hadoopy("jar", "out", "io.app.Driver", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert done.stdout == "driver11driver\n"
    assert "hadoopy.util.program" in done.stderr and "hadoopy.port" not in done.stderr


def test_nothing_is_replaced_without_force(command):
    status, _, errors = command({"Hello.java": HELLO, "out/Hello.py": "edited"}, "port Hello.java -o out")
    assert (status, Path("out/Hello.py").read_text()) == (1, "edited")
    assert "--force" in errors
    assert command({}, "port Hello.java -o out --force")[0] == 0
    assert "class Hello:" in Path("out/Hello.py").read_text()


def test_a_refusal_writes_nothing(command):
    status, _, errors = command({"Hello.java": HELLO, "Bad.java": "class Bad {\nMissing field; }"}, "port . -o out")
    assert (status, written()) == (1, [])
    assert errors.startswith("./Bad.java:2: Missing is")


def test_a_driver_takes_only_what_it_reaches_and_the_nearest_of_two(command):
    files = {
        "ch1/Driver.java": "class Driver { int n = Parser.N; }",
        "ch1/lib/Parser.java": "class Parser { static int N = 1; }",
        "ch0/Parser.java": "class Parser { static int N = 0; }",
        "ch0/Broken.java": b"class Broken { \xff",
    }
    assert command(files, "port . --main Driver -o out")[0] == 0
    assert written() == ["out/Driver.py", "out/Parser.py"]
    assert "= 1" in Path("out/Parser.py").read_text()
    assert "has the same class" in command({}, "port ch0/Parser.java ch1 -o both")[2]


def test_another_chapters_class_does_not_hide_an_import(command):
    files = {"ch1/Driver.java": "import java.util.*; class Driver { Map m; }", "ch2/Map.java": "class Map { }"}
    assert command(files, "port . --main Driver -o out")[0] == 0
    assert written() == ["out/Driver.py"]


def test_what_lombok_would_write_is_not_left_out_in_silence(command):
    errors = command({"Bean.java": "import lombok.Data;\n@Data class Bean { int n; }"}, "port Bean.java")[2]
    assert errors.startswith("Bean.java:2: Lombok writes code for @Data")


def test_one_file_finds_classes_in_the_other_modules_of_its_project(command):
    files = {"pom.xml": "", "ch1/pom.xml": "", "ch1/src/Driver.java": "class Driver { Parser parser; }"}
    assert command(files | {"common/src/Parser.java": "class Parser { }"}, "port ch1/src/Driver.java -o out")[0] == 0
    assert written() == ["out/Driver.py", "out/Parser.py"]


@pytest.mark.parametrize(
    ("data", "option"),
    [
        (b"\xef\xbb\xbf" + f"// hi\r\n{HELLO}\r\n".encode(), ""),
        (f"// hi\n{HELLO}".encode("utf-16"), ""),
        (f"// hi\r{HELLO}".encode("gb18030"), "--encoding GB18030"),
    ],
)
def test_a_source_reads_the_same_however_it_was_saved(command, data, option):
    clean = command({"Hello.java": f"// hi\n{HELLO}"}, "port Hello.java")
    assert "héllo" in clean[1]
    assert command({"Hello.java": data}, f"port Hello.java {option}") == clean


def test_another_encoding_is_not_guessed(command):
    errors = command({"Hello.java": f"\n{HELLO}".encode("latin-1")}, "port Hello.java")[2]
    assert errors.startswith("Hello.java:2: the text is not utf-8. Name the files' encoding")


def test_fixed_places_and_a_reduce_that_overrides_nothing_are_noted(command):
    source = """class A extends org.apache.hadoop.mapreduce.Reducer<String, String, String, String> {
        String input = "hdfs://master:9000/in";
        String output = "D:\\\\out";
        void reduce(String key, java.util.Iterator<String> values, Context context) { } }"""
    status, _, errors = command({"A.java": source}, "port A.java")
    assert status == 0
    assert [line.partition(";")[0] for line in errors.splitlines()] == [
        "A.java:2: note: the program names hdfs://master:9000",
        "A.java:3: note: the program names D:\\out",
        "A.java:4: note: reduce(String,Iterator,Context) does not override reduce, so Hadoop never calls it",
    ]


def test_a_compiled_jar_is_asked_for_its_source(command, java):
    with zipfile.ZipFile("wc.jar", "w") as archive:
        archive.writestr("WordCount.class", b"\xca\xfe\xba\xbe")
    assert "Give its source" in command({}, "jar wc.jar WordCount")[2]


def test_the_cache_follows_the_sources_and_spares_the_translator(java, hadoopy, monkeypatch):
    java(CIRCLE)
    assert hadoopy("jar", "src/io/app/Driver.java", "Driver").stdout == "driver11driver\n"
    java({"src/io/app/Base.java": 'package io.app; class Base { String base() { return "!"; } }'})
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    first, second = (hadoopy("jar", "src/io/app/Driver.java") for _ in range(2))
    assert first.stdout == second.stdout == "driver11!\n"
    assert ("tree_sitter" in first.stderr, "tree_sitter" in second.stderr) == (True, False)


@pytest.mark.parametrize("launcher", ["fork", pytest.param("fresh", marks=pytest.mark.slow)])
def test_a_tasks_traceback_names_the_java_line(java, hadoopy, monkeypatch, launcher):
    monkeypatch.setenv("HADOOPY_LAUNCHER", launcher)
    source = WORD_COUNT.replace("sum += val.get();", "sum += val.get() / sum;")
    line = next(number for number, text in enumerate(source.splitlines(), 1) if "/ sum" in text)
    java({"Main.java": source, "in.txt": "a"})
    errors = hadoopy("jar", "Main.java", "-Dmapreduce.reduce.maxattempts=1", "in.txt", "out", status=1).stderr
    assert f'Main.java", line {line}, in reduce' in errors
    assert "val.get() / sum;" in errors


def test_streaming_takes_a_java_mapper(java, hadoopy):
    mapper = """package com.acme;
        import org.apache.hadoop.io.*;
        import org.apache.hadoop.mapred.*;
        public class Upper extends MapReduceBase implements Mapper<LongWritable, Text, Text, Text> {
            public void map(LongWritable at, Text line, OutputCollector<Text, Text> out, Reporter reporter)
                    throws java.io.IOException {
                out.collect(new Text(line.toString().toUpperCase()), new Text("" + at.get() / 4f));
            }
        }"""
    java({"Upper.java": mapper, "in.txt": "a\nb\n"})
    options = "-libjars Upper.java -input in.txt -output out -mapper com.acme.Upper -reducer cat"
    hadoopy("streaming", *options.split())
    assert Path("out/part-00000").read_text() == "A\t0.0\nB\t0.5\n"


@pytest.mark.slow
def test_explain_takes_java(java, hadoopy):
    java({"Main.java": WORD_COUNT, "in.txt": "elephant elephant"})
    assert "elephant" in hadoopy("explain", "Main.java", "in.txt", "out").stdout
    assert not Path("out").exists()


@pytest.mark.servers
def test_java_in_several_packages_runs_on_spark(java, hadoopy, free_spark_cluster):
    mapper = """package io.jobs;
        import org.apache.hadoop.io.*;
        public class Tagger extends org.apache.hadoop.mapreduce.Mapper<Object, Text, Text, IntWritable> {
            static final java.util.Map<String, String> TAGS = new java.util.HashMap<>();
            static { TAGS.put("a", Main.TAG); }
            public void map(Object key, Text line, Context context) throws java.io.IOException, InterruptedException {
                context.write(new Text(TAGS.get(line.toString())), new IntWritable(1));
            }
        }"""
    driver = WORD_COUNT.replace("setMapperClass(Map.class)", "setMapperClass(Tagger.class)").rstrip().removesuffix("}")
    java(
        {"Tagger.java": mapper, "Main.java": f'package io.jobs; {driver} static String TAG = "tag"; }}', "in": "a\na\n"}
    )
    settings = [f"-D{name}={value}" for name, value in free_spark_cluster.settings.items()]
    hadoopy("jar", "Main.java", "-jt", free_spark_cluster.url, *settings, Path("in").resolve(), Path("out").resolve())
    assert Path("out/part-r-00000").read_text() == "tag\t2\n"
