"""An empty folder on each kind of store, so that one suite of behaviour runs over them all."""

import pytest

from hadoopy.conf import Configuration
from hadoopy.fs import Path

STORES = [
    "local",
    "stand-in",
    pytest.param("hdfs", marks=pytest.mark.servers),
    pytest.param("s3", marks=pytest.mark.servers),
    pytest.param("seaweedfs", marks=[pytest.mark.servers, pytest.mark.thorough]),
]


class Place:
    def __init__(self, store, request):
        tmp_path = request.getfixturevalue("tmp_path")
        self.store = store
        self.conf = Configuration()
        self.conf.set("hadoop.tmp.dir", str(tmp_path / "tmp"))
        if store == "local":
            address = tmp_path / "place"
        elif store == "stand-in":
            self.conf.set("hadoopy.fs.standin", str(tmp_path / "stand-in"))
            address = "/place"
        else:
            self.server = request.getfixturevalue(store)
            for name, value in self.server.settings.items():
                self.conf.set(name, value)
            address = self.server.new_folder()
        self.fs = Path(address).getFileSystem(self.conf)
        self.root = self.fs.makeQualified(address)
        self.fs.mkdirs(self.root)

    def __truediv__(self, name):
        return Path(self.root, name)

    def write(self, name, data=b""):
        with self.fs.create_binary(self / name) as file:
            file.write(data)
        return self / name

    def read(self, name):
        with self.fs.open_binary(self / name) as file:
            return file.read()

    def names(self, statuses):
        return [status.getPath().path.removeprefix(f"{self.root.path}/") for status in statuses]

    def tree(self):
        """Everything in the folder, at any depth."""
        return self.names(self.fs.walk(self.fs.getFileStatus(self.root)))[1:]


def place_fixture():
    @pytest.fixture(params=STORES)
    def place(request):
        return Place(request.param, request)

    return place
