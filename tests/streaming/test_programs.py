"""How programs are found, started, heard and ended."""

import os
import tarfile
import time

import pytest

from tests.streaming.jobs import script

NO_REDUCER = ("-reducer", "NONE")
MANY_LINES = b"".join(b"%d\n" % number for number in range(500_000))
RAISING = "#!/usr/bin/env python3\nimport sys\nfor line in sys.stdin:\n    assert line != 'four\\n', 'too many'\n"
UPPER = "#!/usr/bin/env python3\nimport sys\nsys.stdout.write(sys.stdin.read().upper())\n"


def printed(outcome):
    return [line.removesuffix("\t") for line in outcome.output.decode().splitlines()]


def shell(commands):
    return "-mapper", f"sh {script('mapper.sh', 'cat >/dev/null; ' + commands)}", *NO_REDUCER


def test_a_command_is_cut_at_spaces_and_quotes(either):
    _, command, *rest = shell('for word; do echo "[$word]"; done')
    outcome = either("-mapper", command + r""" a'b c'd "" 'x"y' e\ $HOME ${user.name} 1+1%20 'open""", *rest, data=b"")
    assert printed(outcome) == [
        "[a]",
        "[b c]",
        "[d]",
        '[x"y]',
        "[e\\]",
        "[$HOME]",
        "[${user.name}]",
        "[1+1%20]",
        "[open]",
    ]


def test_a_command_quoted_twice_and_the_first_of_two_mappers_run(either):
    assert either("-mapper", '"tr a b"', "-mapper", "false", data=b"a\n").output == b"b\t\n"


def test_a_script_needs_neither_a_first_line_nor_a_run_bit(stream):
    reducer = script("test/reducer.sh", "grep hadoop\n", 0o644)
    outcome = stream("-mapper", "cat", "-reducer", reducer, "-file", reducer, data=b"hello world\nbye hadoop\n")
    assert outcome.output == b"bye hadoop\t\n"
    assert reducer.stat().st_mode & 0o111 == 0


@pytest.mark.parametrize(
    ("first_line", "cause"),
    [("#!/usr/bin/env nopython\n", "interpreter nopython"), ("#!/bin/sh\r\n", "carriage return")],
)
def test_a_bad_first_line_is_named(stream, first_line, cause):
    outcome = stream("-file", script("m", first_line + "cat\n"), "-mapper", "m", data=b"a\n")
    assert outcome.failed_with(cause)
    assert "status 127" not in outcome.log


def test_a_script_with_windows_line_endings_is_not_handed_to_a_shell(stream):
    script("m.sh", "grep a\r\n")
    assert stream("-mapper", "sh -e m.sh", data=b"a\n").failed_with("m.sh", "Windows line endings")
    script("m.py", "\ufeff" + UPPER.replace("\n", "\r\n"))
    assert stream("-mapper", "python3 m.py").output == b"A\t\n"


def test_a_scripts_name_may_hold_spaces_and_accents(stream):
    mapper = script("mes tâches/le mapper (1).py", UPPER)
    assert stream("-mapper", mapper, data=b"a\n").output == b"A\t\n"
    assert stream("-file", mapper, "-mapper", mapper.name).output == b"A\t\n"


@pytest.mark.hadoop
def test_the_real_jar_on_the_same_slips(real):
    assert "code 127" in real("-mapper", script("m", "#!/usr/bin/env nopython\n"), data=b"a\n").log
    assert "code 127" in real("-mapper", script("m", "#!/usr/bin/env sh\r\ncat\n")).log
    assert "code 1\n" in real("-mapper", "cat | sort").log
    assert real("-mapper", script("m", "grep a\n")).output == b"a\t\n"
    assert real("-mapper", "head -n 1", data=MANY_LINES).status == 1
    assert real("-mapper", "cat", "-D", "a=1", data=b"SEQUEL\n").status == 1
    assert real("-mapper", "cat", "-inputformat", "AutoInputFormat").status == 1
    assert real("-mapper", "false", "-mapdebug", script("debug.sh", f"touch {real.folder}/ran")).status == 1
    assert not (real.folder / "ran").exists()


