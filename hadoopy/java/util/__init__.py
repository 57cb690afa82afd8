"""`java.util`."""

from hadoopy.java.exports import lazy_exports

__all__, __getattr__ = lazy_exports(
    __name__,
    {
        ".algorithms": "Collections",
        ".arrays": "Arrays Objects",
        ".calendars": "Calendar GregorianCalendar",
        ".comparators": "Comparator",
        ".dates": "Date TimeZone",
        ".hashed": "HashMap HashSet LinkedHashMap LinkedHashSet",
        ".interfaces": "AbstractCollection AbstractSet Collection Enumeration Iterator Set",
        ".lists": "AbstractList ArrayList List ListIterator RandomAccess Stack Vector",
        ".locales": "Locale",
        ".maps": "AbstractMap Map",
        ".optional": """DoubleSummaryStatistics IntSummaryStatistics LongSummaryStatistics Optional OptionalDouble
            OptionalInt OptionalLong""",
        ".properties": "Hashtable Properties",
        ".queues": "ArrayDeque Deque LinkedList PriorityQueue Queue",
        ".scanner": "Scanner",
        ".small": "Base64 BitSet StringJoiner UUID",
        ".stream.streams": "Spliterator Spliterators",
        ".tree_sets": "EnumSet NavigableSet SortedSet TreeSet",
        ".trees": "EnumMap NavigableMap SortedMap TreeMap",
        "..exceptions": """ConcurrentModificationException EmptyStackException IllegalFormatConversionException
            IllegalFormatException InputMismatchException MissingFormatArgumentException NoSuchElementException
            UnknownFormatConversionException""",
        "..random": "Random",
        "hadoopy.util": "StringTokenizer",
    },
)
