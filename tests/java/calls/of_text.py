"""Random calls to the formats, calendars, big numbers, buffers and addresses."""

from hadoopy.java.lang import Long
from tests.java.calls.of_lang import each
from tests.java.calls.script import constant
from tests.java.calls.values import data, finite, index, long, numeral, real, single, text, whole

NUMBER_PATTERNS = """0 # 0.00 #.## #.00 .## 0.0# #0.000 #,##0.00 #,### 000.0 ##.##% 0.00% 0.###E0 00.00E00 ##0.##E0
    $#,##0.00;(#) #. 0.0000000000 '#'0 #.#‰ ###,###.###"""
DATE_PATTERNS = [
    "yyyy-MM-dd",
    "yyyy-MM-dd HH:mm:ss",
    "yyyy-MM-dd'T'HH:mm:ss.SSS",
    "yyyyMMddHHmmss",
    "dd/MMM/yyyy:HH:mm:ss Z",
    "EEE MMM dd HH:mm:ss z yyyy",
    "M/d/yy h:mm a",
    "EEEE, MMMM d, yyyy G",
    "YYYY-MM-dd",
    "yyyy-mm-dd hh:MM",
    "yyyy-ww-u",
    "yyyy D k K F W",
    "yyyy-MM-dd'T'HH:mm:ssXXX",
    "HH:mm",
    "MMMM",
]
ZONES = ["UTC", "GMT+8", "GMT-03:30", "America/New_York", "Europe/Berlin", "Asia/Tokyo", "PST", "nowhere"]
MODES = ["UP", "DOWN", "CEILING", "FLOOR", "HALF_UP", "HALF_DOWN", "HALF_EVEN", "UNNECESSARY"]


def locale(s):
    return constant("Locale." + s.choice(["US", "US", "US", "ENGLISH", "UK", "GERMANY", "FRANCE", "CHINA"]))


def mode(s):
    return constant(f"RoundingMode.{s.choice(MODES)}")


def number_formats(s):
    if s.random() < 0.2:
        made = s.keep(f"NumberFormat.get{s.choice(['', 'Percent', 'Currency', 'Integer'])}Instance", locale(s))
        s.call(f"NumberFormat.set{s.choice(['Min', 'Max'])}imumFractionDigits", made, index(s))
    else:
        symbols = s.keep("DecimalFormatSymbols.new", locale(s))
        made = s.keep("DecimalFormat.new", s.choice(NUMBER_PATTERNS.split()), symbols)
    if s.random() < 0.3:
        s.call("NumberFormat.setRoundingMode", made, constant(f"RoundingMode.{s.choice(MODES[:-1])}"))
    for make in real, finite, finite, long:
        shown = s.call("NumberFormat.format", made, make(s))
        s.call("NumberFormat.parse", made, s.choice([shown, shown, numeral(s)]))
    s.call("MessageFormat.format", "{0} ''{1}'' '{2}' {2,number,#.#} {3}", whole(s), text(s), finite(s))


def moment(s):
    """Some lie near the nights on which New York's and Berlin's clocks change."""
    near = s.choice([1615705200, 1636264800, 1616893200, 1609459200]) + s.randint(-50, 50) * 1800
    return Long(s.choice([near * 1000, s.randint(0, 2 * 10**12), s.randint(4 * 10**11, 2 * 10**12)]))


def date_formats(s):
    made = s.keep("SimpleDateFormat.new", s.choice(DATE_PATTERNS), locale(s))
    if "z" in made.value.toPattern():
        made = s.keep("SimpleDateFormat.new", made.value.toPattern())
    s.call("DateFormat.setTimeZone", made, s.keep("TimeZone.getTimeZone", s.choice(ZONES)))
    s.call("DateFormat.setLenient", made, s.random() < 0.8)
    for _ in range(4):
        shown = s.call("DateFormat.format", made, s.keep("Date.new", moment(s)))
        place = s.randrange(len(shown))
        damaged = shown[:place] + s.choice(["", "3", " ", "x"]) + shown[place + 1 :]
        if date := s.keep("DateFormat.parse", made, s.choice([shown, damaged])):
            s.call("Date.getTime", date)
    for kind in "Date", "Time", "Timestamp":
        s.call(f"sql.{kind}.valueOf", s.call(f"sql.{kind}.toString", s.keep(f"sql.{kind}.new", moment(s))))
    s.call("String.format", "%tF %<tT %<tb %<tj", s.keep("Date.new", moment(s)))
    each(s, "Date", [("toString hashCode getYear getDay getHours", [])], s.keep("Date.new", Long(whole(s) * 40_000)))


def calendars(s):
    calendar = s.keep("Calendar.getInstance", s.keep("TimeZone.getTimeZone", s.choice(ZONES)), locale(s))
    s.call("Calendar.setTimeInMillis", calendar, moment(s))
    for _ in range(4):
        name, fields = s.choice([("add", range(1, 15)), ("set", range(2, 15)), ("roll", [1, 2, 5, 6, 7, 12])])
        field = s.choice(fields)
        amount = s.randint(1, 7) if name == "set" and field == 7 else s.randint(0 if name == "set" else -14, 14)
        s.call(f"Calendar.{name}", calendar, field, amount)
        s.call("Calendar.getTimeInMillis", calendar)
    for field in range(17):
        s.call("Calendar.get", calendar, field)
    s.call("Calendar.getActualMaximum", calendar, s.choice([2, 3, 4, 5, 6, 11]))
    s.call(
        "Calendar.getTimeInMillis", s.keep("GregorianCalendar.new", s.randint(1, 2100), index(s), s.randint(-40, 40))
    )


