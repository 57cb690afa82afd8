"""Inputs are generated on first use and kept in the user's cache."""

import json
import shutil
import subprocess
import sys

from attrs import evolve, frozen

from tests.oracle.toolchain import CACHE, ROOT


@frozen
class Input:
    """`kind` names a generator, which takes `size` as bytes, records or files."""

    kind: str
    size: int

    def scaled(self, factor):
        return evolve(self, size=max(round(self.size * factor), 1))

    @property
    def data(self):
        return self._folder / "data"

    @property
    def totals(self):
        """[the sum of all counts, the number of distinct keys]"""
        return json.loads((self._folder / "totals.json").read_text())

    @property
    def _folder(self):
        return CACHE / "inputs" / f"{self.kind}-{self.size}"

    def sizes(self):
        return [path.stat().st_size for path in self.data.iterdir() if not path.name.startswith(("_", "."))]

    def generate(self):
        """In another process: the peak memory of this one would show in that of every program it starts."""
        if not (self._folder / "totals.json").exists():
            shutil.rmtree(self._folder, ignore_errors=True)
            command = [sys.executable, "-m", "benchmarks.generate", self.kind, str(self.size), self._folder]
            subprocess.run(command, cwd=ROOT, check=True)

    def warm(self):
        """Read the files once, so that no side pays for the disk."""
        for path in self.data.iterdir():
            for _ in chunks(path):
                pass


def chunks(path):
    with open(path, "rb") as file:
        while chunk := file.read(1 << 20):
            yield chunk
