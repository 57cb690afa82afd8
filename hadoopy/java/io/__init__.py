"""`java.io`. Its streams are hadoopy's own, so they mix with those of `FileSystem.open` and `create`."""

from hadoopy.java.exports import lazy_exports

__all__, __getattr__ = lazy_exports(
    __name__,
    {
        ".byte_streams": """BufferedInputStream BufferedOutputStream ByteArrayInputStream ByteArrayOutputStream
            DataInputStream DataOutputStream FileInputStream FileOutputStream InputStream OutputStream""",
        ".files": "File FileFilter FilenameFilter",
        ".printing": "Closeable Flushable PrintStream Serializable",
        ".readers": "BufferedReader FileReader InputStreamReader LineNumberReader Reader StringReader",
        ".writers": "BufferedWriter FileWriter OutputStreamWriter PrintWriter StringWriter Writer",
        "..exceptions": """FileNotFoundException IOException InterruptedIOException UncheckedIOException
            UnsupportedEncodingException""",
        "hadoopy.io.streams._data": "DataInput DataOutput",
        "hadoopy.io.streams.errors": "EOFException UTFDataFormatException",
    },
)
