"""What no redirection sees. `Desk.command` checks that no file's size, content or metadata has changed."""

import socket

import pytest

from hadoopy.explain import kernel, main


def test_no_child_process_or_c_function_changes_a_file(desk):
    desk.write({"out/part": "precious"})
    result = desk.explain("""
        import ctypes, io, multiprocessing
        def wipe():
            shutil.rmtree("out", ignore_errors=True)
        if __name__ == "__main__":
            child = multiprocessing.get_context("spawn").Process(target=wipe)
            child.start()
            child.join()
            os.spawnlp(os.P_WAIT, "rm", "rm", "-rf", "out")
            os.waitpid(os.posix_spawnp("mv", ["mv", "out", "gone"], os.environ), 0)
            os.system("chmod 0 out/part; touch out/part out/new; chown 1 out/part; : > out/part")
            libc = ctypes.CDLL(None)
            print(libc.unlink(b"out/part"), libc.truncate(b"out/part", 0))
            libc.chmod(b"out/part", 0)
            libc.setxattr(b"out/part", b"user.a", b"b", 1, 0)
            os.fchmod(os.open("out/part", os.O_RDONLY), 0)
            os.symlink(os.path.abspath("out/part"), "link")
            os.chmod("link", 0)
            run(target="new")
    """)
    assert result.status == 0 and "-1 -1" in result.printed
    assert (desk.folder / "out/part").read_text() == "precious"


def test_a_streaming_program_writes_only_in_scratch(desk):
    script = f'rm -rf "{desk.folder}/input"; echo note > /dev/stderr; cat > "$TMPDIR/$$"; cat "$TMPDIR/$$"'
    desk.write({"map.sh": script})
    result = desk.command("streaming", "-input", "input", "-output", "out", "-mapper", "map.sh", "-file", "map.sh")
    assert result.status == 0 and "Permission denied" in result.printed and "\nnote\n" in result.printed
    assert 'map 1 (Hello World Bye World, "")' in result.stage("Map")


@pytest.mark.parametrize(("options", "refusal"), [([], 13), (["--online"], 0)])
def test_a_drivers_command_runs_but_reaches_a_server_only_when_allowed(desk, options, refusal):
    with socket.create_server(("127.0.0.1", 0)) as server:
        connect = f"import socket; print(socket.socket().connect_ex({server.getsockname()}))"
        source = "print(subprocess.check_output([sys.executable, '-Sc', args[0]], text=True), end=''); exec(args[0])"
        result = desk.explain(source, connect, options=options)
    assert result.printed.startswith(f"{refusal}\n0\n")


def test_without_the_kernels_help_it_runs_only_when_told_to_and_says_so(desk, monkeypatch, capsys):
    monkeypatch.setattr(kernel, "obstacle", lambda: "that takes Linux")
    monkeypatch.chdir(desk.folder)
    command = ["examples", "wordcount", "input", "out"]
    with pytest.raises(OSError, match="that takes Linux. With --unconfined"):
        main(command)
    assert main(["--unconfined", *command]) == 0
    assert "but unconfined" in capsys.readouterr().out and not (desk.folder / "out").exists()
