"""Random calls to the collections and streams."""

from hadoopy.java.lang import Long
from tests.java.calls.of_lang import each
from tests.java.calls.script import constant, function
from tests.java.calls.values import anything, data, finite, index, text, whole, word


def key_maker(s):
    """Some of these crowd one bucket: multiples of a power of two, and strings with equal hashes."""
    return s.choice(
        [
            word,
            text,
            whole,
            finite,
            lambda s: Long(s.randint(-50, 50)),
            lambda s: 64 * s.randint(0, 60),
            lambda s: 1024 * s.randint(0, 40),
            lambda s: "".join(s.choices(["Aa", "BB"], k=5)),
        ]
    )


def named(*names):
    return lambda s: function(s.choice(names))


def remove_some(s, owner, collection):
    cursor = s.keep(f"{owner}.iterator", collection)
    while s.call("Iterator.hasNext", cursor):
        s.call("Iterator.next", cursor)
        if s.random() < 0.2:
            s.call("Iterator.remove", cursor)


def hash_maps(s):
    key = key_maker(s)
    kind = s.choice(["HashMap"] * 4 + ["LinkedHashMap"])
    options = s.choice([(), (), (s.randint(0, 70),)])
    table = s.keep(f"{kind}.new", *options)
    steps = [("put putIfAbsent", [key, word])] * 4 + [
        ("remove get containsKey", [key]),
        ("computeIfAbsent", [key, named("text")]),
    ]
    steps += [
        ("merge", [key, word, named("join", "nothing")]),
        ("compute computeIfPresent", [key, named("join", "nothing")]),
    ]
    for _ in range(s.choice([3, 10, 40])):
        each(s, "Map", [s.choice(steps)], table)
        s.call("Map.toString", table)
    keys = s.keep("Map.keySet", table)
    s.call("HashMap.new", table)
    s.call("HashSet.new", keys)
    s.call("HashMap.clone", table)
    other = s.keep("HashMap.new", s.keep("Collections.singletonMap", key(s), 1))
    s.call("Map.putAll", other, table)
    s.call("Map.toString", other)
    remove_some(s, "Set", keys)
    each(
        s,
        "Map",
        [("toString hashCode values entrySet size clear", []), ("put put put", [key, word]), ("toString", [])],
        table,
    )


def older_maps(s):
    key = s.choice([word, whole])
    table = s.keep(s.choice(["Hashtable.new", "ConcurrentHashMap.new", "Properties.new"]))
    for _ in range(s.choice([3, 15, 40])):
        each(s, "Map", [("put", [key, word]), s.choice([("remove", [key]), ("get", [key])])], table)
    s.call("Map.toString", table)
    lines = "".join(s.choices(["a", "b", "key", "=", ":", " ", "\\", "\n", "\n", "\r\n", "#", "\\u00e9", "\\t"], k=14))
    lines += "\nlast"
    properties = s.keep("Properties.new")
    s.call("Properties.load", properties, s.keep("StringReader.new", lines))
    each(s, "Properties", [("toString stringPropertyNames", [])], properties)


def tree_maps(s):
    key = s.choice([word, text, index, finite])
    order = s.choice([None, None, "by_length", "never_equal"])
    table = s.keep("TreeMap.new", *[function(order)] if order else [])
    for _ in range(s.randint(0, 12)):
        s.call("Map.put", table, key(s), word(s))

    def flag(s):
        return s.random() < 0.5

    views = [
        ("descendingMap",),
        ("headMap", key),
        ("tailMap", key, flag),
        ("subMap", key, key),
        ("subMap", key, flag, key, flag),
    ]
    steps = [
        ("toString size firstKey lastKey firstEntry pollLastEntry", []),
        ("get remove", [key]),
        ("put", [key, word]),
    ]
    if order != "never_equal":
        steps += [("lowerKey floorKey ceilingEntry higherKey", [key])]
        for name, *makers in s.sample(views, s.randint(0, 2)):
            table = s.keep(f"NavigableMap.{name}", table, *(make(s) for make in makers)) or table
    each(s, "NavigableMap", steps, table)
    keys = s.keep("NavigableMap.navigableKeySet", table)
    remove_some(s, "Set", keys)
    each(s, "NavigableSet", [("toString descendingSet pollFirst last", [])], keys)


def lists(s):
    def element(s):
        return s.choice(["a", "b", "cc", "ddd", "Z", "😀", "\uff21"])

    items = s.keep(s.choice(["ArrayList.new", "LinkedList.new", "Vector.new"]))
    for _ in range(s.randint(0, 8)):
        s.call("List.add", items, element(s))
    steps = [("remove contains indexOf lastIndexOf add", [element]), ("hashCode toArray size", [])]
    steps += [("sort", [named("by_length", "never_equal")]), ("removeIf", [named("even")])]
    for step in s.sample(steps, 3):
        each(s, "List", [step, ("toString", [])], items)
    seeded = s.keep("Random.new", Long(whole(s)))
    algorithms = [
        ("shuffle", [lambda s: seeded]),
        ("max min reverse", []),
        ("rotate", [whole]),
        ("frequency", [element]),
    ]
    for step in [*algorithms, ("sort", []), ("binarySearch", [element])]:
        each(s, "Collections", [step], items)
        s.call("List.toString", items)
    items = s.keep("ArrayList.new", items)
    view = s.keep("List.subList", items, index(s), index(s)) or items
    each(s, "List", [("get remove", [index]), ("add set", [index, element]), ("toString clear", [])], view)
    remove_some(s, "List", items)
    s.call("List.toString", items)
    s.call("List.add", s.keep(s.choice(["Collections.unmodifiableList", "List.copyOf"]), items), "a")


