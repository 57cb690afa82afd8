"""Random calls to java.lang, patterns and StringUtils."""

from tests.java.calls.script import Char, constant
from tests.java.calls.values import anything, char, data, index, long, numeral, pattern, real, single, text, whole


def each(s, owner, table, *receiver):
    """Calls every method in the table, whose keys are names and whose values are the makers of their arguments."""
    for names, makers in table:
        for name in names.split():
            s.call(f"{owner}.{name}", *receiver, *(make(s) for make in makers))


def part(s):
    return text(s, 1)


def narrow_text(s):
    """After an empty match Java steps into the middle of a surrogate pair, which only the empty pattern does here."""
    return text(s).replace("😀", "é")


def charset(s):
    return s.choice(["UTF-8", "ISO-8859-1", "US-ASCII", "UTF-16", "UTF-16LE", "utf8", "nonsense"])


def template(s):
    return s.choice(["", "-", "$0", "<$1>", "$12", r"\$", "${n}", "$", "\\"])


def radix(s):
    return s.choice([2, 8, 10, 16, 36])


def strings(s):
    table = [
        ("length trim strip stripLeading isEmpty isBlank hashCode toUpperCase toLowerCase toCharArray getBytes", []),
        ("charAt substring codePointAt codePointBefore repeat", [index]),
        ("substring", [index, index]),
        ("indexOf lastIndexOf contains startsWith endsWith concat", [part]),
        ("indexOf lastIndexOf startsWith", [part, index]),
        ("compareTo equals equalsIgnoreCase", [text]),
        ("regionMatches", [lambda s: s.random() < 0.5, index, text, index, index]),
        ("replace", [part, part]),
        ("getBytes", [charset]),
    ]
    each(s, "String", table, text(s))
    s.call("String.offsetByCodePoints", text(s) + "abcdef", 3, s.randint(-4, 4))
    s.call("String.compareToIgnoreCase", narrow_text(s), narrow_text(s))
    regex = pattern(s)
    table = [("split matches", []), ("split", [index]), ("replaceAll replaceFirst", [template])]
    each(s, "String", table, narrow_text(s) if regex in ("b*", "a*?", "|a") else text(s), regex)
    each(s, "String", [("valueOf", [anything]), ("join", [part, text, text])])
    s.call("String.new", data(s), s.choice(["UTF-8", "ISO-8859-1", "US-ASCII"]))


def builders(s):
    builder = s.keep("StringBuilder.new", text(s))
    table = [
        ("append", [anything]),
        ("insert", [index, anything]),
        ("length reverse", []),
        ("charAt deleteCharAt substring", [index]),
        ("delete substring", [index, index]),
        ("replace", [index, index, text]),
        ("indexOf lastIndexOf", [part]),
        ("setCharAt", [index, char]),
        ("setLength", [index]),
        ("toString", []),
    ]
    each(s, "StringBuilder", table, builder)


def numbers(s):
    unary = "toString toHexString toBinaryString toOctalString hashCode bitCount highestOneBit lowestOneBit signum"
    unary += " numberOfLeadingZeros numberOfTrailingZeros reverse reverseBytes toUnsignedString"
    views = "intValue longValue doubleValue floatValue shortValue byteValue"
    for owner, kind, parse in ("Integer", whole, "parseInt"), ("Long", long, "parseLong"):
        table = [(f"{unary} {views}", [kind]), ("compare compareUnsigned max min sum", [kind, kind])]
        table += [(f"{parse} valueOf decode", [numeral]), (parse, [numeral, radix]), ("toString", [kind, radix])]
        each(s, owner, [*table, ("rotateLeft rotateRight", [kind, whole])])
    for owner, kind in ("Double", real), ("Float", single):
        table = [(f"toString hashCode isNaN isInfinite {views}", [kind]), ("compare max min sum equals", [kind, kind])]
        each(s, owner, [*table, (f"parse{owner}", [numeral])])
    for name in "Short.parseShort", "Byte.parseByte", "Boolean.parseBoolean", "Integer.parseUnsignedInt":
        s.call(name, numeral(s))
    tests = "isDigit isLetter isLetterOrDigit isUpperCase isLowerCase isWhitespace isSpaceChar isJavaIdentifierPart"
    changes = "toUpperCase toLowerCase toTitleCase getNumericValue getType hashCode"
    each(s, "Character", [(f"{tests} {changes}", [char]), ("digit", [char, radix]), ("compare", [char, char])])


