"""Every run here also checks, in `Desk.command`, that no file of the user's has changed."""

import contextlib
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
    assert result.printed == "['f', 'g', 'h', 'input', 'job.py', 'moved'] False precious\n"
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


def test_a_change_that_cannot_be_redirected_is_refused(desk):
    result = desk.explain("run()\nos.truncate('input/file01', 0)")
    assert result.status == 1 and "explain lets no program change input/file01" in result.prose
    assert result.stage("Reduce")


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


@pytest.mark.servers
def test_a_database_server_is_only_queried(desk, postgres):
    source = """
        from hadoopy.formats.db.connections import connect, run
        from hadoopy.mapreduce.lib.db import DBConfiguration
        DBConfiguration.configureDB(conf, "org.postgresql.Driver", *args)
        with connect(conf) as connection:
            print(run(connection, "SELECT 6 * 7").scalar())
            run(connection, "CREATE TABLE made_by_explain (n int)")
    """
    result = desk.explain(source, postgres.jdbc_url, postgres.user, postgres.password)
    assert result.printed.startswith("42\nThe program failed: explain lets no program change a database")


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
