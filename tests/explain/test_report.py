import os
import pathlib

import pytest

from hadoopy.explain import main
from tests.pipes.building import program


@pytest.mark.parametrize("runner", ["local", "inline"])
def test_word_count_is_shown_at_every_stage(desk, runner):
    result = desk.explain("run(combiner=Sum)", "-jt", runner, "-D", "mapreduce.job.reduces=2")
    assert (result.status, result.printed) == (0, "")
    assert "The sample is this job's whole input: 2 records in 2 splits" in result.prose
    assert result.stage("Split") == ["map 0 input/file02, bytes 0–27", "map 1 input/file01, bytes 0–21"]
    assert result.stage("Read") == ["map 0 (0, Hello Hadoop Goodbye Hadoop)", "map 1 (0, Hello World Bye World)"]
    assert result.stage("Map")[:4] == ["map 0 (Hello, 1)", "(Hadoop, 1)", "(Goodbye, 1)", "(Hadoop, 1)"]
    assert " ".join(result.stage("Partition")).startswith(
        "map 0 to reducer 0: (Hadoop, 1) (Goodbye, 1) (Hadoop, 1) to reducer 1: (Hello, 1) map 1"
    )
    assert result.stage("Sort")[:4] == ["map 0 to reducer 0:", "(Goodbye, 1)", "(Hadoop, 1)", "(Hadoop, 1)"]
    assert " ".join(result.stage("Combine")).startswith(
        "map 0 in: (Goodbye, [1]) (Hadoop, [1, 1]) (Hello, [1]) out: (Goodbye, 1) (Hadoop, 2) (Hello, 1) map 1"
    )
    assert {"(Hadoop, [2])", "reducer 1 (Bye, [1])", "(Hello, [1, 1])"} <= set(result.stage("Shuffle"))
    assert "(Hello, 2)" in result.stage("Reduce")
    assert result.stage("Output")[:3] == ["reducer 0 part-r-00000:", "Goodbye 1", "Hadoop 2"]
    assert "the answer stays the same with the combiner run zero, one and several times" in result.prose
    assert not pathlib.Path(os.environ["XDG_STATE_HOME"]).exists()


VERSE = """Tyger Tyger burning bright in the forests of the night
what immortal hand or eye could frame thy fearful symmetry
in what distant deeps or skies burnt the fire of thine eyes
on what wings dare he aspire what the hand dare seize the fire
and what shoulder and what art could twist the sinews of thy heart
"""


def test_a_small_input_shows_whole(desk):
    desk.set_input(VERSE * 3 + "a\n" * 15)
    result = desk.explain("run()")
    assert "whole input: 30 records" in result.prose and "more" not in result.report
    assert len(result.stage("Sort")) == 3 * len(VERSE.split()) + 15


def test_the_few_rows_that_are_shown_can_be_followed_to_the_output(desk):
    desk.set_input(VERSE)
    result = desk.explain("run(combiner=Sum)", "--rows", "3")
    for stage in ("Map", "Sort", "Combine", "Shuffle", "Reduce", "Output"):
        assert all(word in " ".join(result.stage(stage)) for word in ("Tyger", "burning")), stage
    assert result.stage("Map")[3:] == [f"… {len(VERSE.split()) - 3} more"]


def test_a_secondary_sort_shows_each_groups_records_in_order(desk):
    desk.set_input("1 9\n2 5\n1 3\n")
    result = desk.command("examples", "secondarysort", "input", "out")
    head, first, second, alone = result.stage("Shuffle")
    assert head.endswith("[3, 9])") and first.endswith(", 3)") and second.endswith(", 9)") and alone.endswith("[5])")


def test_empty_values_can_be_seen_and_only_control_characters_are_spelled_out(desk):
    text = "\U0001f469\u200d\U0001f4bb\u3000\U0001fae8\xa0"
    desk.set_input(f"{text}\n{text}\n")
    result = desk.command("streaming", "-input", "input", "-output", "out", "-mapper", "cat", "-reducer", "cat")
    assert f'({text}, ["", ""])' in result.report