def test_no_shell_reads_the_command(stream):
    assert stream("-mapper", "cat | sort", data=b"b\na\n").failed_with("bash -c 'cat | sort'")
    outcome = stream("-mapper", "bash -c 'cat | sort'", *NO_REDUCER)
    assert outcome.output == b"a\t\nb\t\n"
    assert "No shell" not in outcome.log


def test_a_missing_program_is_named(stream):
    assert stream("-mapper", "nowhere.py", data=b"a\n").failed_with("nowhere.py is neither in the task's folder")


def test_a_failure_shows_the_end_of_stderr_and_the_input_file(stream, folder):
    outcome = stream("-mapper", script("m.py", RAISING), data=b"three\nfour\nfive\n")
    assert outcome.failed_with(
        f"{folder}/in, lines 1 to 3", "status 1", "Its stderr ended with:", "AssertionError: too many"
    )


@pytest.mark.parametrize("step", ["combiner", "reducer"])
def test_a_failure_names_its_step(stream, step):
    assert stream("-mapper", "cat", f"-{step}", "sh -c 'exit 3'", data=b"a\n").failed_with(f"the {step} (", "status 3")


@pytest.mark.parametrize("data", [b"0\n1\n", MANY_LINES], ids=["small", "large"])
def test_a_program_that_stops_reading_is_judged_by_its_status(stream, data):
    outcome = stream("-mapper", "head -n 1", data=data)
    assert outcome.output == b"0\t\n"
    assert outcome.counters["Map input records"] == data.count(b"\n")
    assert stream("-mapper", "sh -c 'head -n 1; exit 7'").failed_with("status 7")
    assert stream("-mapper", "cat", "-reducer", "head -n 1").output == b"0\t\n"


def test_a_program_may_close_its_output_and_read_on(stream, folder):
    assert stream("-mapper", f"sh -c 'exec wc -l > {folder}/count'", data=MANY_LINES).output == b""
    assert int((folder / "count").read_text()) == 500_000


def test_any_status_can_be_allowed(either):
    assert either("-mapper", "grep z", data=b"a\n").status == 1
    assert either("-Dstream.non.zero.exit.is.failure=false", "-mapper", "grep z").output == b""


def test_a_reducer_with_no_input_still_runs(either):
    assert either("-mapper", "cat", "-reducer", "false", data=b"").status == 1


def test_output_from_the_background_is_waited_for(stream):
    # The real jar gives the same on most runs, but now and then loses the late line.
    assert printed(stream(*shell("(sleep 0.3; echo late) & echo early"), data=b"a\n")) == ["early", "late"]


def test_a_failure_does_not_wait_for_the_background(stream):
    assert stream(*shell("sleep 600 & exit 4"), data=b"a\n").failed_with("status 4")


def test_a_flood_on_stderr_blocks_nothing(stream):
    flood = "sh -c 'yes noise-noise-noise | head -n 50000 >&2; cat'"
    assert stream("-mapper", flood, *NO_REDUCER, data=MANY_LINES).counters["Map output records"] == 500_000


def is_gone(pid):
    for _ in range(200):
        if os.popen(f"ps -o stat= -p {pid}").read().strip()[:1] in ("", "Z"):
            return True
        time.sleep(0.05)
    return False


@pytest.mark.parametrize("idling", ["wait", "while :; do echo noise >&2; sleep 0.01; done"])
def test_the_timeout_ends_a_program_that_never_reads_and_its_children(stream, folder, idling):
    mapper = script("m.sh", f"sleep 600 & echo $$ $! > {folder}/pids; {idling}")
    assert stream("-Dmapreduce.task.timeout=1500", "-mapper", mapper, data=MANY_LINES).failed_with("task.timeout")
    assert all(map(is_gone, (folder / "pids").read_text().split()))


