"""DecimalFormat."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from decimal import Context, Decimal

from hadoopy.java.floats import double_to_string
from hadoopy.java.lang.boxes import Long
from hadoopy.java.math.rounding import RoundingMode
from hadoopy.java.text.formats import Format, ParsePosition
from hadoopy.java.util.formatter import EXACT
from hadoopy.java.util.locales import Locale

_AFFIX = r"((?:'[^']*'|[^0#,.;'])*)"
_SUBPATTERN = rf"{_AFFIX}([0#,]*)(?:(\.)(0*#*))?(?:E(0+))?{_AFFIX}"
_UNLIMITED = 2**31 - 1


def _property(name: str) -> tuple[Callable[[object], object], Callable[[object, object], None]]:
    """A getter and a setter."""
    return lambda self: getattr(self, name), lambda self, value: setattr(self, name, value)


class DecimalFormatSymbols:
    def __init__(self, locale: Locale | None = None) -> None:
        symbols = (locale or Locale.getDefault()).symbols()
        self.decimal, self.grouping, self.nan = symbols.decimal, symbols.grouping, symbols.nan
        self.currency, self.minus, self.infinity = symbols.currency, "-", "∞"

    @staticmethod
    def getInstance(locale: Locale | None = None) -> DecimalFormatSymbols:
        return DecimalFormatSymbols(locale)

    def clone(self) -> DecimalFormatSymbols:
        twin = DecimalFormatSymbols()
        vars(twin).update(vars(self))
        return twin

    getDecimalSeparator, setDecimalSeparator = _property("decimal")
    getGroupingSeparator, setGroupingSeparator = _property("grouping")
    getCurrencySymbol, setCurrencySymbol = _property("currency")
    getMinusSign, setMinusSign = _property("minus")
    getInfinity, setInfinity = _property("infinity")
    getNaN, setNaN = _property("nan")


class NumberFormat(Format[float | Decimal]):
    _noun = "number"
    _least_whole, _most_whole, _least_fraction, _most_fraction = 1, _UNLIMITED, 0, 3
    _rounding = RoundingMode.HALF_EVEN
    _groups, _whole_only = True, False

    @staticmethod
    def getNumberInstance(locale: Locale | None = None) -> DecimalFormat:
        return DecimalFormat("#,##0.###", DecimalFormatSymbols(locale))

    getInstance = getNumberInstance

    @staticmethod
    def getIntegerInstance(locale: Locale | None = None) -> DecimalFormat:
        made = DecimalFormat("#,##0", DecimalFormatSymbols(locale))
        made._whole_only = True
        return made

    @staticmethod
    def getPercentInstance(locale: Locale | None = None) -> DecimalFormat:
        return DecimalFormat((locale or Locale.getDefault()).symbols().percent_pattern, DecimalFormatSymbols(locale))

    @staticmethod
    def getCurrencyInstance(locale: Locale | None = None) -> DecimalFormat:
        return DecimalFormat((locale or Locale.getDefault()).symbols().currency_pattern, DecimalFormatSymbols(locale))

    getRoundingMode, setRoundingMode = _property("_rounding")
    isGroupingUsed, setGroupingUsed = _property("_groups")
    isParseIntegerOnly, setParseIntegerOnly = _property("_whole_only")
    getMinimumIntegerDigits, getMaximumIntegerDigits = _property("_least_whole")[0], _property("_most_whole")[0]
    getMinimumFractionDigits = _property("_least_fraction")[0]
    getMaximumFractionDigits = _property("_most_fraction")[0]

    def setMinimumIntegerDigits(self, count: int) -> None:
        self._least_whole, self._most_whole = max(count, 0), max(self._most_whole, count)

    def setMaximumIntegerDigits(self, count: int) -> None:
        self._least_whole, self._most_whole = min(self._least_whole, max(count, 0)), max(count, 0)

    def setMinimumFractionDigits(self, count: int) -> None:
        self._least_fraction, self._most_fraction = max(count, 0), max(self._most_fraction, count)

    def setMaximumFractionDigits(self, count: int) -> None:
        self._least_fraction, self._most_fraction = min(self._least_fraction, max(count, 0)), max(count, 0)


class DecimalFormat(NumberFormat):
    _parses_exactly = False

    def __init__(self, pattern: str = "#,##0.###", symbols: DecimalFormatSymbols | None = None) -> None:
        self._symbols = symbols.clone() if symbols else DecimalFormatSymbols()
        self.applyPattern(pattern)

    def applyPattern(self, pattern: str) -> None:
        match = re.fullmatch(f"{_SUBPATTERN}(?:;{_SUBPATTERN})?", pattern)
        if match is None or "0#" in match[2].replace(",", "") or match[2].endswith(","):
            raise ValueError(f'Malformed pattern "{pattern}"')
        prefix, whole, point, fraction, exponent, suffix = (part or "" for part in match.groups()[:6])
        is_own = match[7] is not None and (match[7], match[12]) not in (("", ""), (prefix, suffix))
        self._affixes = [prefix, suffix, *((match[7], match[12]) if is_own else ("-" + prefix, suffix))]
        marks = re.sub("'[^']*'", "", prefix + suffix)
        self._multiplier = 100 if "%" in marks else 1000 if "‰" in marks else 1
        self._group_size = len(whole.rpartition(",")[2]) if "," in whole else 0
        self._groups, whole = self._group_size > 0, whole.replace(",", "")
        self._least_whole, self._least_fraction = whole.count("0"), fraction.count("0")
        if point and "0" not in whole + fraction:  # The # next to the point then counts as a 0.
            self._least_whole, self._least_fraction = (1, 0) if whole else (0, min(len(fraction), 1))
        self._most_whole = len(whole) if exponent else _UNLIMITED
        self._most_fraction = len(fraction) if pattern else _UNLIMITED
        self._exponent_digits, self._shows_point = len(exponent), bool(point) and not (whole and fraction)

    def getDecimalFormatSymbols(self) -> DecimalFormatSymbols:
        return self._symbols.clone()

    def setDecimalFormatSymbols(self, symbols: DecimalFormatSymbols) -> None:
        self._symbols = symbols.clone()

    getMultiplier, setMultiplier = _property("_multiplier")
    getGroupingSize, setGroupingSize = _property("_group_size")
    isDecimalSeparatorAlwaysShown, setDecimalSeparatorAlwaysShown = _property("_shows_point")
    isParseBigDecimal, setParseBigDecimal = _property("_parses_exactly")

    def _affix(self, index: int) -> str:
        marks = {"''": "'", "-": self._symbols.minus, "¤": self._symbols.currency}
        pattern = self._affixes[index]
        return pattern and re.sub(
            "''|'((?:[^']|'')*)'|[-¤]", lambda m: marks.get(m[0]) or m[1].replace("''", "'"), pattern
        )

    def _round(self, size: Decimal, exact: Decimal, places: int) -> Decimal:
        """Java rounds the digits that it would print, except that the exact value breaks a tie."""
        if -int(size.as_tuple().exponent) <= places:
            return size
        is_tie = self._rounding.name.startswith("HALF") and abs(size.scaleb(places, EXACT)) % 1 == Decimal("0.5")
        return self._rounding.to_places(exact if is_tie else size, places)

    def _digits(self, size: Decimal, least_whole: int, least_fraction: int) -> tuple[str, str]:
        whole, _, fraction = format(size.copy_abs(), "f").partition(".")
        return whole.lstrip("0").zfill(least_whole), fraction.rstrip("0").ljust(least_fraction, "0")

    def _plain(self, number: Decimal, exact: Decimal) -> str:
        rounded = self._round(number, exact, self._most_fraction)
        whole, fraction = self._digits(rounded, self._least_whole, self._least_fraction)
        whole = whole[max(len(whole) - self._most_whole, 0) :]
        if self._groups and (size := self._group_size):
            ends = range(len(whole) % size or size, len(whole) + 1, size)
            whole = self._symbols.grouping.join(whole[max(end - size, 0) : end] for end in ends)
        point = self._symbols.decimal if fraction or self._shows_point else ""
        return (whole if whole or fraction else "0") + point + fraction

    def _scientific(self, number: Decimal, exact: Decimal) -> str:
        rounded = self._round(number, exact, self._most_whole + self._most_fraction - number.adjusted() - 1)
        step, least_whole = self._most_whole, self._least_whole
        if step > max(least_whole, 1):  # Engineering notation: the exponent is a multiple of the step.
            power, least_whole = rounded.adjusted() // step * step if rounded else 0, 1
        else:
            power = rounded.adjusted() + 1 - least_whole if rounded else 0
        whole, fraction = self._digits(rounded.scaleb(-power, EXACT), least_whole, 0)
        fraction = fraction.ljust(self._least_whole + self._least_fraction - len(whole), "0")
        point = self._symbols.decimal if fraction or self._shows_point else ""
        return f"{whole}{point}{fraction}E{self._symbols.minus * (power < 0)}{abs(power):0{self._exponent_digits}}"

    def format(self, value: object) -> str:
        if not isinstance(value, int | float | Decimal):
            if not hasattr(value, "doubleValue"):
                raise ValueError("Cannot format given Object as a Number")
            return self.format(value.doubleValue())
        if isinstance(value, float):
            value *= self._multiplier
            if value != value:
                return self._symbols.nan
            number, exact = Decimal(double_to_string(value)), Decimal(value)
            if not self._exponent_digits and number.adjusted() < -self._most_fraction - 1:
                number *= 0  # Java drops so small a double even when it rounds up.
        else:
            number = exact = EXACT.multiply(Decimal(value), self._multiplier)
        if number.is_infinite():
            digits = self._symbols.infinity
        else:
            digits = self._scientific(number, exact) if self._exponent_digits else self._plain(number, exact)
        first = 2 * number.is_signed()
        return self._affix(first) + digits + self._affix(first + 1)

    def _read(self, text: str, position: ParsePosition) -> float | Decimal | None:
        symbols, start = self._symbols, position.getIndex()
        if text.startswith(symbols.nan, start):
            position.setIndex(start + len(symbols.nan))
            return math.nan
        group = re.escape(symbols.grouping) + "*" if self._groups else ""
        fraction = "" if self._whole_only else rf"(?:{re.escape(symbols.decimal)}\d*)?"
        body = rf"({re.escape(symbols.infinity)}|(?:{group}\d)*+{fraction})(E-?\d+)?+"
        patterns = (re.escape(self._affix(first)) + body + re.escape(self._affix(first + 1)) for first in (0, 2))
        matches = [(re.compile(pattern).match(text, start), sign) for pattern, sign in zip(patterns, "+-", strict=True)]
        readings = [(match, sign) for match, sign in matches if match and match[1].strip(symbols.decimal)]
        if not readings:
            position.setErrorIndex(start)
            return None
        match, sign = max(readings, key=lambda reading: reading[0].end())
        position.setIndex(match.end())
        if match[1] == symbols.infinity:
            return float(f"{sign}inf")
        digits = sign + match[1].replace(symbols.grouping, "").replace(symbols.decimal, ".") + (match[2] or "")
        number = Decimal(digits)
        if self._parses_exactly:
            from hadoopy.java.math.decimals import BigDecimal

            return BigDecimal(Context(1000).divide(number, self._multiplier))
        if -(2**63) <= number < 2**63 and number == int(number) and (number or sign == "+" or self._whole_only):
            whole, rest = divmod(int(number), self._multiplier)
            if not rest:
                return Long(whole)
        real = float(number) / self._multiplier
        is_whole = self._multiplier != 1 and real and real.is_integer() and abs(real) <= 2**63
        return Long(min(int(real), Long.MAX_VALUE)) if is_whole else real
