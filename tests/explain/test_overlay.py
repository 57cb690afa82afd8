"""Every run here also checks, in `Desk.command`, that no file of the user's has changed."""

import contextlib
import re
import sqlite3

import pytest

from tests.fs.places import place_fixture

place = place_fixture()


def test_an_existing_output_folder_is_no_obstacle(desk):
    desk.write({"out/part-r-00000": "precious\n"})
    result = desk.explain("run()")
    assert result.status == 0 and "precious" not in result.report
    assert "out exists. A real run would stop until it is removed." in result.prose


def test_an_output_folder_that_holds_the_input_is_refused_as_in_a_real_run(desk):
    assert "already exists" in desk.explain("run('input', 'input')").printed


def test_whatever_the_program_deletes_is_gone_only_for_the_program(desk):
    desk.write({f"{name}/part": "precious" for name in "abcdefgh"})
    result = desk.explain("""
        import atexit
        fs.delete(Path("a"), True)
        shutil.rmtree(os.path.abspath("b"))
        pathlib.Path("c/part").unlink()
        os.rmdir("c")
        os.rename("d", "moved")
        fs.rename(Path("e"), Path("moved/e"))
        os.system("rm -r f")
        subprocess.run(["rm", "-r", "f"], check=True)
        fs.deleteOnExit(Path("g"))
        atexit.register(lambda: shutil.rmtree("h"))
        print(sorted(os.listdir()), os.path.exists("a/part"), open("moved/e/part").read())
        run(target="a")
    """)
    assert result.printed.endswith("\n['f', 'g', 'h', 'input', 'job.py', 'moved'] False precious\n")
    assert result.status == 0 and "exists." not in result.prose
    assert "A real run would also delete a; delete b;" in result.prose and "run the command rm" in result.prose


def test_the_program_reads_back_what_it_and_its_job_wrote(desk):
    desk.write({"log": "old\n"})
    result = desk.explain("""
        import glob, tempfile
        os.makedirs("made/here")
        with fs.create(Path("made/here/words")) as out:
            out.writeBytes("a a\\n")
        run("made/here", "deep/out")
        with open("log", "a") as log, tempfile.TemporaryDirectory():
            log.write(pathlib.Path(glob.glob("deep/out/part-*")[0]).read_text())
        shutil.copy2("log", "input/file01")
        print(repr(open("input/file01").read()), fs.getLength(Path("deep/out/part-r-00000")))
    """)
    assert (result.status, result.printed) == (0, "'old\\na\\t2\\n' 4\n")


def test_the_standard_librarys_other_ways_to_write_run_on(desk):
    result = desk.explain("""
        import bz2, multiprocessing, tarfile, tempfile
        for folder in (None, "."):
            with tempfile.NamedTemporaryFile("w", dir=folder) as file:
                file.write("scratch")
        with bz2.open("words.bz2", "wt") as file, tarfile.open("input.tar", "w") as archive:
            file.write("packed words")
            archive.add("input")
        os.makedirs("new/deep")
        os.chdir("new/deep")
        os.symlink("../../input", "near")
        assert len(os.listdir("near")) == len(os.listdir("../../input")) == 2
        os.chdir("../..")
        os.truncate("input/file01", 5)
        os.symlink(os.path.abspath("input/file01"), "link")
        with open(file="script", mode="w") as file:
            file.write("#!/bin/sh")
        os.chmod("script", 0o751)
        with multiprocessing.get_context("fork").Pool(1) as pool:
            print(pool.map(abs, [-1]), open("link").read(), oct(os.stat("script").st_mode))
        run("words.bz2")
    """)
    assert (result.status, result.printed) == (0, "[1] Hello 0o100751\n")
    assert result.stage("Read") == ["map 0 (0, packed words)"]


def test_pandas_and_the_import_system_see_what_the_program_wrote(desk):
    result = desk.explain("""
        import pandas
        os.mkdir("made")
        pandas.DataFrame({"n": [7]}).to_parquet("made/part.parquet")
        print(pandas.read_parquet("made")["n"][0])
        pathlib.Path("made/fresh.py").write_text("print('imported')")
        sys.path.append("made")
        import fresh
    """)
    assert result.printed.startswith("7\nimported\n")


def test_a_driver_with_threads_chains_its_jobs_too(desk):
    desk.write({"out/part-r-00000": "precious\n"})
    result = desk.explain("""
        import threading
        threading.Thread(target=threading.Event().wait, daemon=True).start()
        run()
        run("out", "second")
    """)
    assert result.status == 0 and "(Hello, 1)" in result.stage("Reduce", 1), result.report


def test_a_file_too_large_to_copy_is_not_moved(desk):
    with open(desk.folder / "big", "wb") as sparse:
        sparse.truncate(1 << 30)
    assert "big is over its limit of 64.0 MB" in desk.explain("os.rename('big', 'done')").printed