def test_reports_become_counters(either):
    reports = [
        "counter:g,n,2",
        "counter:g,n,3 ",
        "counter:g,minus,-1",
        "counter:g,bad, 2",
        "counter:g,a,b,1",
        "status:hi",
    ]
    outcome = either(*shell("".join(f"echo 'reporter:{report}' >&2;" for report in reports)), data=b"a\n")
    assert {name: outcome.counters.get(name) for name in ("n", "minus", "bad", "a")} == {
        "n": 5,
        "minus": -1,
        "bad": None,
        "a": None,
    }


def test_only_reports_that_make_no_sense_reach_the_log(stream):
    lines = "echo '>status:fine' >&2; echo '>counter:g,n,1' >&2; echo '>counter:g,1' >&2"
    log = stream("-Dstream.stderr.reporter.prefix=>", *shell(lines), data=b"a\n").log
    assert [line for line in log.splitlines() if line.startswith(">")] == [">counter:g,1"]


def test_settings_are_variables_under_old_and_new_names(either, folder):
    names = "$map_input_file $mapreduce_map_input_file $mapred_task_partition $mapreduce_task_ismap $my_own_1 $A"
    outcome = either("-Dmy.own-1=x", "-cmdenv", "A=b=c", *shell(f"echo {names}"), data=b"a\n")
    assert printed(outcome) == [f"file:{folder}/in file:{folder}/in 0 true x b=c"]


def test_cmdenv_values_arrive_whole_and_secret_ones_are_not_shown(stream):
    values = ["-cmdenv", "A=-Dx=1  y=2 \\", "-cmdenv", "B=", "-cmdenv", "DB_PASSWORD=open sesame"]
    outcome = stream(*values, "-verbose", *shell('printf "[%s]\\n" "$A" "${B-unset}" "$DB_PASSWORD"'), data=b"a\n")
    assert printed(outcome) == ["[-Dx=1  y=2 \\]", "[]", "[open sesame]"]
    assert "STREAM: stream.addenvironment=" in outcome.log
    assert "sesame" not in outcome.log


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["-Dmapred.child.env=A=1,B=x,y"], "1 x,y"),
        (["-Dmapred.child.env=A=1,B=2", "-Dmapreduce.map.env=A=3", "-Dmapreduce.reduce.env=B=4"], "3 unset"),
        (["-Dmapred.map.child.env=A=$OUTER:lib, B=2", "-Dmapreduce.map.env.B=x,C=y"], "outer:lib x,C=y"),
        (["-Dmapreduce.map.env=A=1,B=2", "-cmdenv", "A=$OUTER"], "$OUTER 2"),
    ],
)
def test_programs_get_the_variables_that_a_cluster_sets(stream, monkeypatch, options, expected):
    monkeypatch.setenv("OUTER", "outer")
    assert printed(stream(*options, *shell('echo "$A ${B-unset}"'), data=b"a\n")) == [expected]


def test_a_side_file_in_the_work_output_folder_is_committed(stream):
    side = 'folder=${mapred_work_output_dir#file:}; mkdir -p "$folder"; echo s > "$folder/side"'
    assert (stream(*shell(side), data=b"a\n").folder / "side").read_text() == "s\n"


@pytest.mark.parametrize("runner", ["local", "inline"])
def test_each_task_has_a_folder_of_its_own(stream, folder, runner):
    for name in ("in/a", "in/b", "notes"):
        script(name, "mine\n")
    assert printed(stream("-jt", runner, *shell("echo x >> notes; cat notes"))) == ["x", "x"]
    assert (folder / "notes").read_text() == "mine\n"


def test_shipped_files_and_archives_go_by_their_short_names(stream, folder):
    with tarfile.open("d.tgz", "w:gz") as archive:
        archive.add(script("src/w.txt", "packed\n"), "w.txt")
    files = [
        "-file",
        script("src/é 1,2", "one\n"),
        script("src/b", "two\n"),
        "-files",
        "src/b#c",
        "-cacheFile",
        "src/b#d",
    ]
    outcome = stream(*files, "-archives", "d.tgz#lk", *shell("cat lk/w.txt 'é 1,2' b c d"), data=b"a\n")
    assert printed(outcome) == ["packed", "one", "two", "two", "two"]


