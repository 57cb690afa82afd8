"""Finding the codec for a file name or a codec's name."""

from collections.abc import Iterable
from typing import Any

from hadoopy.conf import Configuration
from hadoopy.conf.configurable import configured
from hadoopy.fs.path import AnyPath
from hadoopy.io.compress.base import CompressionCodec
from hadoopy.io.compress.stock import (
    BZip2Codec,
    DefaultCodec,
    DeflateCodec,
    GzipCodec,
    Lz4Codec,
    SnappyCodec,
    ZStandardCodec,
)
from hadoopy.java.classes import class_name, load_class

_SETTING = "io.compression.codecs"
# A later codec takes over an earlier one's extension.
_STOCK = (BZip2Codec, DefaultCodec, DeflateCodec, GzipCodec, Lz4Codec, SnappyCodec, ZStandardCodec)


def new_codec(codec_class: type, conf: Configuration | None) -> CompressionCodec:
    if not issubclass(codec_class, CompressionCodec):
        raise ValueError(f"{class_name(codec_class)} is not a CompressionCodec")
    return configured(codec_class(), conf)


class CompressionCodecFactory:
    """Knows the stock codecs, and those that `io.compression.codecs` lists."""

    def __init__(self, conf: Configuration) -> None:
        self._by_extension: dict[str, CompressionCodec] = {}
        self._by_class_name: dict[str, CompressionCodec] = {}
        self._by_alias: dict[str, CompressionCodec] = {}
        for codec_class in self.getCodecClasses(conf):
            codec = new_codec(codec_class, conf)
            alias = codec_class.__name__.lower()
            self._by_extension[codec.getDefaultExtension().lower()] = codec
            self._by_class_name[class_name(codec_class)] = codec
            self._by_alias[alias] = self._by_alias[alias.removesuffix("codec")] = codec

    @staticmethod
    def getCodecClasses(conf: Configuration) -> list[type]:
        """The stock codec classes, then those that the settings add."""
        names = (name.strip() for name in conf.get(_SETTING, "").split(","))
        return [*_STOCK, *(load_class(name) for name in names if name)]

    @staticmethod
    def setCodecClasses(conf: Configuration, classes: Iterable[type]) -> None:
        """Adds codecs to the stock ones, for factories made from `conf`."""
        conf.set(_SETTING, ",".join(map(class_name, classes)))

    def getCodec(self, file: AnyPath) -> CompressionCodec | Any:  # Any, so that callers need not check for None.
        """The codec whose extension ends the file's name, in either case, or None."""
        name = str(file).lower()
        matches = [extension for extension in self._by_extension if name.endswith(extension)]
        return self._by_extension[max(matches, key=len)] if matches else None

    def getCodecByClassName(self, classname: str) -> CompressionCodec | None:
        """The codec with this full class name, or None."""
        return self._by_class_name.get(classname)

    def getCodecByName(self, codecName: str) -> CompressionCodec | None:
        """The codec with this full class name, or a short one such as `gzip` or `GzipCodec`, or None."""
        return self.getCodecByClassName(codecName) or self._by_alias.get(codecName.lower())

    def getCodecClassByName(self, codecName: str) -> type | None:
        """The class of `getCodecByName`'s codec, or None."""
        codec = self.getCodecByName(codecName)
        return None if codec is None else type(codec)

    @staticmethod
    def removeSuffix(filename: str, suffix: str) -> str:
        """`filename` without `suffix`, if it ends so."""
        return filename.removesuffix(suffix)

    def toString(self) -> str:
        """Each extension, spelled backwards as Hadoop prints it, with its codec."""
        codecs = sorted((extension[::-1], class_name(type(codec))) for extension, codec in self._by_extension.items())
        return "{ " + ", ".join(f"{extension}: {name}" for extension, name in codecs) + " }"

    def __str__(self) -> str:
        return self.toString()
