"""`dumptb` and `loadtb`: files to typed bytes on stdout, and typed bytes on stdin to a SequenceFile."""

import contextlib
import sys
from collections.abc import Sequence

from hadoopy.conf import Configured
from hadoopy.fs import FileAlreadyExistsException, Path
from hadoopy.io import SequenceFile
from hadoopy.mapred import JobConf, Reporter
from hadoopy.streaming._wire import TypedDecoder, TypedEncoder
from hadoopy.streaming.formats import AutoInputFormat
from hadoopy.typedbytes import TypedBytesWritable
from hadoopy.util import ReflectionUtils, Tool
from hadoopy.util.options import parse_generic_options


class _PathTool(Configured, Tool):
    def _parse(self, command: str, args: Sequence[str]) -> tuple[JobConf, Path]:
        conf = JobConf(self.getConf() or True)
        paths = parse_generic_options(conf, args)
        if len(paths) != 1 or paths[0].startswith("-"):
            raise ValueError(f"{command} takes one path: hadoopy streaming {command} PATH")
        return conf, Path(paths[0])


class DumpTypedBytes(_PathTool):
    """Prints the records of SequenceFiles and text files as typed bytes."""

    def run(self, args: Sequence[str]) -> int:
        """Takes a file, a folder or a glob."""
        conf, pattern = self._parse("dumptb", args)
        AutoInputFormat.setInputPaths(conf, pattern)
        files = ReflectionUtils.newInstance(AutoInputFormat, conf)
        for split in files.getSplits(conf, 1):
            with contextlib.closing(files.getRecordReader(split, conf, Reporter.NULL)._as_source()) as source:
                sys.stdout.buffer.writelines(iter(TypedEncoder(source).next_batch, b""))
        return 0


class LoadTypedBytes(_PathTool):
    """Saves the typed bytes on stdin as a SequenceFile."""

    def run(self, args: Sequence[str]) -> int:
        """Takes the path of a file that does not exist yet."""
        conf, path = self._parse("loadtb", args)
        fs = path.getFileSystem(conf)
        if fs.exists(path):
            raise FileAlreadyExistsException(f"{path} already exists")
        try:
            with SequenceFile.createWriter(fs, conf, path, TypedBytesWritable, TypedBytesWritable) as writer:
                for key, value in TypedDecoder(sys.stdin.buffer):
                    writer.append(key, value)
        except BaseException:
            fs.delete(path, False)
            raise
        return 0