@pytest.mark.parametrize(
    "command",
    ["m.py", "./m.py", "python3 m.py", "code/m.py", "python3 ./code/m.py", "python3 ../m.py", "../m.py", "m.R",
     "sh -c 'python3 m.py|cat'"],
)  # fmt: skip
def test_a_script_in_the_callers_folder_needs_no_shipping(stream, monkeypatch, command):
    for name in ("m.py", "here/m.py", "here/m.R", "here/code/m.py"):
        script(name, UPPER, 0o644)
    monkeypatch.chdir("here")
    assert stream("-mapper", command, data=b"a\n").output == b"A\t\n"


@pytest.mark.hadoop
def test_the_real_jar_finds_scripts_in_the_callers_folder(hadoop, folder):
    script("m.py", UPPER, 0o644)
    script("in", "a\n")
    hadoop.spawn(
        "streaming", "-input", "in", "-output", "out", "-mapper", "m.py", "-reducer", "python3 m.py", cwd=folder
    )
    assert (folder / "out/part-00000").read_text() == "A\t\n"


def test_such_a_script_imports_its_neighbours(stream):
    script("neighbour.py", "print('next door')")
    script("m.py", "import neighbour")
    assert stream("-mapper", "python3 m.py", data=b"").output == b"next door\t\n"


def test_a_shipped_file_and_a_system_program_beat_the_callers_files(stream):
    script("m.sh", "echo local")
    script("cat", "not a program", 0o644)
    outcome = stream("-file", script("other/m.sh", "echo shipped"), "-mapper", "sh m.sh", "-reducer", "cat", data=b"")
    assert outcome.output == b"shipped\t\n"


@pytest.mark.parametrize(("source", "name"), [("open('stop.txt')", "stop.txt"), ("import words", "words.py")])
def test_a_file_that_was_left_behind_is_pointed_out(stream, source, name):
    script(name, "")
    assert stream("-file", script("m.py", source), "-mapper", "python3 m.py", data=b"").failed_with(f"-files {name}")


DEBUG = 'echo "saw: $(cat "$2")"; echo "because: $(cat "$3")"; grep -c mapreduce.job.id "$4"; cat "$1" "$4" >&2'


@pytest.mark.parametrize(("step", "option"), [("-mapper", "-mapdebug"), ("-reducer", "-reducedebug")])
def test_a_debug_script_looks_into_a_failed_attempt(stream, step, option):
    script("debug.sh", DEBUG, 0o644)
    outcome = stream("-Ddb.password=sesame", step, "sh -c 'echo ouch >&2; exit 2'", option, "./debug.sh", data=b"a\n")
    assert outcome.failed_with("saw: ouch", "because: the ", "status 2", "<name>mapreduce.job.id</name>")
    assert "sesame" not in outcome.log
    assert "saw:" not in stream(step, "cat", option, "./debug.sh").log


def test_a_debug_script_that_cannot_run_hides_nothing(stream):
    assert stream("-mapper", "false", "-mapdebug", "absent.sh", data=b"").failed_with("absent.sh", "(false) exited")


@pytest.mark.servers
def test_programs_run_on_spark_with_their_files_and_counters(stream, spark_cluster):
    with tarfile.open("d.tgz", "w:gz") as archive:
        archive.add(script("src/w.txt", "packed\n"), "w.txt")
    mapper = script("src/m.sh", 'cat - lk/w.txt; echo "$A"; echo reporter:counter:g,n,2 >&2', 0o644)
    settings = [f"-D{name}={value}" for name, value in spark_cluster.settings.items()]
    shipped = ["-file", mapper, "-archives", "d.tgz#lk", "-cmdenv", "A=b c"]
    outcome = stream(*settings, "-jt", spark_cluster.url, *shipped, "-mapper", "m.sh", "-reducer", "cat", data=b"a\n")
    assert printed(outcome) == ["a", "b c", "packed"]
    assert outcome.counters["n"] == 2