def maths(s):
    """Only the functions whose result Java defines to the last bit, and the others at their edges."""
    each(s, "Math", [("sqrt floor ceil rint round abs signum ulp nextUp toDegrees toRadians", [real])])
    each(s, "Math", [("round abs ulp nextUp nextDown", [single]), ("max min IEEEremainder", [real, real])])
    for kind in whole, long:
        each(s, "Math", [("floorDiv floorMod addExact subtractExact multiplyExact max", [kind, kind]), ("abs", [kind])])
    edges = [0.0, -0.0, float("inf"), float("-inf"), float("nan")]
    each(s, "Math", [("log log10 log1p exp expm1 sin cos tan asin sinh cosh cbrt", [lambda s: s.choice(edges)])])
    s.call("Math.pow", s.choice([*edges, 1.0, -1.0, -2.0, 4.0]), s.choice([*edges, 3.0, -3.0, 0.5, 2001.0, 2000.0]))


def formatting(s):
    for kinds, make in ("dxXos", whole), ("dxs", long), ("fffeEgs", real), ("fs", single), ("sSbh", text), ("cd", char):
        kind = s.choice(kinds)
        flags = "".join(s.sample("-+ 0,(#", s.choice([0, 0, 1, 1, 2])))
        precision = s.choice(["", ".0", ".1", ".2", ".3", ".12"]) if kind in "feEgsS" else ""
        specifier = f"%{flags}{s.choice(['', '3', '12'])}{precision}{kind}"
        locale = constant("Locale." + s.choice(["US", "US", "ROOT", "GERMANY", "FRANCE"]))
        s.call("String.format", locale, f"[{specifier}]", make(s))
    s.call(
        "String.format", s.choice(["%2$s %1$s%n", "%s %<s %s", "%s%%", "%s %s %s", "%", "%q"]), anything(s), anything(s)
    )


def matchers(s):
    compiled = s.keep("Pattern.compile", pattern(s), s.choice([0, 0, 2, 8, 16, 32]))
    if matcher := compiled and s.keep("Pattern.matcher", compiled, narrow_text(s)):
        for name in s.choices(["find", "find", "find", "matches", "lookingAt"], k=5):
            if s.call(f"Matcher.{name}", matcher):
                each(s, "Matcher", [("group start end", [lambda s: s.randint(0, 2)])], matcher)
        each(s, "Matcher", [("find", [index]), ("groupCount", []), ("replaceAll", [template])], matcher)
    s.call("Pattern.quote", text(s) + "\\E")
    matcher = s.keep("Pattern.matcher", s.keep("Pattern.compile", "(a)|b"), text(s, 9))
    builder = s.keep("StringBuilder.new")
    while s.call("Matcher.find", matcher):
        s.call("Matcher.end", matcher)
        s.keep("Matcher.appendReplacement", matcher, builder, "[$1]")
    s.call("Matcher.appendTail", matcher, builder)


def string_utils(s):
    def maybe(s):
        return None if s.random() < 0.1 else s.choice([",", "a", "ab", " ", "", ",,"])

    unary = "length isEmpty isNotEmpty isBlank isNotBlank isNumeric isAlpha isAlphanumeric isWhitespace isAlphaSpace"
    unary += " isAllLowerCase trim trimToEmpty trimToNull strip stripToNull deleteWhitespace chomp chop capitalize"
    unary += " uncapitalize upperCase lowerCase reverse split defaultString normalizeSpace splitPreserveAllTokens"
    binary = (
        "strip stripStart stripEnd contains containsIgnoreCase countMatches indexOf lastIndexOf startsWith endsWith"
    )
    binary += " startsWithIgnoreCase endsWithIgnoreCase equals equalsIgnoreCase substringBefore substringAfter remove"
    binary += " substringBeforeLast substringAfterLast substringBetween removeStart removeEnd split defaultIfEmpty"
    binary += " splitPreserveAllTokens splitByWholeSeparator splitByWholeSeparatorPreserveAllTokens containsNone"
    table = [
        (unary, []),
        (binary, [maybe]),
        ("substring left right repeat leftPad rightPad center", [index]),
        ("substring mid", [index, index]),
        ("leftPad rightPad center", [index, maybe]),
        ("split splitPreserveAllTokens", [maybe, index]),
        ("split", [lambda s: Char(",")]),
        ("replace replaceOnce replaceChars substringBetween substringsBetween", [maybe, maybe]),
        ("getLevenshteinDistance", [text]),
    ]
    each(s, s.choice(["lang", "lang3"]) + ".StringUtils", table, None if s.random() < 0.05 else text(s))


ALL = [strings, builders, numbers, maths, formatting, matchers, string_utils]