def test_a_mean_as_combiner_is_caught(desk):
    result = desk.explain(desk.set_mean_job())
    assert result.stage("Reduce") == ["reducer 0 (k, 4.0)"]
    assert "combined once in each map: (k, 4.0) combined in two rounds: (k, 5.0)" in result.prose


def test_ten_gigabytes_are_sampled_and_the_report_says_so(desk):
    desk.set_input("")
    with open(desk.folder / "input/0", "wb") as sparse:
        for start in range(0, 10 << 30, 1 << 30):
            sparse.seek(start)
            sparse.write(b"a b\n" * 30)
        sparse.truncate(10 << 30)
    result = desk.explain("run()", "-D", "fs.local.block.size=1g", options=["--records", "3", "--rows", "2"])
    assert "This is a sample: 12 records from the start of 4 splits, out of 10 splits, 10.0 GB" in result.prose
    assert result.stage("Split")[-1] == "map 9 input/0, bytes 9,663,676,416–10,737,418,239, 1.0 GB"
    assert result.stage("Read")[:3] == ["map 0 (0, a b)", "(4, a b)", "… 1 more; the sample ends here"]
    assert result.stage("Reduce") == ["reducer 0 (a, 12)", "(b, 12)"]


def test_a_mapper_that_never_stops_writing_is_stopped(desk):
    desk.set_input("seed")
    result = desk.explain("""
        class Endless(Mapper):
            def map(self, key, value, context):
                while True:
                    context.write("k", 1)
        run(mapper=Endless)
    """)
    assert result.stage("Reduce") == ["reducer 0 (k, 5000)"]
    assert "explain stopped 1 task" in result.prose


def test_a_job_without_reducers_skips_the_combiner_and_says_so(desk):
    result = desk.explain("run(combiner=Sum)", "-D", "mapreduce.job.reduces=0")
    assert result.stage("Output")[:2] == ["map 0 part-m-00000:", "Hello 1"]
    assert "With no reducers, nothing is sorted or combined" in result.prose and "Check" not in result.prose


def test_a_failing_map_is_shown_up_to_its_failure(desk):
    desk.set_input("a 1\nb x\nc 3\n")
    result = desk.explain("""
        class Parse(Mapper):
            def map(self, key, value, context):
                context.write(value.toString()[0], int(value.toString()[2]))
        if not run(mapper=Parse):
            raise RuntimeError("gave up")
    """)
    assert result.status == 1
    assert result.stage("Read") == ["map 0 (0, a 1)", "(4, b x)"]
    assert result.stage("Map") == ["map 0 (a, 1)"]
    assert "input/0, byte 4: ValueError" in result.prose and "int(value.toString()[2])" in result.report
    assert "Sort" not in result.report and "gave up" not in result.report


def test_a_reducer_that_dies_leaves_its_trace(desk):
    result = desk.explain("""
        class Dies(Sum):
            def reduce(self, key, values, context):
                if key.toString() == "Hadoop":
                    os._exit(3)
                super().reduce(key, values, context)
        run(reducer=Dies)
    """)
    assert result.status == 1 and "The job failed: reduce task 0" in result.report
    assert result.stage("Reduce") == ["reducer 0 (Bye, 1)", "(Goodbye, 1)"]


def test_each_task_starts_from_the_drivers_state(desk):
    result = desk.explain("""
        class Count(Mapper):
            lines = 0
            def map(self, key, value, context):
                Count.lines += 1
                context.write("lines", Count.lines)
        run(mapper=Count)
    """)
    assert result.stage("Shuffle") == ["reducer 0 (lines, [1, 1])"]


def test_a_later_job_reads_an_earlier_ones_sample_output(desk):
    (desk.folder / "input/file01").write_text("Hello World Bye World Hello\n")
    result = desk.command("examples", "grep", "input", "out", "H[a-z]+")
    assert result.status == 0 and "Job 2 of 2" in result.report
    assert result.stage("Output", 0)[1:] == ["(Hadoop, 2)", "(Hello, 3)"]
    assert result.stage("Output", 1)[1:] == ["3 Hello", "2 Hadoop"]


