"""Runs Java programs on real Hadoop in local mode: in one long-lived JVM, or in a fresh one."""

import os
import re
import struct
import subprocess
from pathlib import Path

import attrs

from tests.oracle.toolchain import HERE, class_path, locate

INT = struct.Struct(">i")
QUICK_START = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xmx2g", "-Dfile.encoding=UTF-8"]
UTF8_NAMES = {"LC_ALL": "C.UTF-8"}


@attrs.frozen
class Result:
    """What a program left behind. Bytes that are not UTF-8 are kept in the text as lone surrogates."""

    returncode: int
    stdout: str
    stderr: str

    @classmethod
    def decode(cls, returncode, *streams):
        return cls(returncode, *(stream.decode("utf-8", "surrogateescape") for stream in streams))

    @property
    def counters(self):
        """The last job's counters as the log shows them, such as {"Map input records": 2}."""
        table = self.stderr.rpartition("Counters: ")[2]
        return {name: int(value) for name, value in re.findall(r"^\t\t(.+)=(-?\d+)$", table, re.MULTILINE)}

    def checked(self, check):
        assert not check or self.returncode == 0, f"Hadoop exited with status {self.returncode}:\n{self.stderr}"
        return self


class Hadoop:
    """A `program` is the path of a .java file, a class name, or one of "examples", "fs", "pipes" and "streaming"."""

    def __init__(self, scratch):
        self._scratch = Path(scratch)
        self._server = None

    def run(self, program, *args, check=True):
        """Run in the shared JVM. Its working folder is not the test's, so give absolute paths."""
        fields = [os.fsencode(str(field)) for field in (*locate(program), *args)]
        server = self._server = self._server or self._start_server()
        try:
            server.stdin.write(INT.pack(len(fields)) + b"".join(INT.pack(len(field)) + field for field in fields))
            server.stdin.flush()
            result = Result.decode(self._read_int(), *(server.stdout.read(self._read_int()) for _ in range(2)))
        except BaseException:
            self.close()  # After a timeout the next reply would belong to this request.
            raise
        return result.checked(check)

    def run_source(self, source, *args, check=True):
        """Like `run`, for Java source text whose first public class has the main method."""
        path = self._scratch / (re.search(r"public\s+(?:final\s+)?class\s+(\w+)", source)[1] + ".java")
        path.write_text(source, "utf-8")
        return self.run(path, *args, check=check)

    def spawn(self, program, *args, cwd=None, env=None, stdin=b"", check=True):
        """Run in a fresh JVM, with its own working folder, extra environment variables and standard input."""
        done = subprocess.run(
            self.command(program, *args),
            cwd=cwd,
            env={**os.environ, **UTF8_NAMES, **(env or {})},
            input=stdin,
            capture_output=True,
        )
        return Result.decode(done.returncode, done.stdout, done.stderr).checked(check)

    def command(self, program, *args, options=()):
        """The command line that runs `program` in a fresh JVM."""
        classes, main = locate(program)
        java = ["java", *QUICK_START, *options, f"-Djava.io.tmpdir={self._scratch}"]
        return [*java, "-cp", class_path(classes, HERE / "conf"), main, *map(str, args)]

    def close(self):
        if self._server:
            with self._server as server:
                server.kill()
            self._server = None

    def _start_server(self):
        with open(self._scratch / "server.log", "ab") as log:
            return subprocess.Popen(
                self.command("OracleServer", options=["-Djava.security.manager=allow"]),
                cwd=self._scratch,
                env={**os.environ, **UTF8_NAMES},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
            )

    def _read_int(self):
        data = self._server.stdout.read(INT.size)
        if len(data) < INT.size:
            raise RuntimeError(f"Hadoop's JVM ended:\n{(self._scratch / 'server.log').read_text()}")
        return INT.unpack(data)[0]
