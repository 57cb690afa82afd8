"""Runs Streaming jobs in a scratch folder, on hadoopy or on real Hadoop."""

import itertools
import re
from pathlib import Path

import attrs

from hadoopy import streaming

LIB = "org.apache.hadoop.mapred.lib."
KEY_FIELD_SORT = f"-Dmapreduce.job.output.key.comparator.class={LIB}KeyFieldBasedComparator"


@attrs.define
class Outcome:
    status: int
    log: str
    folder: Path

    @property
    def parts(self):
        return {path.name: path.read_bytes() for path in sorted(self.folder.glob("part-*"))}

    @property
    def output(self):
        assert self.status == 0, self.log
        return b"".join(self.parts.values())

    @property
    def counters(self):
        return {name: int(value) for name, value in re.findall(r"^\t\t(.+)=(-?\d+)$", self.log, re.MULTILINE)}

    def failed_with(self, *phrases, status=1):
        assert self.status == status, self.log
        assert [phrase for phrase in phrases if phrase not in self.log] == [], self.log
        return not self.folder.exists()


class Jobs:
    """Calling it runs one job on `data`, or else on the file or folder `in`."""

    def __init__(self, folder, execute):
        self.folder, self._execute, self._numbers = folder, execute, itertools.count()

    def __call__(self, *options, data=None):
        if data is not None:
            (self.folder / "in").write_bytes(data)
        output = self.folder / f"{self._execute.__name__}-{next(self._numbers)}"
        arguments = [*options, "-input", self.folder / "in", "-output", output]
        return Outcome(*self._execute(list(map(str, arguments))), output)


def on_hadoopy(folder, capfd, caplog):
    def ours(arguments):
        caplog.clear()
        status = streaming.main(["-Dmapreduce.map.maxattempts=1", "-Dmapreduce.reduce.maxattempts=1", *arguments])
        return status, "\n".join([*capfd.readouterr(), *caplog.messages])

    return Jobs(folder, ours)


def on_hadoop(folder, hadoop):
    def theirs(arguments):
        result = hadoop.run("streaming", *arguments, check=False)
        return result.returncode, result.stdout + result.stderr

    return Jobs(folder, theirs)


def script(name, text, mode=0o755):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    path.chmod(mode)
    return path.absolute()