def big_numbers(s):
    def decimal(s):
        digits = s.choice([f"{s.randint(-999, 999)}E{s.randint(-5, 2)}", f"{s.randint(-99, 99) / 8:.4f}", "0.00", "3"])
        return s.keep("BigDecimal.new", digits) if s.random() < 0.8 else s.keep("BigDecimal.valueOf", finite(s))

    def context(s):
        return s.keep("MathContext.new", s.randint(0, 8), constant(f"RoundingMode.{s.choice(MODES[:-1])}"))

    def integer(s):
        return s.keep("BigInteger.new", str(s.choice([whole(s), long(s) ** 3, index(s)])))

    views = "toString hashCode signum negate abs intValue longValue doubleValue floatValue intValueExact"
    table = [
        (f"{views} toPlainString stripTrailingZeros scale precision unscaledValue toBigInteger", []),
        ("add subtract multiply divide remainder divideToIntegralValue compareTo equals max min", [decimal]),
        ("add multiply divide", [decimal, context]),
        ("divide", [decimal, mode]),
        ("divide", [decimal, index, mode]),
        ("setScale", [index, mode]),
        ("setScale movePointLeft movePointRight pow", [index]),
        ("round sqrt", [context]),
    ]
    each(s, "BigDecimal", table, decimal(s))
    each(s, "BigDecimal", [("new", [real]), ("new", [numeral])])
    s.call("String.format", "%,.2f %x %d", decimal(s), integer(s), integer(s))
    table = [
        (f"{views} bitLength bitCount toByteArray not sqrt getLowestSetBit", []),
        ("add subtract multiply divide remainder mod modInverse gcd and xor compareTo max", [integer]),
        ("pow shiftLeft shiftRight isProbablePrime", [index]),
    ]
    each(s, "BigInteger", table, integer(s))
    s.call("BigInteger.new", data(s))


def bytes_and_addresses(s):
    buffer = s.keep("ByteBuffer.allocate", s.randint(8, 30))
    s.call("ByteBuffer.order", buffer, constant(s.choice(["ByteOrder.BIG_ENDIAN", "ByteOrder.LITTLE_ENDIAN"])))
    steps = [("putInt", [whole]), ("putLong", [long]), ("putFloat", [single]), ("put", [data]), ("flip hashCode", [])]
    steps += [("getShort get getInt getDouble remaining", []), ("get getInt position", [index]), ("compact array", [])]
    each(s, "ByteBuffer", steps, buffer)
    pieces = ["hdfs:", "//", "host", ":9000", "/", "/", "a", "b.txt", "#", "?", " ", "%20", "%", "é", "\\", "file:"]
    if uri := s.keep("URI.new", "".join(s.choices(pieces, k=s.randint(0, 4)))):
        each(s, "URI", [("toString getScheme isAbsolute toASCIIString", [])], uri)
    uri = s.keep("URI.create", s.choice(["hdfs://host:9000", "file://", ""]) + s.choice(["/a/b%20c#d", "/a?q=1", "/"]))
    each(s, "URI", [("getHost getPort getPath getQuery getFragment", []), ("resolve", [lambda s: "x/../y"])], uri)
    s.call(
        "URLDecoder.decode", s.call("URLEncoder.encode", text(s) + "~*", "UTF-8") + s.choice(["", "%", "%zz"]), "UTF-8"
    )
    s.call("File.new", uri)
    file = s.keep("File.new", "".join(s.choices(["/", "a", "b.c", "."], k=4)))
    each(s, "File", [("getPath getName getParent isAbsolute hashCode", [])], file)
    reader = s.keep("BufferedReader.new", s.keep("StringReader.new", text(s, 12).replace("x", "\r")))
    each(
        s, "BufferedReader", [("read readLine", []), ("mark", [lambda s: 99]), ("read readLine read reset", [])], reader
    )
    each(s, "BufferedReader", [("read readLine reset readLine readLine read", [])], reader)
    digest = s.keep("MessageDigest.getInstance", s.choice(["MD5", "sha-1", "SHA-256"]))
    each(s, "MessageDigest", [("update digest digest", [data])], digest)
    code = s.call(
        "Base64$Encoder.encodeToString", s.keep(s.choice(["Base64.getEncoder", "Base64.getUrlEncoder"])), data(s)
    )
    s.call("Base64$Decoder.decode", s.keep("Base64.getDecoder"), s.choice([code, code.rstrip("=")]))
    checksum = s.keep("CRC32.new")
    each(s, "CRC32", [("update", [data]), ("update", [whole]), ("getValue", [])], checksum)


ALL = [number_formats, date_formats, calendars, big_numbers, bytes_and_addresses]