def test_a_program_that_loops_is_stopped(desk):
    result = desk.explain("while True:\n    run()\n    fs.delete(Path('out'), True)", options=["--jobs", "2"])
    assert result.status == 0 and "explain stopped the program after 2 jobs" in result.prose


def test_a_streaming_job_shows_its_commands_and_is_checked(desk):
    desk.set_input("k\t1\n", "k\t3\n", "k\t8\n")
    desk.write({"mean.awk": '{ sum += $2 } END { print $1 "\\t" sum / NR }'})
    mean = "awk -f mean.awk"
    job = ["-input", "input", "-output", "out", "-mapper", "cat", "-combiner", mean, "-reducer", mean]
    result = desk.command("streaming", *job, "-file", "mean.awk")
    assert "3. Map  cat" in result.report and f"Reduce  {mean}" in result.report
    assert result.stage("Shuffle") == ["reducer 0 (k, [1, 3, 8])"]
    assert "combined in two rounds: (k, 5)" in result.prose


def test_a_streaming_mapper_that_never_stops_is_stopped(desk):
    desk.set_input("seed\n")
    result = desk.command("streaming", "-input", "input", "-output", "out", "-mapper", "yes", "-reducer", "NONE")
    assert result.status == 0 and "explain stopped 1 task" in result.prose


def test_compressed_output_is_shown_as_its_lines(desk):
    result = desk.explain("run()", "-D", "mapreduce.output.fileoutputformat.compress=true")
    assert result.stage("Output")[1] == "Bye 1"


def test_records_stay_text_and_secrets_are_masked(desk):
    desk.set_input("\x1b[2J caf\udce9 \u202eevil hunter22 " + "x" * 1000)
    result = desk.explain("run()", "-D", "db.password=hunter22", "-D", "name=\x1b]0;hunter22\a")
    assert {"(\\x1b[2J, 1)", "(caf\\xe9, 1)", "(\\u202eevil, 1)", "(<redacted>, 1)"} <= {
        line.removeprefix("map 0 ") for line in result.stage("Map")
    }
    assert not {"\x1b", "\a"} & set(result.report) and "hunter22" not in result.report
    assert "x" * 201 not in result.report


@pytest.mark.parametrize(
    "source, message",
    [("print('usage')\nsys.exit(2)", "submitted no job"), ("run('absent')", "Input path does not exist")],
)
def test_a_program_that_runs_no_job_says_why_and_gets_no_page(desk, source, message):
    result = desk.explain(source, "--html", "page.html")
    assert (result.status, result.report) == (1, "") and message in result.printed
    assert not (desk.folder / "page.html").exists()


def test_the_page_never_replaces_a_program(tmp_path):
    (program := tmp_path / "job.py").write_text("pass")
    with pytest.raises(FileExistsError, match="is not a web page"):
        main(["--html", str(program), "input", "out"])


def test_a_bad_option_is_refused(capsys):
    assert main(["--records", "0", "job.py"]) == 2
    assert "not a whole number above 0" in capsys.readouterr().err


@pytest.mark.parametrize("settings", [[], ["-Dhadoopy.fs.standin=."]], ids=["disk", "stand-in"])
def test_a_scripts_side_files_are_shown_and_not_kept(desk, settings):
    desk.write({"side.sh": 'work=${mapreduce_task_output_dir#file:}; mkdir -p "$work"; head -c 11 > "$work/side"'})
    job = ["-input", "/input/file01" if settings else "input/file01", "-output", "/out" if settings else "out"]
    result = desk.command("streaming", *settings, *job, "-mapper", "side.sh")
    assert result.stage("Output")[-2:] == ["side:", "Hello World"]
    assert "A real run would" not in result.prose


def test_a_command_with_hadoops_own_jar_is_explained_as_typed(desk):
    job = ["-input", "input", "-output", "out", "-mapper", "cat"]
    assert "3. Map  cat" in desk.command("jar", "lib/hadoop-streaming-3.5.0.jar", *job).report


