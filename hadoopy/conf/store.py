"""How a Configuration keeps its settings: as text, with where each came from and whether a file may change it."""

import enum
from collections.abc import Iterable
from typing import NamedTuple, Self, overload

from hadoopy.conf.defaults import DEFAULT_SOURCES, DEFAULTS, SITE_FILES
from hadoopy.conf.expansion import expand
from hadoopy.conf.names import NEW_NAMES, OLD_NAMES, add_old_name, current_names, old_names
from hadoopy.conf.resources import find_by_name, read_resource, site_file
from hadoopy.java.classes import class_name, is_stock, register_class, user_classes_named_in
from hadoopy.java.floats import double_to_string
from hadoopy.java.object_model import JavaIterator

_default_resources: list[str] = []


class Entry(NamedTuple):
    """A setting's name and its unexpanded value."""

    key: str
    value: str

    def getKey(self) -> str:
        return self.key

    def getValue(self) -> str:
        return self.value

    def toString(self) -> str:
        return f"{self.key}={self.value}"

    def __str__(self) -> str:
        return self.toString()


def warn(message: str) -> None:
    import logging

    logging.getLogger("hadoopy.conf").warning(message)


class SettingStore:
    """The untyped half of Configuration.

    All state lies in containers that are changed in place and never replaced, so that two objects which share one
    `__dict__` are two views of the same settings.
    """

    def __init__(self, other: "SettingStore | bool" = True) -> None:
        if not isinstance(other, SettingStore | bool):
            raise TypeError(f"expected another Configuration to copy, or whether to load defaults, but got {other!r}")
        self._values: dict[str, str] = {}
        self._set_by: dict[str, str] = {}  # settings made by `set`, which no resource overrides
        self._read_from: dict[str, str] = {}
        self._final: dict[str, None] = {}
        self._classes: dict[str, type] = {}
        self._resources: list[str] = []
        self._read_only = False
        if isinstance(other, SettingStore):
            self._copy_from(other)
        elif other:
            self._load_defaults()

    def _copy_from(self, other: "SettingStore") -> None:
        self._values.update(other._values)
        self._set_by.update(other._set_by)
        self._read_from.update(other._read_from)
        self._final.update(other._final)
        self._classes.update(other._classes)
        self._resources.extend(other._resources)

    def _read_only_copy(self) -> Self:
        """The form in which a plan holds its settings. A copy of it can be changed again."""
        if self._read_only:
            return self
        twin = type(self)(self)
        twin._read_only = True
        return twin

    def _check_writable(self, name: str) -> None:
        if self._read_only:
            raise RuntimeError(f"cannot change {name}: these are a submitted job's settings, so change a copy")

    def _load_defaults(self) -> None:
        self._values.update(DEFAULTS)
        self._read_from.update(DEFAULT_SOURCES)
        self._resources.extend(("core-default.xml", "mapred-default.xml"))
        for path in (*map(site_file, SITE_FILES), *map(find_by_name, _default_resources)):
            if path is not None:
                self.addResource(path)

    @overload
    def get(self, name: str, defaultValue: str) -> str: ...
    @overload
    def get(self, name: str, defaultValue: str | None = None) -> str | None: ...
    def get(self, name: str, defaultValue: str | None = None) -> str | None:
        """The value with its `${...}` references expanded, or the default (also expanded) if it is not set."""
        value = self._values.get(name)
        if value is None:
            value = self._under_another_name(name)
            if value is None:
                if not isinstance(defaultValue, str):
                    return defaultValue
                value = defaultValue
        return expand(name, value, self.getRaw) if "${" in value else value

    def getRaw(self, name: str) -> str | None:
        """The value as it was set, with no `${...}` expansion."""
        value = self._values.get(name)
        return self._under_another_name(name) if value is None else value

    def _under_another_name(self, name: str) -> str | None:
        name = name.strip()
        if name in NEW_NAMES:
            return self._values.get(NEW_NAMES[name][-1])
        # An old name holds the value only if it was set before addDeprecation was called.
        for old in OLD_NAMES.get(name, ()):
            if old in self._values:
                return self._values[old]
        return self._values.get(name)

    def set(self, name: str, value: object, source: str = "programmatically") -> None:
        """Sets a value, even a final one. Booleans, numbers, classes and lists are spelled as Java spells them."""
        if value is None:
            raise ValueError(f"the value of setting {name} must not be None; call unset to remove it")
        text = value if type(value) is str else self._spell(value)
        for current in current_names(name.strip()):
            self._store(current, text)
            self._set_by[current] = source

    def _store(self, name: str, value: str) -> None:
        self._check_writable(name)
        for old in OLD_NAMES.get(name, ()):
            self._values.pop(old, None)
        self._values[name] = value

    def _spell(self, value: object) -> str:
        if isinstance(value, bool):
            return "true" if value else "false"
        if isinstance(value, enum.Enum):
            return value.name
        if isinstance(value, float):
            return double_to_string(value)
        if isinstance(value, type):
            name = class_name(value)
            self._remember_class(name, value)
            return name
        if isinstance(value, list | tuple):
            return ",".join(map(self._spell, value))
        if isinstance(value, bytes | bytearray):
            return value.decode("utf-8", "surrogateescape")
        return str(value)

    def _remember_class(self, name: str, cls: type) -> None:
        if not is_stock(cls):
            self._classes[name] = cls

    def setIfUnset(self, name: str, value: object) -> None:
        """Sets a value only if the setting has none."""
        if self.getRaw(name) is None:
            self.set(name, value)

    def unset(self, name: str) -> None:
        """Removes a setting, under all of its names."""
        self._check_writable(name)
        for current in current_names(name.strip()):
            for alias in (current, *old_names(current)):
                for table in (self._values, self._set_by, self._read_from):
                    table.pop(alias, None)

    def _forget_empty_values(self) -> None:
        """Hadoop's tasks get their settings from an XML file, in which an empty value sets nothing."""
        for name in [name for name, value in self._values.items() if not value]:
            self.unset(name)
            if name in DEFAULTS:
                self._load(name, DEFAULTS[name], False, DEFAULT_SOURCES[name])

    def clear(self) -> None:
        """Removes every setting, the defaults too."""
        self._check_writable("anything")
        for table in (self._values, self._set_by, self._read_from, self._classes):
            table.clear()

    def size(self) -> int:
        """The number of settings."""
        return len(self._values)

    def addResource(self, resource: object, name: str | bool | None = None, restrictedParser: bool = False) -> None:
        """Reads settings from an XML file (a path, a name or an open stream) or from another Configuration.

        They replace those of earlier resources, unless those are final, and never those made by `set`. A bare name
        is looked for in the working folder, in `HADOOP_CONF_DIR` and along `sys.path`. A missing file is skipped.
        """
        label = name if isinstance(name, str) else None
        properties: Iterable[tuple[str, str | None, bool, str]] | None
        if isinstance(resource, SettingStore):
            properties = [(key, value, False, resource._source(key)) for key, value in resource._values.items()]
            self._classes.update(resource._classes)
        else:
            found = read_resource(resource, label, self)
            properties = None if found is None else [(each.name, each.value, each.final, each.source) for each in found]
            self._resources.append(label or str(resource))
        if properties is None:
            warn(f"The settings file {resource} was not found, and is skipped")
        for key, value, final, source in properties or ():
            for current in current_names(key):
                self._load(current, value, final, source)

    def _load(self, name: str, value: str | None, final: bool, source: str) -> None:
        if value is not None and name not in self._set_by:
            if name not in self._final:
                self._store(name, value)
                self._read_from[name] = source
            elif value != self._values.get(name):
                warn(f"{source} cannot change {name}, which an earlier file marks final")
        if final:
            self._final[name] = None

    @staticmethod
    def addDefaultResource(name: str) -> None:
        """Names an XML file that every Configuration made from now on reads, if it can be found."""
        if name not in _default_resources:
            _default_resources.append(name)

    @staticmethod
    def addDeprecation(key: str, newKeys: str | list[str], customMessage: str | None = None) -> None:
        """Makes `key` an old name for one or more settings. Old names give no warning, so no message is shown."""
        if not key or not newKeys:
            raise ValueError("addDeprecation needs the old name and at least one new name")
        add_old_name(key, [newKeys] if isinstance(newKeys, str) else newKeys)

    @staticmethod
    def isDeprecated(key: str) -> bool:
        """Whether `key` is an old name."""
        return key in NEW_NAMES

    def getFinalParameters(self) -> frozenset[str]:
        """The names that a resource has marked final."""
        return frozenset(self._final)

    def getPropertySources(self, name: str) -> list[str] | None:
        """Where the value came from: a resource's name, `programmatically` or `from command line`."""
        name = name.strip()
        aliases = (name, *reversed(current_names(name)), *old_names(name))
        return next(([self._source(alias)] for alias in aliases if alias in self._values), None)

    def _source(self, name: str) -> str:
        return self._set_by.get(name) or self._read_from[name]

    def iterator(self) -> JavaIterator[Entry]:
        """The settings as they are now, unexpanded and under today's names."""
        return JavaIterator(map(Entry._make, list(self._values.items())))

    def __iter__(self) -> JavaIterator[Entry]:
        return self.iterator()

    def __contains__(self, name: str) -> bool:
        return self.getRaw(name) is not None

    def toString(self) -> str:
        """Names the resources that were read. It shows no values, which may be secret."""
        return "Configuration: " + ", ".join(self._resources)

    def __str__(self) -> str:
        return self.toString()

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        SettingStore.__init__(twin, self)
        return twin

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_classes": user_classes_named_in(self._values.values()) | self._classes}

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        for name, cls in self._classes.items():
            register_class(name, cls)
