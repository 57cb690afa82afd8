"""Tells by its first bytes that a file is not text, so that a text format refuses it."""

import re
import zlib

OPENING_SIZE = 4096

_UNPACK = "Unpack it first."
_EXPORT = "Save it as CSV, and read that with CsvInputFormat."
_CONVERT = "Convert it to Parquet, and read that with ParquetInputFormat."
_OWN_FORMAT = "Read it with an InputFormat of your own."

# Each pattern goes on past the magic number into bytes that text does not hold, so "PAR1 is a gene" is still text.
_COMPRESSED = [
    (rb"\x1f\x8b\x08", "gzip", ".gz"),
    (rb"BZh[1-9](?:1AY&SY....[\x00-\x06]|\x17rE8P\x90)", "bzip2", ".bz2"),
    (rb"\xfd7zXZ\x00", "xz", ".xz"),
    (rb"(?:[\x50-\x5f]\x2a\x4d\x18..\x00\x00|\x28\xb5\x2f\xfd)", "Zstandard", ".zst"),
    (rb"PK(?:\x03\x04.\x00|\x05\x06\x00\x00|\x07\x08PK)", "zip", ".zip"),
]
_OTHERS = [
    (rb"PK\x03\x04.*(?:xl/|opendocument\.spreadsheet)", "a workbook", _EXPORT),
    (rb"PK\x03\x04.*(?:\[Content_Types\]\.xml|_rels/|docProps/|mimetype)", "a workbook or a document", _EXPORT),
    (rb"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "a workbook or a document", _EXPORT),
    (rb"PAR1[\x15\x26].*?\x00|PARE.{0,4}\x00", "a Parquet file", "Read it with ParquetInputFormat."),
    (rb"Obj\x01.*?(?:\x16avro\.schema|\x14avro\.codec)", "an Avro file", "Read it with AvroInputFormat."),
    (rb"SEQ[\x01-\x06].{0,600}?\x00", "a SequenceFile", "Read it with SequenceFileInputFormat."),
    (rb"ORC.{0,64}?\x00", "an ORC file", _CONVERT),
    (rb"RCF\x01.{0,600}?\x00", "an RCFile", _CONVERT),
    (rb"ARROW1\x00\x00|FEA1\x00\x00\x00\x00", "an Arrow file", _CONVERT),
    (rb"\x89HDF\r\n\x1a\n", "an HDF5 file", _CONVERT),
    (rb"\x93NUMPY|\x80[\x04\x05]\x95.{4}\x00{4}", "a NumPy or pickle file", _CONVERT),
    (rb"SQLite format 3\x00", "an SQLite database", "Read it with DBInputFormat."),
    (rb".{257}ustar(?:\x0000|  \x00)", "a tar archive", _UNPACK),
    (rb"7z\xbc\xaf\x27\x1c|Rar!\x1a\x07", "a 7-Zip or RAR archive", _UNPACK),
    (rb"\x04\x22\x4d\x18|\x02\x21\x4c\x18|LZ4Block.{4}\x00", "compressed by LZ4", _UNPACK),
    (rb"\xff\x06\x00\x00sNaPpY|\x82SNAPPY\x00", "compressed by Snappy", _UNPACK),
    (rb"\x1f\x9d[\x89-\x90]|\x89LZO\x00|LZIP\x01.\x00|\x5d\x00\x00.[\x00-\x08].{8}\x00", "compressed", _UNPACK),
    (rb"%PDF-\d\.\d\s+%[\x80-\xff]{4}", "a PDF document", _OWN_FORMAT),
    (rb"\x89PNG\r\n\x1a\n|\xff\xd8\xff[\xdb-\xee][\x00-\xff].*?\x00", "an image", _OWN_FORMAT),
]
# A control character other than white space. Almost every text file is settled by finding none.
_NOT_TEXT = re.compile(rb"[\x00-\x08\x0e-\x1f]|\A%PDF")


def require_text(opening: bytes, name: str, unpacked: bool) -> None:
    """Raises for a file that starts as a known binary format does. `unpacked` says that a codec has been at work."""
    if not _NOT_TEXT.search(opening):
        return
    for pattern, kind, advice in _OTHERS:
        if re.match(pattern, opening, re.DOTALL):
            raise OSError(f"{name} is {kind}, not text. {advice}")
    if compressed := _compression_of(opening):
        kind, extension = compressed
        advice = (
            _UNPACK if unpacked or name.endswith((".tgz", ".tbz2", ".txz")) else f"Rename it to end in {extension}."
        )
        raise OSError(f"{name} holds {kind} data, not text. {advice}")


def _compression_of(opening: bytes) -> tuple[str, str] | None:
    for pattern, kind, extension in _COMPRESSED:
        if re.match(pattern, opening, re.DOTALL):
            return kind, extension
    if _inflates(opening):
        return "deflate", ".deflate"
    if _is_in_hadoops_chunks(opening):
        return "Snappy or LZ4", ".snappy or .lz4, as it was written"
    return None


def _inflates(opening: bytes) -> bool:
    """zlib's header can be the letters `x^`, so the data after it must be sound too."""
    inflater = zlib.decompressobj()
    try:
        inflater.decompress(opening)
    except zlib.error:
        return False
    return inflater.eof or len(opening) == OPENING_SIZE


def _is_in_hadoops_chunks(opening: bytes) -> bool:
    """These have no magic number, but open with a block's plain size and its compressed size."""
    plain, packed = int.from_bytes(opening[:4], "big"), int.from_bytes(opening[4:8], "big")
    # UTF-32 with no byte-order mark also starts with two small numbers, but a third follows.
    fits = 0 < plain <= 1 << 20 and 0 < packed <= plain + plain // 6 + 32 and opening[8:9] != b"\0"
    return fits and (len(opening) == 8 + packed or len(opening) == OPENING_SIZE < 8 + packed)


def is_sequence_file(opening: bytes) -> bool:
    """The fourth byte is the version."""
    return opening[:3] == b"SEQ" and b"\0" < opening[3:4] < b"\t"