def test_a_database_is_read_and_never_written(desk):
    with contextlib.closing(sqlite3.connect(desk.folder / "words.db")) as database:
        database.executescript("CREATE TABLE counts (word, n); INSERT INTO counts VALUES ('old', 7);")
    result = desk.explain("""
        from hadoopy.mapreduce.lib.db import DBConfiguration, DBOutputFormat
        with sqlite3.connect("words.db") as database:
            print(database.execute("SELECT * FROM counts").fetchall())
            database.execute("DELETE FROM counts")
        DBConfiguration.configureDB(conf, "org.sqlite.JDBC", "jdbc:sqlite:words.db")
        job = make()
        DBOutputFormat.setOutput(job, "counts", "word", "n")
        job.waitForCompletion(True)
    """)
    assert (result.status, result.printed) == (0, "[('old', 7)]\n")
    assert "(Hello, 2)" in result.stage("Reduce") and "explain does not run it" in result.prose


def test_a_database_with_a_write_ahead_log_is_read_whole_and_attach_cannot_write(desk):
    with contextlib.closing(sqlite3.connect(desk.folder / "plain.db")) as plain:
        plain.executescript("CREATE TABLE kept (n); INSERT INTO kept VALUES (1);")
    with contextlib.closing(sqlite3.connect(desk.folder / "live.db")) as live:
        live.executescript("PRAGMA journal_mode=WAL; CREATE TABLE recent (n); INSERT INTO recent VALUES (7);")
        result = desk.explain("""
            database = sqlite3.connect("live.db")
            print(database.execute("SELECT * FROM recent").fetchall())
            database.executescript("ATTACH 'plain.db' AS other; DELETE FROM other.kept")
        """)
    assert result.printed.startswith("[(7,)]") and "readonly database" in result.printed


@pytest.mark.servers
@pytest.mark.parametrize(
    ("name", "driver", "change"),
    [
        ("postgres", "org.postgresql.Driver", "SELECT 1 AS n INTO made_by_explain"),
        ("mariadb", "com.mysql.jdbc.Driver", "SET STATEMENT max_statement_time=9 FOR CREATE DATABASE made_by_explain"),
    ],
)
def test_a_database_server_itself_refuses_a_change_that_looks_like_a_query(desk, request, name, driver, change):
    source = """
        from hadoopy.formats.db.connections import connect, run
        from hadoopy.mapreduce.lib.db import DBConfiguration
        DBConfiguration.configureDB(conf, *args[1:])
        with connect(conf) as connection:
            print(run(connection, "SELECT 6 * 7").scalar())
            connection.rollback()
            run(connection, args[0])
    """
    server = request.getfixturevalue(name)
    result = desk.explain(source, change, driver, server.jdbc_url, server.user, server.password)
    assert result.printed.startswith("42\n") and re.search("(?i)read.only transaction", result.printed)


@pytest.mark.servers
def test_an_s3_client_of_the_programs_own_only_reads(desk, s3):
    source = """
        import boto3
        keys = {"aws_access_key_id": args[1], "aws_secret_access_key": args[2]}
        client = boto3.client("s3", endpoint_url=args[0], region_name="us-east-1", **keys)
        print("Buckets" in client.list_buckets())
        client.create_bucket(Bucket="made-by-explain")
    """
    result = desk.explain(source, *(s3.settings[f"fs.s3a.{name}"] for name in ("endpoint", "access.key", "secret.key")))
    assert result.printed.startswith("True\n") and "refused CreateBucket" in result.printed


def test_no_store_is_changed(desk, place):
    place.write("in/words", b"a b a\n")
    place.write("old/part", b"precious")
    place.write("out/part", b"precious")
    before = place.tree()
    settings = [f"-D{name}={value}" for name, value in place.conf if name.startswith(("fs.s3a.", "hadoopy.fs."))]
    source = """
        root = Path(args[0])
        store = root.getFileSystem(conf)
        store.delete(Path(root, "old"), True)
        run(Path(root, "in"), Path(root, "out"))
        store.rename(Path(root, "in/words"), Path(root, "out/words"))
        print([status.getPath().getName() for status in store.listStatus([root, Path(root, "in"), Path(root, "out")])])
        run(Path(root, "out"), Path(root, "old"))
    """
    result = desk.explain(source, *settings, str(place.root))
    assert (result.status, result.printed) == (0, "['in', 'out', '_SUCCESS', 'part-r-00000', 'words']\n")
    assert result.stage("Output", 1)[1:] == ["1 1", "2 1", "a 3", "b 2"]
    assert place.tree() == before and place.read("out/part") == b"precious"


def test_patterns_and_walks_find_what_the_program_made_and_not_what_it_removed(desk):
    desk.write({"round-0/old": ""})
    result = desk.explain(
        """
        import glob
        shutil.rmtree("round-0")
        run(target="round-1")
        shutil.copytree("round-1", "round-2")
        print(sorted(glob.glob("round-*/part*")), sorted(folder for folder, _, _ in os.walk(".")))
        """
    )
    assert result.printed == (
        "['round-1/part-r-00000', 'round-2/part-r-00000'] ['.', './input', './round-1', './round-2']\n"
    )
