"""Locale, and the symbols of the commonest ones. scripts/java-locales makes the table."""

from __future__ import annotations

import functools
import os
from typing import ClassVar

import attrs

from hadoopy.java._values import hash_code
from hadoopy.java.defaults import DEFAULTS
from hadoopy.java.exceptions import UnsupportedOperationException
from hadoopy.java.hashing import to_int32
from hadoopy.java.lang.objects import Value


def _names(column: str) -> list[str]:
    return column.split("|")


@attrs.frozen
class Symbols:
    """Lists of names hold the long forms and then the short ones. Lists of patterns go from FULL to SHORT."""

    decimal: str
    grouping: str
    nan: str
    currency: str
    percent_pattern: str
    currency_pattern: str
    first_weekday: int = attrs.field(converter=int)
    days_in_first_week: int = attrs.field(converter=int)
    months: list[str] = attrs.field(converter=_names)
    lone_months: list[str] = attrs.field(converter=_names)
    weekdays: list[str] = attrs.field(converter=_names)
    day_halves: list[str] = attrs.field(converter=_names)
    eras: list[str] = attrs.field(converter=_names)
    date_patterns: list[str] = attrs.field(converter=_names)
    time_patterns: list[str] = attrs.field(converter=_names)
    joining_patterns: list[str] = attrs.field(converter=_names)


@functools.cache
def _symbols(name: str) -> Symbols:
    with open(os.path.join(os.path.dirname(__file__), "locales.tsv"), encoding="utf-8") as table:
        rows = {row[0]: row[1:] for row in (line.rstrip("\n").split("\t") for line in table)}
    if name not in rows:
        raise UnsupportedOperationException(f"hadoopy has no symbols for the locale {name}, only for{' '.join(rows)}")
    return Symbols(*rows[name])


class Locale(Value):
    """The default is Locale.US, whatever the machine's, so that a job writes the same bytes everywhere."""

    LACKS = frozenset({"getDefault(Category)", "setDefault(Category,Locale)"})
    US: ClassVar[Locale]

    def __init__(self, language: str, country: str = "") -> None:
        self.language, self.country = language.lower(), country.upper()
        self._name = f"{self.language}_{self.country}".rstrip("_")

    @staticmethod
    def forLanguageTag(tag: str) -> Locale:
        return Locale(*tag.removeprefix("und").split("-")[:2])

    @staticmethod
    def getDefault() -> Locale:
        locale = DEFAULTS.get("Locale")
        return locale if isinstance(locale, Locale) else Locale.US

    @staticmethod
    def setDefault(locale: Locale) -> None:
        DEFAULTS["Locale"] = locale

    def symbols(self) -> Symbols:
        return _symbols(self._name)

    def getLanguage(self) -> str:
        return self.language

    def getCountry(self) -> str:
        return self.country

    def toLanguageTag(self) -> str:
        return f"{self.language or 'und'}-{self.country}".rstrip("-")

    def toString(self) -> str:
        return self._name

    _identity = toString

    def hashCode(self) -> int:
        return to_int32((hash_code(self.language) * 31**2 + hash_code(self.country)) * 31)


_CONSTANTS = """ROOT: ENGLISH:en US:en-US UK:en-GB CANADA:en-CA GERMAN:de GERMANY:de-DE FRENCH:fr FRANCE:fr-FR
    CANADA_FRENCH:fr-CA ITALIAN:it ITALY:it-IT CHINESE:zh CHINA:zh-CN PRC:zh-CN SIMPLIFIED_CHINESE:zh-CN TAIWAN:zh-TW
    TRADITIONAL_CHINESE:zh-TW JAPANESE:ja JAPAN:ja-JP KOREAN:ko KOREA:ko-KR"""
for _constant, _tag in (pair.split(":") for pair in _CONSTANTS.split()):
    setattr(Locale, _constant, Locale.forLanguageTag(_tag))