def test_the_jobs_options_belong_after_the_program(desk):
    result = desk.command("-Da=b", "examples", "wordcount", "input", "out")
    assert result.status == 2 and "go after the program" in result.printed


def test_a_pipes_program_is_shown_by_name_and_its_own_writer_leaves_nothing(desk):
    own = ["-Dparts.reader=on", "-Dparts.writer=on", "-program", str(program("parts"))]
    result = desk.command("pipes", *own, "-input", "input", "-output", "out")
    assert "3. Map  parts" in result.report and "reads its splits for itself" in result.prose
    assert result.stage("Output")[:2] == ["reducer 0 arrows-0:", "Bye -> 1"]


ROWS = """
class ByCity(Mapper):
    def map(self, key, row, context):
        context.write((row["city"], 1), {"name": row["name"], "tags": [1, 2]})

class Count(Reducer):
    def reduce(self, key, values, context):
        context.write(None, {"city": key[0], "people": len(list(values))})

def convert(source, reader, target, writer, mapper=Mapper, reducer=None):
    job = Job(conf)
    job.setMapperClass(mapper)
    job.setInputFormatClass(reader)
    job.setOutputFormatClass(writer)
    job.setMapOutputKeyClass(tuple)
    job.setMapOutputValueClass(dict)
    job.setReducerClass(reducer) if reducer else job.setNumReduceTasks(0)
    FileInputFormat.addInputPath(job, source)
    FileOutputFormat.setOutputPath(job, target)
    job.waitForCompletion(True)

class Rows(Mapper):
    def map(self, key, row, context):
        context.write(None, row)

convert("input", CsvInputFormat, "a", ParquetOutputFormat, ByCity, Count)
convert("a", ParquetInputFormat, "b", AvroOutputFormat, Rows)
convert("b", AvroInputFormat, "c", CsvOutputFormat, Rows)
"""


def test_rows_and_pythons_own_values_are_shown_through_each_format(desk):
    desk.set_input("name,city\nAda,Oslo\nBo,Oslo\n")
    result = desk.explain(ROWS)
    assert result.status == 0, result.report + result.printed
    assert result.stage("Read")[0] == "map 0 (10, {'name': 'Ada', 'city': 'Oslo'})"
    assert result.stage("Sort")[0] == "map 0 (('Oslo', 1), {'name': 'Ada', 'tags': [1, 2]})"
    assert result.stage("Output")[1:] == result.stage("Output", 1)[1:] == ["{'city': 'Oslo', 'people': 2}"]
    assert result.stage("Output", 2)[1:] == ["city,people", "Oslo,2"]


def test_a_batch_mapper_gets_a_batch_of_the_sample(desk):
    desk.set_input("a b\nc a\nd\n")
    source = """
        import pyarrow.compute as pc
        class Batches(BatchMapper):
            def mapBatch(self, batch, context):
                context.writeBatch(pc.list_flatten(pc.ascii_split_whitespace(batch["line"])), 1)
        run(mapper=Batches)
    """
    result = desk.explain(source, options=["--records", "2"])
    assert result.stage("Read") == ["map 0 a b", "c a", "the sample ends here"]
    assert result.stage("Reduce") == ["reducer 0 (a, 2)", "(b, 1)", "(c, 1)"]


def test_java_source_is_explained(desk):
    desk.write(
        {
            "Copy.java": """
            import org.apache.hadoop.fs.Path;
            import org.apache.hadoop.mapred.*;
            public class Copy {
              public static void main(String[] args) throws Exception {
                JobConf job = new JobConf();
                FileInputFormat.setInputPaths(job, new Path("input/file01"));
                FileOutputFormat.setOutputPath(job, new Path("out"));
                JobClient.runJob(job);
              }
            }"""
        }
    )
    result = desk.command("Copy.java")
    assert result.stage("Output")[1:] == ["0 Hello World Bye World"] and "A real run" not in result.prose