def queues(s):
    heap = s.keep("PriorityQueue.new", *s.choice([[], [function("by_length")], [function("never_equal")]]))
    deque = s.keep(s.choice(["ArrayDeque.new", "LinkedList.new"]))
    ends = "peek poll pop peekLast pollLast getFirst getLast removeLast element remove"
    for _ in range(15):
        each(s, "Queue", [s.choice([("add offer", [word]), ("poll", []), ("remove", [word])]), ("toString", [])], heap)
        each(s, "Deque", [s.choice([("push offer addLast", [word]), (s.choice(ends.split()), [])])], deque)
    remove_some(s, "Deque", deque)
    s.call("Deque.toString", deque)
    s.call("PriorityQueue.new", deque)


def streams(s):
    words = s.keep("Arrays.asList", *(word(s) for _ in range(s.randint(0, 30))))

    def source():
        stream = s.keep("List.stream", words)
        steps = [("filter", function("even")), ("distinct",), ("sorted", function("by_length")), ("skip", Long(2))]
        for name, *arguments in s.sample([*steps, ("sorted",), ("limit", Long(20))], 2):
            stream = s.keep(f"Stream.{name}", stream, *arguments)
        return stream

    collectors = [
        ("toList",),
        ("toSet",),
        ("counting",),
        ("joining", ",", "[", "]"),
        ("partitioningBy", function("even")),
    ]
    collectors += [("toMap", function("text"), function("length")), ("maxBy", function("by_length"))]
    collectors += [("toMap", function("text"), function("length"), function("join")), ("groupingBy", function("text"))]
    collectors += [(f"{name}Int", function("hash")) for name in ("summing", "averaging", "summarizing")]
    collectors += [(f"{name}Double", function("third")) for name in ("summing", "averaging", "summarizing")]
    for name, *arguments in s.sample(collectors, 4):
        collector = s.keep(f"Collectors.{name}", *arguments)
        s.call("Stream.collect", source(), collector)
        s.call("Stream.collect", source(), s.keep("Collectors.groupingBy", function("length"), collector))
    for name in "min", "max":
        s.call(f"Stream.{name}", source(), function("by_length"))
    s.call("Stream.reduce", source(), function("join"))
    s.call("Stream.findFirst", source())
    for kind, mapper in ("Int", "hash"), ("Double", "third"):
        for name in "sum", "average", "max", "toArray":
            s.call(f"{kind}Stream.{name}", s.keep(f"Stream.mapTo{kind}", source(), function(mapper)))


def small_classes(s):
    s.call("Objects.hash", anything(s), anything(s), None)
    each(s, "Arrays", [("hashCode toString", [data]), ("copyOf", [data, index]), ("copyOfRange", [data, index, index])])
    each(s, "Arrays", [("equals compare", [data, data])])
    seeded = s.keep("Random.new", Long(whole(s)))
    for name, kind, *bounds in ("ints", "Int", -3, 50), ("longs", "Long"), ("doubles", "Double", 1.0, 2.5):
        s.call(f"{kind}Stream.toArray", s.keep(f"Random.{name}", seeded, Long(3), *bounds))
    bits = s.keep("BitSet.new")

    def bit(s):
        return s.randint(-1, 140)

    steps = [("set set set flip clear get nextSetBit nextClearBit", [bit]), ("set flip get", [bit, bit])]
    each(s, "BitSet", [*steps, ("toString hashCode cardinality length size toByteArray toLongArray", [])], bits)
    each(s, "UUID", [("toString hashCode version", [])], s.keep("UUID.nameUUIDFromBytes", data(s)))
    s.call("TimeUnit.convert", constant("TimeUnit.SECONDS"), Long(whole(s)), constant("TimeUnit.MILLISECONDS"))
    s.call("Locale.hashCode", constant("Locale.GERMANY"))
    tokens = ["12", "-3", "1,000", "2.5", "1e3", "a", "true", " ", " ", " ", "\n", "\r\n", ",", "\t"]
    scanner = s.keep("Scanner.new", "".join(s.choices(tokens, k=9)))
    if s.random() < 0.4:
        s.keep("Scanner.useDelimiter", scanner, s.choice([",", r"\s*,\s*", "\n", r"\Z"]))
    reads = ["hasNext", "next", "hasNextInt", "nextInt", "hasNextDouble", "hasNextLine", "nextLine"]
    for name in s.choices(reads, k=8):
        if s.call(f"Scanner.{name}", scanner) is None:
            break


ALL = [hash_maps, older_maps, tree_maps, lists, queues, streams, small_classes]
