"""A program's files, and the classes that each can name."""

import os
from collections.abc import Iterator

from hadoopy.port.files import sources_in
from hadoopy.port.parse.sources import SourceFile, read_source
from hadoopy.port.parse.syntax import Node
from hadoopy.port.refusals import Refusal, Refusals
from hadoopy.port.resolve import library
from hadoopy.port.resolve.declarations import CLASS_KINDS, SourceClass
from hadoopy.port.resolve.members import find_nested
from hadoopy.port.resolve.model import Class
from hadoopy.port.resolve.scopes import Scope, missing_class


class Program:
    """Knows many files, and makes a Unit of each one that is reached."""

    def __init__(self, encoding: str) -> None:
        self.refusals = Refusals()
        self.units: list[Unit] = []
        self.files: dict[str, SourceFile] = {}
        self.roots: list[str] = []  # folders whose packages are read only when a name leads there
        self._encoding = encoding
        self._units: dict[SourceFile, Unit | None] = {}
        self._holders: dict[str, list[SourceFile]] = {}
        self._searched: set[str] = set()

    def add(self, path: str) -> SourceFile:
        key = os.path.realpath(path)
        if key not in self.files:
            file = self.files[key] = read_source(path, self._encoding)
            for name in file.parsed.class_names:
                self._holders.setdefault(qualified(file.parsed.package, name), []).append(file)
        return self.files[key]

    def reach(self, file: SourceFile) -> "Unit | None":
        """None if the file is not Java that can be read."""
        if file not in self._units:
            self._units[file] = None
            with self.refusals.noted(file.path, 1):
                unit = self._units[file] = Unit(self, file, file.tree())
                self.units.append(unit)
        return self._units[file]

    def holders(self, name: str) -> list[SourceFile]:
        """The files that declare a top-level class of this full name."""
        package = name.rpartition(".")[0]
        if package not in self._searched:
            self._searched.add(package)
            for root in self.roots:
                for path in sources_in(os.path.join(root, *package.split("."))):
                    self.add(path)
        return self._holders.get(name, [])

    def find(self, name: str, near: SourceFile) -> Class | None:
        """A top-level class. Of two with one name, it is the one whose file is nearer."""
        holders = self.holders(name)
        if not holders:
            return library.find(name)
        unit = self.reach(min(holders, key=lambda file: (file not in self._units, _distance(file.path, near.path))))
        if unit is None:
            raise Refusal
        return unit.classes[name.rpartition(".")[2]]


def qualified(package: str, name: str) -> str:
    return f"{package}.{name}" if package else name


def _distance(path: str, start: str) -> tuple[int, int]:
    steps = os.path.relpath(path, os.path.dirname(start) or ".").split(os.sep)
    return steps.count(os.pardir), len(steps)


class Unit:
    """One file: its imports and its top-level classes. An import counts only once a name leads to it."""

    def __init__(self, program: Program, file: SourceFile, tree: Node) -> None:
        self.program, self.file, self.tree = program, file, tree
        self.package = file.parsed.package
        self.uses: dict[Unit, None] = {}  # the other files whose classes it names
        self._imports: dict[str, list[tuple[list[str], bool]]] = {"*": []}
        self._found: dict[str, Class | None] = {}
        self.classes: dict[str, SourceClass] = {}
        for node in tree.children:
            if node.kind == "import_declaration":
                words = node.children[0].words
                name = "*" if node.find("asterisk") else words.pop()
                self._imports.setdefault(name, []).append((words, "static" in node.tokens))
            elif node.kind in CLASS_KINDS:
                name = node["name"].text
                self.classes[name] = SourceClass(qualified(self.package, name), node, Scope(self))

    def find_class(self, name: str) -> Class | None:
        if name not in self._found:
            self._found[name] = self.classes.get(name) or self._imported_class(name)
        return self._found[name]

    def _imported_class(self, name: str) -> Class | None:
        for words, is_static in self._imports.get(name, ()):
            if found := self.find_qualified([*words, name]):
                return found
            if not is_static:
                raise Refusal(missing_class(".".join([*words, name])))
        own = self.package.split(".") if self.package else []
        imported = [*(words for words, _ in self._imports["*"]), ["java", "lang"]]
        # A namesake in another source tree, such as another chapter's `Mapper`, does not hide what `import a.*` brings.
        is_beside = any(file.root == self.file.root for file in self.program.holders(qualified(self.package, name)))
        packages = [own, *imported] if is_beside else [*imported, own]
        return next(filter(None, (self.find_qualified([*words, name]) for words in packages)), None)

    def find_qualified(self, words: list[str]) -> Class | None:
        """A package's name, a class's name, and any nested classes' names."""
        for count in range(min(2, len(words)), len(words) + 1):
            if found := self.program.find(".".join(words[:count]), self.file):
                if isinstance(found, SourceClass):
                    self.uses[found.unit] = None
                for name in words[count:]:
                    found = found and find_nested(found, name)
                return found
        return None

    def imports_from(self, package: str, name: str) -> bool:
        """Whether an import that could bring in this name starts with this word."""
        return any(words[:1] == [package] for words, _ in [*self._imports.get(name, ()), *self._imports["*"]])

    def static_imports(self, name: str) -> Iterator[Class]:
        """The classes that a static member of this name may have been imported from."""
        for words, is_static in [*self._imports.get(name, ()), *self._imports["*"]]:
            if is_static:
                if not (found := self.find_qualified(words)):
                    raise Refusal(missing_class(".".join(words)))
                yield found
